"""The confusion matrix, and the counts of what is not in it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from farmdesk_ui.theme import THEME, XS, M, S, font
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, clear, grid, row
from farmdesk_ui.widgets.rows import paint_line
from farmdesk_ui.widgets.text import Text, tooltip

Opener = Callable[[str, list[str]], object]
"""Takes a title and items."""

_CELLS = {
    "tp": ("True passes", "good"),
    "fn": ("False fails", "warn"),
    "fp": ("False passes", "bad"),
    "tn": ("True fails", "good"),
}
_ASIDE = {
    "unlabelled": "Nobody has labelled them",
    "unsure": "Their labellers could not tell",
    "disputed": "Their labellers disagree, and nobody has settled it",
    "unscored": "Labelled, but the judge gave no verdict",
    "unjudged": "Labelled, but this judge was not asked",
    "unfinished": "Labelled pass, but the agent never said that it was done, so they fail whatever a judge thinks",
    "doubtful": "Picked as doubtful: counted in the development part, and in no measure",
    "not_blind": "In the matrix, though a labeller had seen more than the episode",
}
# Items that are opened from the report show their verdicts, and these still wait for a label.
_STILL_BLIND = ("unlabelled", "disputed")


class Cell(QAbstractButton):
    def __init__(self, title: str, tone: str) -> None:
        super().__init__()
        self.items: list[str] = []
        self._title, self._tone = title, tone
        self.setAccessibleName(title)
        self.setToolTip(tooltip(f"Open the {title.lower()}"))
        self.setMinimumSize(104, 68)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_items(self, items: list[str]) -> None:
        self.items = items
        self.setEnabled(bool(items))
        self.setAccessibleDescription(str(len(items)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        is_costly = self._tone == "bad" and bool(self.items)
        wash = (40 if is_costly else 22) + 20 * self.underMouse()
        edge = "accent" if self.hasFocus() else "bad" if is_costly else ""
        room = self.rect().adjusted(M, self.height() // 2 - 24, -XS, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(THEME.colour(edge), 1.5) if edge else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(THEME.colour(self._tone, wash) if self.items else THEME.colour("sunken"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), S, S)
            room.setHeight(30)
            tone = "bad" if is_costly else "text" if self.items else "muted"
            paint_line(painter, room, f"{len(self.items):,}", font(24, medium=True), tone)
            caption = font(12, medium=is_costly)
            paint_line(painter, room.translated(0, 23), self._title, caption, "bad" if is_costly else "muted")


class Matrix(QWidget):
    def __init__(self, open_items: Opener) -> None:
        super().__init__()
        self.cells = {key: Cell(*look) for key, look in _CELLS.items()}
        self._truths = [Text(tone="muted", size_px=12) for _ in range(2)]
        cells = grid(XS)
        for place, verdict in enumerate(("Verdict pass", "Verdict fail")):
            cells.addWidget(Text(verdict, "muted", 12), 0, place + 1, Qt.AlignmentFlag.AlignHCenter)
            cells.addWidget(self._truths[place], place + 1, 0)
        for place, cell in enumerate(self.cells.values()):
            cell.clicked.connect(lambda _, cell=cell: open_items(cell.accessibleName(), cell.items))
            cells.addWidget(cell, 1 + place // 2, 1 + place % 2)
        cells.setColumnMinimumWidth(0, 44)
        self.setLayout(cells)

    def show_items(self, items: Mapping[str, list[str]], truth: str) -> None:
        for key, cell in self.cells.items():
            cell.show_items(items[key])
        for text, word in zip(self._truths, ("pass", "fail"), strict=True):
            text.setText(f"{'Checks' if truth == 'state' else 'Label'}\n{word}")


class Aside(QWidget):
    def __init__(self, open_items: Opener) -> None:
        super().__init__()
        self._open_items, self._links = open_items, row(gap=S)
        self.setLayout(row(Text("Also in this set", "muted", 12), self._links, STRETCH))

    def show_items(self, items: Mapping[str, list[str]]) -> None:
        clear(self._links)
        for key, meaning in _ASIDE.items():
            if group := items[key]:
                words = key.replace("_", " ")
                on = partial(self._open_items, words.capitalize(), group)
                link = Button(f"{len(group):,} {words}", on=on, look="link", tip=meaning)
                link.setEnabled(key not in _STILL_BLIND)
                self._links.addWidget(link)
        self.setVisible(bool(self._links.count()))
