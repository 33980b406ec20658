"""A queue of items, the one in hand, and the keys that label it."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.service.labelling.api import Answer, Label, LabelEpisode, LabelItem, Reveal
from farmdesk_ui.desk import Desk
from farmdesk_ui.labels.form import AnswerForm, marked
from farmdesk_ui.labels.opinions import STATES, Opinions, show_history, show_task
from farmdesk_ui.labels.outbox import Given, Outbox, Seat
from farmdesk_ui.labels.queue import Queue
from farmdesk_ui.labels.shelf import EpisodeKey, Key, Shelf
from farmdesk_ui.labels.stage import Stage, thumbs
from farmdesk_ui.labels.step_marks import pressed_fields, rest_fields
from farmdesk_ui.labels.team import Dealer, TeamLines
from farmdesk_ui.theme import XS, M, S
from farmdesk_ui.widgets.controls import Button, Progress
from farmdesk_ui.widgets.layout import STRETCH, Card, Rule, column, holder, row, scrolled, split
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.status import MARKS
from farmdesk_ui.widgets.text import Line, heading

_AHEAD, _AHEAD_AFAR = 4, 10
_TAKEN = {"d": ("account-check-outline", "faint"), "h": ("account-clock-outline", "faint")}
_CUT_OFF = "This item cannot be shown or labelled until the link is back. What you have labelled is kept."
_LABELS: tuple[tuple[Label, str, str, str, str], ...] = (
    ("pass", "P", "check", "good", "It did the task"),
    ("fail", "F", "close", "bad", "It did not do the task"),
    ("unsure", "S", "help", "plain", "The screens do not tell"),
)
Mark = Callable[[LabelEpisode, Answer, int], dict[str, object]]
"""From an episode, its answer and the number of the screen in view, to the fields that change."""


class Bench(QWidget):
    def __init__(self, desk: Desk, outbox: Outbox, *, settles: bool = False) -> None:
        super().__init__()
        self._desk, self._outbox = desk, outbox
        self._name = "labels/disputes" if settles else "labels"
        self.queue = Queue(Seat("", "", settles), outbox)
        self._reveal: Reveal = "nothing"
        self._in_hand: EpisodeKey | None = None
        self._seen: LabelEpisode | None = None
        self._shelf = Shelf(desk, self, self._wanted)
        self._shelf.arrived.connect(self._on_arrival)
        self._ahead = _AHEAD_AFAR if desk.address else _AHEAD
        self._shown_taken: dict[str, str] = {}
        self._dealer = Dealer(desk, self, lambda: self.queue, self._on_deal)
        outbox.saved.connect(self._on_saved)
        outbox.refused.connect(self._on_refused)

        self.items = RowList("Items", row_height=46)
        self.items.picked.connect(lambda item: self._do(lambda: self.queue.go(item)))
        self._progress, self.done = Progress(), Line(tone="muted", size_px=12)
        up = self._key("", "chevron-up", lambda: self.queue.go(self.queue.beside(-1)), "Previous in the list", "K")
        down = self._key("", "chevron-down", lambda: self.queue.go(self.queue.beside(1)), "Next in the list", "J")
        progress = row(column(self.done, self._progress, gap=XS, margin=XS), up, down, gap=0)
        self.team = TeamLines(partial(self._do, lambda: self.queue.go(next(self.queue.upcoming(1), None))))
        left = Card(column(progress, self.team, gap=0), self.items, gap=S, margin=S, grow=self.items)

        self.stage = Stage(self._shelf)
        self.stage.moved.connect(self._shelf.stock)
        self.status = Line(tone="muted", size_px=12)
        self._keys = holder(column(Rule(), self._label_keys(), self.status))
        middle = Card(self.stage, self._keys, gap=S, margin=M, grow=self.stage)

        self.form, self.opinions = AnswerForm(), Opinions()
        self.form.rubric_pressed.connect(lambda rubric: self._mark(partial(_rubric_fields, rubric)))
        self.form.wrong_pressed.connect(lambda: self._mark(_wrong_fields))
        self.form.steps.pressed.connect(lambda kind: self._mark(partial(pressed_fields, kind)))
        self.form.steps.rest_pressed.connect(lambda: self._mark(rest_fields))
        self.stage.moved.connect(self._show_marks)
        self.form.note.finished.connect(lambda: self._do(lambda: None))
        self._clear = self._key("", "eraser", partial(self._label, None), "Take the label back", "Delete")
        history = Button(
            "", "history", desk.action(self._show_history, "labeller"), look="quiet", tip="History", key="H"
        )
        tip = "The task as it stood when this was played"
        self._task = Button(
            "", "file-document-outline", desk.action(self._show_task, "labeller"), look="quiet", tip=tip
        )
        self._title = heading()
        self._form_area = scrolled(column(self.form, STRETCH))
        self.form.resized.connect(self._fit_form)
        head = row(self._title, STRETCH, self._task, self._clear, history, gap=0)
        details = column(head, self._form_area, Rule(), self.opinions)
        details.setStretchFactor(self._form_area, 2)
        details.setStretchFactor(self.opinions, 1)
        panes = (left, 18), (middle, 57), (Card(details, margin=M), 25)
        self.setLayout(column(split(desk, f"{self._name}/widths", *panes)))

    async def load(
        self,
        seat: Seat,
        fetch: Callable[[], Awaitable[Sequence[LabelItem]]],
        *,
        read_only: bool = False,
        deals: bool = False,
    ) -> None:
        """Keys go on working meanwhile, on what is shown."""
        queue = self.queue if seat == self.queue.seat else Queue(seat, self._outbox)
        await self._outbox.flush()
        queue.expect_items()
        items = await fetch()
        self.keep_note()
        label_set, item = self._desk.recall(f"{self._name}/place", (None, None))
        queue.take(items, item if label_set == seat.label_set else None, deals=deals)
        if queue is not self.queue:
            await self.leave()
        if deals and queue is not self.queue:
            # Before it is shown, or two desks would open at the same item.
            with suppress(FarmDeskError):
                await self._dealer.deal(queue)
            self.keep_note()
        else:
            self._dealer.refresher.request()
        if queue is not self.queue:
            self.status.clear()
        self.queue = queue
        for part in (self._keys, self._form_area, self._clear):
            part.setVisible(not read_only)
        self._shown_taken = queue.taken
        self.items.show_rows([self._row(each) for each in items], queue.current)
        self._shelf.episodes.clear()
        self._shelf.errors.clear()
        self._show()

    async def leave(self) -> None:
        await self._dealer.leave(self.queue)

    def ask_to_see(self, reveal: Reveal) -> None:
        """Of the item in hand only, as the service records each one that it shows."""
        self._reveal = reveal
        self._show()

    def keep_note(self) -> None:
        if self._in_hand and self.form.note.document().isModified():
            self.form.note.document().setModified(False)
            self._change(self._in_hand.item, note=self.form.note.toPlainText().strip())

    def showEvent(self, event: QShowEvent) -> None:
        self._shelf.stock()

    def hideEvent(self, event: QHideEvent) -> None:
        self.keep_note()

    def _label_keys(self) -> QWidget:
        labels = [
            Button(f"{label.capitalize()} ({key})", symbol, on, look=look, tip=tip, key=key, large=True)
            for label, key, symbol, look, tip in _LABELS
            for on in [partial(self._do, partial(self._label, label))]
        ]
        back = self._key("Back", "arrow-left", lambda: self.queue.back(), "To the item that you came from", "B")
        self._undo = self._key("Undo", "undo", self._take_back, "Undo your last change", "U")
        return holder(row(back, STRETCH, *labels, STRETCH, self._undo))

    def _key(self, text: str, symbol: str, command: Callable[[], None], tip: str, key: str) -> Button:
        return Button(text, symbol, partial(self._do, command), look="quiet", tip=tip, key=key)

    def _do(self, command: Callable[[], None]) -> None:
        """Whole within the key press, so that the next press finds the next item."""
        self.keep_note()
        command()
        self._show()

    def _label(self, label: Label | None) -> None:
        if (item := self.queue.current) and (self.stage.episode or not self._shelf.is_cut_off):
            self.form.note.clearFocus()
            self._change(item, label=label)
            if label:
                self.queue.go(next(self.queue.upcoming(1), None))

    def _take_back(self) -> None:
        self.queue.undo()
        self._show_row(self.queue.current)

    def _mark(self, mark: Mark) -> None:
        queue, item, episode = self.queue, self.queue.current, self.stage.episode

        def apply(item: str, episode: LabelEpisode, step: int) -> None:
            self._do(lambda: queue.change(item, **mark(episode, queue.answer(item), step)))
            self._show_row(item)

        async def apply_late(item: str) -> None:
            episode = await self._desk.api.get_label_episode(queue.seat.label_set, item, queue.seat.author)
            apply(item, episode, len(episode.steps))

        if item and episode:
            apply(item, episode, self.stage.position + 1)
        elif item:
            self._desk.spawn(apply_late(item))

    def _change(self, item: str, **fields: object) -> None:
        self.queue.change(item, **fields)
        self._show_row(item)

    def _on_saved(self, given: Given, seen: LabelEpisode) -> None:
        if given.seat == self.queue.seat:
            self.queue.saved[given.item] = stands = _standing_answer(given, seen)
            if stands != given.answer and self.queue.is_saved(given.item):
                self.queue.withdraw(given.item)
            key, episodes = EpisodeKey(given.seat, given.item), self._shelf.episodes
            episodes.pop(key._replace(reveal=self._reveal), None)
            episodes[key] = seen
            if seen.verdicts:
                episodes[key._replace(reveal=self._reveal)] = seen
            self._show_row(given.item)
            self.status.setText(_saved_words(given, seen))
            self._show()

    def _on_deal(self) -> None:
        queue, before = self.queue, self._shown_taken
        self._shown_taken = queue.taken
        for item in {item for item, _ in before.items() ^ queue.taken.items()} & queue.positions.keys():
            self.items.rows[queue.positions[item]] = self._row(queue.items[queue.positions[item]])
        self.items.viewport().update()
        if self._in_hand and self._in_hand.item != queue.current:
            self._do(lambda: None)
        self._show_standing(queue.answer(queue.current) if queue.current else Answer())
        self._shelf.stock()

    def _on_refused(self, given: Given) -> None:
        if given.seat == self.queue.seat:
            self.queue.withdraw(given.item)
            self._show_row(given.item)
            self.status.setText(f"Not saved: {given.item}")
            self._show()

    def _on_arrival(self, key: Key) -> None:
        if not isinstance(key, EpisodeKey):
            self.stage.show_frames()
        elif key.item == self.queue.current:
            self._show()

    def _show(self) -> None:
        queue, item = self.queue, self.queue.current
        key = EpisodeKey(queue.seat, item) if item else None
        answer = queue.answer(item) if item else Answer()
        episodes = self._shelf.episodes
        episode = episodes.get(key._replace(reveal=self._reveal)) or episodes.get(key) if key else None
        if key != self._in_hand or self.stage.episode is None:
            self.stage.show_episode(episode, self._trouble(key) if key and not episode else "")
        if key != self._in_hand or not self.form.note.document().isModified():
            self._show_note(answer.note)
        if key != self._in_hand or (episode and episode != self._seen):
            self._seen = episode
            self.opinions.show_opinions(episode)
            self._task.setVisible(bool(episode and episode.verdicts and episode.verdicts.task))
        if key != self._in_hand:
            self._desk.remember(f"{self._name}/place", (queue.seat.label_set, item))
        self._in_hand = key
        self.items.choose(item)
        self.form.show_answer(self.stage.episode, answer)
        self._show_marks()
        self.stage.strip.answer = answer
        self.stage.strip.viewport().update()
        self._show_standing(answer)
        self._shelf.stock()

    def _trouble(self, key: EpisodeKey) -> str:
        return self._shelf.errors.get(key, _CUT_OFF * self._shelf.is_cut_off)

    def _show_marks(self) -> None:
        answer = self.queue.answer(self.queue.current) if self.queue.current else Answer()
        self.form.steps.show_step(self.stage.episode, answer, self.stage.position)
        self._fit_form()

    def _fit_form(self) -> None:
        """It takes only the height that it needs, and leaves the rest to the verdict."""
        needed = self.form.heightForWidth(self.form.width())
        self._form_area.setMaximumHeight((needed if needed > 0 else self.form.sizeHint().height()) + S)

    def _show_note(self, note: str) -> None:
        if note != self.form.note.toPlainText().strip():
            self.form.note.setPlainText(note)

    def _show_standing(self, answer: Answer) -> None:
        queue, labelled = self.queue, self.queue.labelled
        self.done.setText(f"{labelled:,} of {len(queue.items):,} {'settled' if queue.seat.settles else 'labelled'}")
        if queue.team and queue.is_shared:
            labelled = queue.team.done
            self.done.setText(f"{labelled:,} of {len(queue.items):,} done")
        self._progress.show_fraction(labelled / max(1, len(queue.items)))
        self.team.show_team(queue)
        whose = "Settlement" if queue.seat.settles else "Label" if self._keys.isHidden() else "Your label"
        self._title.setText(whose + f": {answer.label}" * bool(answer.label))
        self._clear.setEnabled(bool(answer.label))
        self._undo.setEnabled(bool(queue.undoable))

    def _show_row(self, item: str | None) -> None:
        if item in self.queue.positions and item:
            at = self.queue.positions[item]
            self.items.rows[at] = self._row(self.queue.items[at])
            self.items.viewport().update()
            if not self.queue.is_saved(item):
                self.status.setText(f"Saving {item}…")

    def _row(self, item: LabelItem) -> Row:
        label = self.queue.answer(item.item).label
        if not self.queue.is_saved(item.item):
            return Row(item.item, item.task or item.item, item.item, MARKS["starting"], "saving")
        mark = (
            MARKS[STATES[label]]
            if label
            else _TAKEN.get(self.queue.taken.get(item.item, ""), ("circle-outline", "faint"))
        )
        return Row(item.item, item.task or item.item, item.item, mark)

    def _wanted(self) -> Iterator[Key]:
        """Most urgent first."""
        queue, episodes = self.queue, self._shelf.episodes
        if not queue.current:
            return
        behind = queue.trail[-1] if queue.trail else None
        ahead = list(queue.upcoming(self._ahead))
        near = (queue.current, *ahead[:_AHEAD], queue.beside(1), behind, queue.beside(-1))
        keys = [EpisodeKey(queue.seat, item) for item in near if item]
        yield keys[0]
        if queue.is_saved(queue.current):
            yield keys[0]._replace(reveal=self._reveal)
        for key in keys:
            yield key
            if key in episodes:
                yield from self.stage.large_frames(episodes[key])
        known = [episodes[key] for key in keys if key in episodes]
        yield from chain.from_iterable(map(thumbs, known[:2]))
        if keys[0] in episodes:
            yield from self.stage.large_frames(episodes[keys[0]], around=1)
        yield from chain.from_iterable(map(thumbs, known[2:]))
        for key in (EpisodeKey(queue.seat, item) for item in ahead[_AHEAD:]):
            yield key
            if key in episodes:
                yield from chain(self.stage.large_frames(episodes[key]), thumbs(episodes[key]))

    async def _show_task(self) -> None:
        if self._seen and self._seen.verdicts and self._seen.verdicts.task:
            await show_task(self, self._seen.verdicts.task)

    async def _show_history(self) -> None:
        self.keep_note()
        await self._outbox.flush()
        if item := self.queue.current:
            seat = self.queue.seat
            await show_history(
                self, await self._desk.api.get_label_episode(seat.label_set, item, seat.author, self._reveal)
            )


def _rubric_fields(rubric: int, episode: LabelEpisode, answer: Answer, step: int) -> dict[str, object]:
    count = len(episode.criteria.rubrics)
    return {"rubrics": marked(answer.rubrics, count, rubric, step)} if rubric < count else {}


def _wrong_fields(episode: LabelEpisode, answer: Answer, step: int) -> dict[str, object]:
    # No action was taken on the last screen, so there it means the action that led to it.
    step = min(step, sum(bool(each.action) for each in episode.steps))
    return {"first_wrong_step": None if step == answer.first_wrong_step else step} if step else {}


def _standing_answer(given: Given, seen: LabelEpisode) -> Answer:
    seat = given.seat
    said = (each for each in reversed(seen.history) if each.settles == seat.settles)
    return next((each.answer for each in said if seat.settles or each.author == seat.author), given.answer)


def _saved_words(given: Given, seen: LabelEpisode) -> str:
    if _standing_answer(given, seen) != given.answer:
        return f"Saved {given.item} in its history only, as another desk has given a later answer"
    if not given.answer.label:
        return f"Saved {given.item}, without a label"
    words = f"Saved {given.item}: {given.answer.label}"
    if not seen.verdicts:
        return words
    verdict = seen.verdicts.verdict
    return f"{words} · " + (f"the verdict was {verdict}" if verdict else "it has no verdict")
