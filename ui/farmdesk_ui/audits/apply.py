"""Putting a label set's episodes before another judge, or another version."""

from PySide6.QtWidgets import QWidget

from farmdesk_ui.audits.sending import SendingDialog, outcome
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.controls import Choice
from farmdesk_ui.widgets.dialogs import field

_PURPOSE = "The judge sees the stored episodes, and no label. Its verdicts stand beside the others in the report."


async def apply_judge(desk: Desk, parent: QWidget, label_set: str) -> str | None:
    """The `NAME@VERSION` that has judged the set, or None."""
    api = desk.api
    judges = Choice(await api.list_judge_names())
    judges.choose(desk.recall("audits/judge"))
    dialog = SendingDialog(
        desk,
        parent,
        (f"Apply a judge to {label_set}", _PURPOSE, "Apply"),
        field("Judge", judges),
        lambda: api.plan_apply(label_set, judges.key),
    )
    judges.currentIndexChanged.connect(dialog.replan)
    if not (applied := await dialog.judge(lambda judge, job: api.apply_judge(label_set, judge, job))):
        return None
    desk.remember("audits/judge", judges.key)
    desk.succeeded.emit(outcome(applied))
    return applied.judge
