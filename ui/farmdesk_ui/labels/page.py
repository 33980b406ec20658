"""The labels page."""

import asyncio

from farmdesk.service.views import Label, LabelItem
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.labels.agreement import AgreementPanel
from farmdesk_ui.theme import XS, M, S
from farmdesk_ui.widgets.controls import Button, Choice, Progress
from farmdesk_ui.widgets.dialogs import save_file
from farmdesk_ui.widgets.episode import EpisodeViewer
from farmdesk_ui.widgets.layout import STRETCH, Card, Rule, column, row, split
from farmdesk_ui.widgets.page import OrEmpty, Page
from farmdesk_ui.widgets.queueing import queue_for_labels
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.status import MARKS
from farmdesk_ui.widgets.text import Text

_PAGE_SIZE = 1000
_MARKS = {"pass": MARKS["passed"], "fail": MARKS["failed"], None: ("circle-outline", "faint")}


class LabelsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._set = ""
        self._items: dict[str, LabelItem] = {}
        self._unsaved: dict[str, Label | None] = {}
        """Labels on their way to disk. They count as given, so that a quick hand does not come back to them."""
        self._shown: tuple[str, str] | None = None
        self._in_order = asyncio.Lock()
        self._refresher = Refresher(desk, self, self._load, "labels")
        self._episode = Refresher(desk, self, self._load_episode)

        self.sets = Choice(name="Label set")
        self.sets.activated.connect(self._on_set)
        self.items = RowList("Episodes to label")
        self.items.picked.connect(self._choose)
        self._progress, self.done = Progress(), Text(tone="muted", size_px=12)
        queue = Card(self.sets, column(self.done, self._progress, gap=XS, margin=XS), self.items, gap=S, margin=S)

        self.viewer = EpisodeViewer(desk)
        self._stage = OrEmpty(self.viewer, "image-off-outline", "No episode", "This item has no screens to show.")
        keys = row(
            Button("", "chevron-up", lambda: self.items.step(-1), look="quiet", tip="Previous episode", key="K"),
            Button("", "chevron-down", lambda: self.items.step(1), look="quiet", tip="Next episode", key="J"),
            STRETCH,
            Button(
                "Pass (P)",
                "check",
                lambda: self._label("pass"),
                look="good",
                tip="It did the task",
                key="P",
                large=True,
            ),
            Button("Fail (F)", "close", lambda: self._label("fail"), look="bad", tip="It did not", key="F", large=True),
            STRETCH,
            Button("Clear", "undo", lambda: self._label(None), look="quiet", tip="Take the label back", key="U"),
        )
        self.agreement = AgreementPanel()
        middle = Card(self._stage, Rule(), keys, margin=M, grow=self._stage)
        panes = split(desk, "labels/panes", (queue, 24), (middle, 54), (self.agreement, 22))
        add = desk.action(self._add_run)
        advice = "Pass or fail a run's episodes yourself, to see how far the automatic verdict can be trusted."
        self._body = OrEmpty(
            panes, "tag-check-outline", "Nothing to label yet", advice, Button("Add a run's episodes", "plus", add)
        )
        self._export = Button("Export CSV", "tray-arrow-up", desk.action(self._export_set), key="Ctrl+E")
        self.arrange("Labels", [self._export, Button("Add episodes", "plus", add, key="Ctrl+N")], self._body)

    async def may_close(self) -> bool:
        async with self._in_order:
            return True

    async def _load(self) -> None:
        api = self.desk.api
        async with self._in_order:
            names = [label_set.name for label_set in await api.list_label_sets()]
            self._export.setEnabled(bool(names))
            self._body.show_content(bool(names))
            if not names:
                return
            wanted = self.desk.recall("labels/set")
            name = wanted if wanted in names else names[0]
            items: list[LabelItem] = []
            while len(page := await api.list_label_items(name, len(items), _PAGE_SIZE)) == _PAGE_SIZE:
                items += page
            self._set, self._items = name, {item.item: item for item in items + page}
        self.sets.offer(names)
        self.sets.choose(name)
        chosen = self.desk.recall("labels/item")
        self._choose(chosen if chosen in self._items else self._next_unlabelled(0) or next(iter(self._items), None))
        self.agreement.show_report(await api.label_report(name))

    def _on_set(self) -> None:
        self.desk.remember("labels/set", self.sets.key)
        self.desk.remember("labels/item", None)
        self._refresher.request()

    def _choose(self, key: str | None) -> None:
        self.desk.remember("labels/item", key)
        self.items.show_rows([_item_row(item) for item in self._items.values()], key)
        labelled = sum(item.label is not None for item in self._items.values())
        finished = ". All done." if labelled == len(self._items) else ""
        self.done.setText(f"{labelled:,} of {len(self._items):,} labelled{finished}")
        self._progress.show_fraction(labelled / max(1, len(self._items)))
        if self._shown != (self._set, key):
            self.viewer.verdict.clear()
        self._episode.request()

    def _next_unlabelled(self, start: int) -> str | None:
        keys = list(self._items)
        waiting = (key for key in keys[start:] + keys[:start] if not self._unsaved.get(key, self._items[key].label))
        return next(waiting, None)

    async def _load_episode(self) -> None:
        api, name, item = self.desk.api, self._set, self._items.get(self.items.key or "")
        self._stage.show_content(item is not None and item.has_episode)
        if item is None:
            return
        self._stage.title.setText(item.task)
        if item.has_episode and self._shown != (name, item.item):
            self.viewer.show_episode(await api.get_label_episode(name, item.item), api.label_frame, at_end=True)
            self._shown = (name, item.item)
        if item.has_episode and item.label:
            self.viewer.reveal()
        else:
            self.viewer.verdict.clear()
            self.viewer.verdict.add_note(
                "The automatic verdict and its checks stay hidden until you have labelled this."
            )

    def _label(self, label: Label | None) -> None:
        if (key := self.items.key) is None:
            return
        self._unsaved[key] = label
        self.desk.spawn(self._save(self._set, key, label))
        if label:
            self._choose(self._next_unlabelled(self.items.currentIndex().row()) or key)

    async def _save(self, name: str, key: str, label: Label | None) -> None:
        async with self._in_order:
            try:
                item = await self.desk.api.set_label(name, key, label)
                if name == self._set:
                    self._items[key] = item
            finally:
                self._unsaved.pop(key, None)
                self._refresher.request()

    async def _add_run(self) -> None:
        await queue_for_labels(self.desk, self)
        self._refresher.request()

    async def _export_set(self) -> None:
        name = self._set

        async def content() -> bytes:
            return (await self.desk.api.export_labels(name)).encode()

        if path := await save_file(self, "Export labels", f"{name}.csv", content):
            self.desk.succeeded.emit(f"Exported {name} to {path}")


def _item_row(item: LabelItem) -> Row:
    differs = item.label and item.verdict and item.label != item.verdict
    about = f"You: {item.label} · Auto: {item.verdict or 'none'}" if item.label else "Not labelled"
    return Row(item.item, item.instruction or item.task, about, _MARKS[item.label], "differs" if differs else "")
