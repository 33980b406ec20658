"""Starting an evaluation."""

from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from farmdesk.errors import BadInput
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import M
from farmdesk_ui.widgets.controls import MAX_SEED, Choice, Number, Tick
from farmdesk_ui.widgets.dialogs import Dialog, field
from farmdesk_ui.widgets.layout import STRETCH, column, row, scrolled

_SPLITS = {"all": "Any", "train": "Training only", "held-out": "Held out only"}
_SOURCES = {"fresh": "Fresh simulators", "wall": "Phones on the wall"}
_MOST_PHONES_SHOWN = 5


async def ask_for_evaluation(desk: Desk, parent: QWidget) -> str | None:
    """The name of the run that was started, or None."""
    api = desk.api
    tasks = Choice(task_set.name for task_set in await api.list_task_sets())
    tasks.choose(desk.recall("tasks/set"))
    agent = Choice(await api.list_agents())
    agent.choose(desk.recall("runs/agent", "reference"))
    free = [phone for phone in await api.list_phones() if phone.state == "ready"]
    ticks = {phone.id: Tick(phone.id, phone.kind != "sim") for phone in free}
    wall = scrolled(column(*ticks.values(), STRETCH))
    wall.setFixedHeight(26 * min(len(ticks), _MOST_PHONES_SHOWN))
    source, simulators = Choice(_SOURCES if ticks else {"fresh": _SOURCES["fresh"]}), Number(1, 1024, 8)
    repeats, seed, instances = Number(1, 10_000, 1), Number(0, MAX_SEED), Choice(_SPLITS)
    name = QLineEdit(placeholderText="Made up if left empty")

    def show_source() -> None:
        simulators.setEnabled(source.key == "fresh")
        wall.setVisible(source.key == "wall")

    dialog = Dialog(
        parent,
        "New evaluation",
        "Start",
        _evenly(field("Tasks", tasks), field("Agent", agent)),
        column(_evenly(field("Phones", source), field("Simulators", simulators)), wall),
        _evenly(field("Repeats", repeats), field("Seed", seed), field("Instances", instances)),
        field("Run name", name),
        width=460,
    )
    source.currentIndexChanged.connect(show_source)
    show_source()
    started = None

    async def start() -> None:
        nonlocal started
        ticked = ",".join(phone_id for phone_id, tick in ticks.items() if tick.isChecked())
        if not (phones := ticked if source.key == "wall" else f"sim:{simulators.value()}"):
            raise BadInput("No phone is ticked; tick one, or choose fresh simulators")
        settings = {"tasks": tasks.key, "agent": agent.key, "phones": phones}
        numbers = {"repeats": repeats.value(), "seed": seed.value(), "split": instances.key}
        started = (await api.start_run("evaluation", settings | numbers, name.text().strip() or None)).run
        desk.remember("runs/agent", agent.key)

    await dialog.ask(start)
    return started


def _evenly(*fields: QWidget) -> QBoxLayout:
    box = row(*fields, gap=M)
    for widget in fields:
        box.setStretchFactor(widget, 1)
    return box
