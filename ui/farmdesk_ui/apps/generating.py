"""Making new tasks from the apps' declarations."""

from PySide6.QtWidgets import QWidget

from farmdesk.service.simulator.api import AppView
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.conditions import ConditionsButton
from farmdesk_ui.widgets.controls import MAX_SEED, Choice, Number
from farmdesk_ui.widgets.dialogs import Dialog, field, name_box
from farmdesk_ui.widgets.job import JobBar
from farmdesk_ui.widgets.layout import evenly
from farmdesk_ui.widgets.text import count, hint


async def ask_to_generate(desk: Desk, parent: QWidget, app: AppView, words: str) -> None:
    api = desk.api
    name = name_box("generated", [each.name for each in await api.list_task_sets() if not each.built_in])
    apps, conditions = Choice({app.name: app.label, "": "All apps"}), ConditionsButton(words)
    number, seed, bar = Number(1, 2000, 20), Number(0, MAX_SEED), JobBar(desk)
    about = hint("Each comes with checks and a solution, and is kept only if that passes and its near misses fail.")
    rows = evenly(field("From", apps), field("Into the set", name)), evenly(field("Tasks", number), field("Seed", seed))
    dialog = Dialog(parent, "Generate tasks", "Generate", about, *rows, field("Conditions", conditions), bar, width=440)
    apps.choose(app.name)
    bar.cancel.hide()

    async def generate() -> None:
        task_set, chosen = name.text().strip(), [apps.key] * bool(apps.key)
        made = await bar.follow(
            lambda job: api.generate_tasks(task_set, chosen, number.value(), conditions.words, seed.value(), job)
        )
        desk.succeeded.emit(
            f"Added {count(made, 'task')} to {task_set}" + ", as no more were new" * (made < number.value())
        )

    await dialog.ask(generate, stop=bar.cancel.click)
