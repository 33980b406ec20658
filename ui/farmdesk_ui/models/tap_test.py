"""A model's test: its tap beside the target, and what it said."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from farmdesk.actions import SCALE, Action
from farmdesk.errors import FarmDeskError
from farmdesk.service.models.api import TapTest
from farmdesk_ui.models.words import amount
from farmdesk_ui.theme import XS, L, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, column, holder, row
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.screen import PORTRAIT, ScreenView
from farmdesk_ui.widgets.status import MARKS, Glyph
from farmdesk_ui.widgets.text import Printout, Text, heading, hint

# Like the tap's mark, it lies on the phone's own pixels, and keeps its colour in both themes.
_TARGET = QColor("#00a85a")
_INVITATION = (
    "The test shows the model a simulator's screen and asks for one tap, to see that it lands where it should."
)


class TargetView(ScreenView):
    test: TapTest | None = None

    def show_test(self, test: TapTest) -> None:
        self.test, self._full = test, QImage.fromData(test.picture)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMaximumWidth(self.height() * PORTRAIT.width() // PORTRAIT.height() + S)
        self._fit()

    def _fit(self) -> None:
        """Shrunk only as it is painted, its small print would break up."""
        if self.test:
            height = round(self.room.height() * self.devicePixelRatio())
            self.show_image(
                self._full.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation), self.test.action
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.test:
            return
        place, (left, top, right, bottom) = self.place, self.test.target
        across, down = place.width() / SCALE, place.height() / SCALE
        box = QRectF(place.x() + left * across, place.y() + top * down, (right - left) * across, (bottom - top) * down)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(_TARGET, 2.5, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(box, XS, XS)


class TapResult(OrEmpty):
    dialect_wanted = Signal(str)

    def __init__(self, start: Button) -> None:
        content = QWidget()
        super().__init__(content, "gesture-tap", "", "", start)
        self.advice.setFixedWidth(440)
        self.advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.display, self.reply = TargetView(), Printout("Raw reply", "The reply was empty")
        self._mark, self._verdict = Glyph(*MARKS["passed"], 20), heading()
        self._where, self._figures = Text(wrap=True), hint()
        self._thought = Text(wrap=True)
        self._better = ""
        self._switch = Button("", on=lambda: self.dialect_wanted.emit(self._better))
        self._switch.setProperty("bare", False)
        self._remedy = Notice("lightbulb-on-outline", "warn", self._switch)
        words = column(
            row(self._mark, self._verdict, STRETCH),
            self._where,
            self._figures,
            self._remedy,
            self._thought,
            Text("Raw reply", size_px=12, medium=True),
            self.reply,
            grow=self.reply,
        )
        content.setLayout(row(self.display, holder(words), gap=L))

    def show_outcome(self, outcome: TapTest | FarmDeskError | None) -> None:
        self.show_content(isinstance(outcome, TapTest))
        if isinstance(outcome, TapTest):
            self._show(outcome)
        else:
            self.title.setText("The test failed" if outcome else "Where do its taps land?")
            self.advice.setText(str(outcome or _INVITATION))

    def _show(self, test: TapTest) -> None:
        self.display.show_test(test)
        self._mark.mark = MARKS["passed" if test.hit else "failed"]
        self._mark.update()
        self._verdict.setText("Hit" if test.hit else "Miss" if test.action else "Unreadable reply")
        self._where.setText(f"Asked: {test.instruction} (the dashed box). {_answer(test.action)}")
        exchange = test.exchange
        figures = [f"{exchange.seconds:.1f} s", f"{exchange.tokens_in:,} tokens in", f"{exchange.tokens_out:,} out"]
        self._figures.setText(" · ".join(figures + [f"cost {amount(exchange.cost)}"] * bool(exchange.cost)))
        self._remedy.say(test.advice)
        self._better = next(iter(test.better_dialects), "")
        self._switch.setText(f"Use {self._better}")
        self._switch.setVisible(bool(self._better))
        # The whole of it is in the raw reply.
        thought = _cut(test.thought, 300)
        self._thought.say(f"Thought: {thought}" if thought and test.action else thought)
        self.reply.setPlainText(exchange.reply)


def _answer(action: Action | None) -> str:
    if action and action.type == "tap":
        return f"It tapped at {action.x:.0f}, {action.y:.0f} of {SCALE} (the dot)."
    return f"It chose to {_cut(str(action), 120)}." if action else ""


def _cut(text: str, length: int) -> str:
    line = " · ".join(filter(None, text.splitlines()))
    return line if len(line) <= length else f"{line[:length]}…"
