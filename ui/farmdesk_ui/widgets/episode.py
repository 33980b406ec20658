"""Stepping through an episode, with each action drawn on the screen that it was taken on."""

from collections.abc import Awaitable, Callable

from PySide6.QtWidgets import QWidget

from farmdesk.service.views import EpisodeView, StepView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XS, L
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.dialogs import Dialog
from farmdesk_ui.widgets.layout import STRETCH, Rule, column, holder, row
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.screen import ScreenView
from farmdesk_ui.widgets.task_text import TaskText
from farmdesk_ui.widgets.text import Line, Printout, Text, count, hint, shortened
from farmdesk_ui.widgets.verdict import VerdictView

FrameSource = Callable[[str, int], Awaitable[bytes]]
_FRAME_WIDTH = 540
_STEP_PX = 28
_LONGEST_NOTE = 500
_SYMBOLS = {
    **dict.fromkeys(("tap", "double_tap", "long_press"), "gesture-tap"),
    **dict.fromkeys(("swipe", "drag"), "gesture-swipe-vertical"),
    **dict.fromkeys(("type", "enter"), "keyboard-outline"),
    "open_app": "apps",
    "back": "arrow-left",
    "home": "circle-outline",
    "recent": "square-outline",
    "complete": "flag-checkered",
    "ask": "account-question-outline",
    "answer": "message-text-outline",
    "abort": "flag-off-outline",
}


class EpisodeViewer(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.episode: EpisodeView | None = None
        self._source: FrameSource | None = None
        self.display = ScreenView()
        self.steps = RowList("Steps", row_height=_STEP_PX)
        self.steps.picked.connect(self._on_step)
        self.verdict = VerdictView()
        self.instruction = Text(size_px=15, medium=True, wrap=True)
        self._about, self._note, self._position = hint(), hint(), Text(tone="muted")
        earlier = Button("", "chevron-left", lambda: self.steps.step(-1), look="quiet", tip="Previous step", key="Left")
        later = Button("", "chevron-right", lambda: self.steps.step(1), look="quiet", tip="Next step", key="Right")
        self.step_tools = row(STRETCH, earlier, self._position, later, STRETCH)
        phone = column(self.display, self.step_tools, gap=XS)
        self._task = Button("", "file-document-outline", desk.action(self._show_task), look="link")
        self._task.setProperty("bare", False)
        self._task.setToolTip("The task as it stood when this was played")
        about = column(self.instruction, self._about, row(self._task, STRETCH), gap=XS)
        self._timing = Line(tone="muted", size_px=12)
        raw = Button("Raw reply", "code-braces", desk.action(self._show_reply), look="link")
        self._exchange = holder(row(self._timing, raw, grow=self._timing))
        story = column(about, self.steps, self._note, self._exchange, Rule(), self.verdict)
        story.setStretchFactor(self.steps, 1)
        story.setStretchFactor(self.verdict, 1)
        box = row(phone, story, gap=L)
        box.setStretch(0, 4)
        box.setStretch(1, 5)
        self.setLayout(box)
        self._frame = Refresher(desk, self, self._load_frame)

    def show_episode(self, episode: EpisodeView, source: FrameSource, *, at_end: bool = False) -> None:
        """Shows nothing of the verdict; `reveal` does."""
        self.episode, self._source = episode, source
        facts = episode.row
        self.instruction.setText(facts.instruction)
        name = facts.task_id if facts.phase == "task" else f"{facts.phase.capitalize()} of {facts.task_id}"
        played = [facts.phone_id, f"seed {facts.seed}", count(facts.steps, "step")]
        about = [name, *(played if facts.phone_id else ["not played"])]
        self._task.setText(f"Task version {episode.task.version}" if episode.task else "")
        self._task.setVisible(episode.task is not None)
        self._about.setText("\n".join([" · ".join(about), *(f"Rubric: {rubric}" for rubric in episode.rubrics)]))
        rows = [_step_row(number, step) for number, step in enumerate(episode.steps)]
        self.steps.show_rows(rows, str(len(rows) - 1 if at_end else 0))
        self.steps.setMaximumHeight(_STEP_PX * len(rows) + XS)
        self.verdict.clear()
        self.display.show_frame(None)
        self._on_step()

    def reveal(self) -> None:
        assert self.episode
        self.verdict.show_verdict(self.episode.verdict, self.episode.lifecycle)
        self.verdict.add_earlier(self.episode.earlier)

    @property
    def _step(self) -> StepView | None:
        return self.episode.steps[int(self.steps.key)] if self.episode and self.steps.key else None

    def _on_step(self) -> None:
        step = self._step
        self._position.setText(f"{self.steps.currentIndex().row() + 1} of {len(self.steps.rows)}" if step else "")
        self.steps.setVisible(step is not None)
        self._note.say(shortened(step.note, _LONGEST_NOTE) if step else _why_no_screens(self.episode))
        self._exchange.setVisible(bool(step and step.exchange))
        if step and (exchange := step.exchange):
            tokens = f" · {exchange.tokens_in:,} tokens in, {exchange.tokens_out:,} out" * bool(exchange.tokens_in)
            self._timing.setText(
                f"{exchange.seconds:.2f} s{tokens}" + f" · cost {exchange.cost:.3g}" * bool(exchange.cost)
            )
        self._frame.request()

    async def _show_task(self) -> None:
        assert self.episode
        assert self.episode.task
        task, text = self.episode.task, TaskText()
        text.show_task(task)
        note = hint("As it stood when this episode was played. Later edits do not change it.")
        dialog = Dialog(self, f"{task.id}, version {task.version}", "Close", note, text, width=620)
        dialog.cancel.hide()
        await dialog.ask()

    async def _show_reply(self) -> None:
        step, text = self._step, Printout("Raw reply")
        assert step
        assert step.exchange
        text.setPlainText(step.exchange.reply)
        text.setMinimumHeight(320)
        dialog = Dialog(self, f"The model's reply at step {int(self.steps.key or 0) + 1}", "Close", text, width=620)
        dialog.cancel.hide()
        await dialog.ask()

    async def _load_frame(self) -> None:
        if (step := self._step) and self._source:
            width = max(_FRAME_WIDTH, self.display.wanted_width)
            frame = await self._source(step.frame, width) if step.frame else None
            if step is self._step:
                self.display.show_frame(frame, step.action)


def _why_no_screens(episode: EpisodeView | None) -> str:
    if episode and not episode.row.phone_id:
        return "No phone played this episode, so it has no screens."
    if episode and not episode.row.steps:
        return "This episode ended before its first step."
    return "No screens were kept of this episode, only its summary."


def _step_row(number: int, step: StepView) -> Row:
    if step.action is None:
        return Row(str(number), "last screen", mark=("cellphone", "muted"))
    mark = (_SYMBOLS.get(step.action.type, "dots-horizontal"), "muted")
    return Row(str(number), str(step.action), mark=mark, aside=str(number + 1))
