"""Sending a run's episodes to labelling."""

from PySide6.QtWidgets import QWidget

from farmdesk.errors import BadInput
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.controls import Choice
from farmdesk_ui.widgets.dialogs import Dialog, field, name_box
from farmdesk_ui.widgets.text import count


async def queue_for_labels(desk: Desk, parent: QWidget, run: str | None = None) -> bool:
    """Whether the user went ahead. The set is then the one that the labels page opens."""
    runs = Choice(each.run for each in await desk.api.list_runs() if each.episodes)
    if not runs.count():
        raise BadInput("No run has episodes to label yet; start an evaluation on the Runs page")
    runs.choose(run)
    name = name_box(desk.recall("labels/set", "review"), [each.name for each in await desk.api.list_label_sets()])

    async def queue() -> None:
        label_set = name.text().strip()
        added = await desk.api.queue_for_labels(label_set, runs.key)
        desk.remember("labels/set", label_set)
        desk.remember("labels/item", None)
        desk.succeeded.emit(f"Added {count(added, 'episode')} to {label_set}")

    advice = "A known set, or a new name. It keeps its own copy of the episodes."
    return await Dialog(
        parent, "Label a run's episodes", "Add", field("Run", runs), field("Label set", name, advice)
    ).ask(queue)
