"""Measuring a judge against the state checks of simulators."""

from PySide6.QtWidgets import QWidget

from farmdesk.service.audits.api import DEFAULT_EPISODES, DEFAULT_TASKS, FEWEST_EPISODES, MOST_EPISODES
from farmdesk_ui.audits.sending import SendingDialog, left_out, outcome
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.controls import MAX_SEED, Choice, Number
from farmdesk_ui.widgets.dialogs import field
from farmdesk_ui.widgets.layout import evenly, holder

_PURPOSE = (
    "Simulators play successes, near misses and false claims of success. Their state checks know the truth of each, "
    "so there is nothing to label."
)


async def measure_judge(desk: Desk, parent: QWidget, judge_spec: str) -> None:
    """Ends by opening the report."""
    api = desk.api
    tasks = Choice(task_set.name for task_set in await api.list_task_sets())
    tasks.choose(DEFAULT_TASKS)
    episodes, seed = Number(FEWEST_EPISODES, MOST_EPISODES, DEFAULT_EPISODES), Number(0, MAX_SEED)
    dialog = SendingDialog(
        desk,
        parent,
        (f"Measure {judge_spec}", _PURPOSE, "Measure"),
        holder(evenly(field("Tasks", tasks), field("Episodes", episodes), field("Seed", seed))),
        lambda: api.plan_measure(judge_spec, tasks.key, episodes.value(), seed.value()),
    )
    for changed in (tasks.currentIndexChanged, episodes.valueChanged, seed.valueChanged):
        changed.connect(dialog.replan)
    measured = await dialog.judge(
        lambda judge, job: api.measure_judge(judge, tasks.key, episodes.value(), seed.value(), job)
    )
    if measured:
        spent = "The tasks give no more that differ." * (measured.episodes < episodes.value())
        desk.succeeded.emit(" ".join(filter(None, (outcome(measured), spent, left_out(measured.unusable_tasks)))))
        desk.remember("labels/set", measured.label_set)
        desk.remember("labels/tab", "report")
        desk.page_wanted.emit("labels")
