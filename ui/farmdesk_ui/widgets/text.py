"""Text that stays text. Qt guesses at markup in labels and tooltips unless it is told not to."""

import html
from datetime import datetime

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontDatabase, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QSizePolicy, QWidget

from farmdesk_ui.theme import THEME, font
from farmdesk_ui.widgets.layout import column

NO_VALUE = "\N{EN DASH}"


class Text(QLabel):
    def __init__(
        self, text: str = "", tone: str = "text", size_px: int = 13, *, medium: bool = False, wrap: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(font(size_px, medium=medium))
        self.setProperty("tone", tone)
        if wrap:
            self.setWordWrap(True)
            # Else one long word would widen the window.
            self.setMinimumWidth(1)

    def say(self, text: str) -> None:
        """Show the text, or take no room if there is none."""
        self.setText(text)
        self.setVisible(bool(text))


class Line(Text):
    """One line, cut short where there is no room."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        with QPainter(self) as painter:
            painter.setPen(THEME.colour(self.property("tone")))
            shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width() + 1)
            painter.drawText(room, self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class Stat(QWidget):
    """A figure over its caption."""

    def __init__(self, caption: str, meaning: str = "", size_px: int = 20) -> None:
        super().__init__()
        self.value = Line(NO_VALUE, size_px=size_px, medium=True)
        self.setLayout(column(self.value, Line(caption, "muted", 12), gap=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setToolTip(tooltip(meaning))


class Printout(QPlainTextEdit):
    """What a phone printed, in a fixed-width face, to read and to copy."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(readOnly=True, placeholderText=placeholder, undoRedoEnabled=False)
        self.setAccessibleName(name)
        face = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        face.setPixelSize(11)
        self.setFont(face)


def heading(text: str = "") -> Line:
    return Line(text, size_px=15, medium=True)


def hint(text: str = "") -> Text:
    return Text(text, "muted", 12, wrap=True)


def problem() -> Text:
    """A place for an error, hidden until there is one."""
    text = Text(tone="bad", wrap=True)
    text.hide()
    return text


def tooltip(text: str) -> str:
    style = "pre-wrap" if len(text) > 60 else "pre"
    return f'<p style="white-space: {style}">{html.escape(text)}</p>' if text else ""


def percent(rate: float | None, places: int = 0) -> str:
    return NO_VALUE if rate is None else f"{rate:.{places}%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rstrip()}\N{HORIZONTAL ELLIPSIS}"


def when(moment: datetime, *, seconds: bool = False) -> str:
    """In this computer's zone, and with its year unless that is this one."""
    local = moment.astimezone()
    year = "" if local.year == datetime.now().astimezone().year else " %Y"
    return local.strftime(f"%d %b{year} %H:%M{':%S' * seconds}")
