"""Operations on label sets."""

import asyncio

from farmdesk.errors import BadInput
from farmdesk.judges.agreement import Confusion
from farmdesk.runs.folder import RunFolder
from farmdesk.service import views
from farmdesk.service.viewing import check_page, episode_view
from farmdesk.store.csv_text import to_csv
from farmdesk.store.label_sets import LabelSets
from farmdesk.store.run_store import RunStore
from farmdesk.store.tables import LabelledItem
from farmdesk.workspace import Workspace


class LabelOperations:
    workspace: Workspace
    _label_sets: LabelSets

    async def list_label_sets(self) -> list[views.LabelSetView]:
        sizes = await asyncio.to_thread(self._label_sets.sizes)
        return [views.LabelSetView(name=name, items=items, labelled=labelled) for name, items, labelled in sizes]

    async def queue_for_labels(self, label_set: str, run: str) -> int:
        def copy() -> int:
            folder = RunFolder.find(self.workspace, run)
            manifest, store = folder.manifest(), RunStore(folder.path)
            episodes = (
                episode.model_copy(update={"task": manifest.task(episode.summary.task_id)})
                for episode in store.episodes(kept_only=True)
            )
            return self._label_sets.add(label_set, run, manifest.id, episodes, store.frames)

        return await asyncio.to_thread(copy)

    async def list_label_items(self, label_set: str, offset: int = 0, limit: int = 1000) -> list[views.LabelItem]:
        check_page(offset, limit)
        return [_blind(item) for item in await asyncio.to_thread(self._label_sets.items, label_set, offset, limit)]

    async def get_label_episode(self, label_set: str, item: str) -> views.EpisodeView:
        return episode_view(*await asyncio.to_thread(self._label_sets.episode, label_set, item))

    async def label_frame(self, frame: str, width: int) -> bytes:
        return await asyncio.to_thread(self._label_sets.frames.png, frame, width)

    async def set_label(self, label_set: str, item: str, label: views.Label | None) -> views.LabelItem:
        if label not in ("pass", "fail", None):
            raise BadInput(f"{label!r} is not a label; use pass or fail")
        return _blind(await asyncio.to_thread(self._label_sets.set_label, label_set, item, label))

    async def label_report(self, label_set: str) -> views.Agreement:
        items = await asyncio.to_thread(self._label_sets.items, label_set)
        pairs = ((item.label == "pass", item.verdict == "pass") for item in items if item.label and item.verdict)
        return views.Agreement.model_validate(Confusion.count(pairs), from_attributes=True)

    async def export_labels(self, label_set: str) -> str:
        items = await asyncio.to_thread(self._label_sets.items, label_set)
        rows = ((item.item, item.task, item.label, item.verdict) for item in items)
        return to_csv(("item", "task", "label", "verdict"), rows)


def _blind(item: LabelledItem) -> views.LabelItem:
    shown = {"verdict": item.verdict if item.label else None, "has_episode": item.run_id is not None}
    return views.LabelItem.model_validate(item.model_dump() | shown)
