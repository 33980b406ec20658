"""Rows, columns and cards on the theme's spacing scale."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QLayout, QScrollArea, QSplitter, QWidget

from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import L, M, S

STRETCH = None
Item = QWidget | QLayout | None


def row(*items: Item, gap: int = S, margin: int = 0, grow: Item = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margin, grow)


def column(*items: Item, gap: int = S, margin: int = 0, grow: Item = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margin, grow)


def evenly(*parts: QWidget) -> QBoxLayout:
    box = row(*parts, gap=M)
    for part in parts:
        box.setStretchFactor(part, 1)
    return box


def _box(direction: QBoxLayout.Direction, items: tuple[Item, ...], gap: int, margin: int, grow: Item) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, int(item is grow))
        else:
            box.addWidget(item, int(item is grow))
    return box


def grid(gap: int) -> QGridLayout:
    cells = QGridLayout()
    cells.setSpacing(gap)
    cells.setContentsMargins(0, 0, 0, 0)
    return cells


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolled(layout: QLayout) -> QScrollArea:
    content = holder(layout)
    content.setObjectName("scrolled")
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def split(desk: Desk, key: str, *panes: tuple[QWidget, int]) -> QSplitter:
    """Panes side by side, each with its share of the width until the user drags a divider."""
    splitter = QSplitter(handleWidth=M, childrenCollapsible=False)
    for pane, _ in panes:
        splitter.addWidget(pane)
    # Qt raises a size to its pane's minimum before it takes proportions, so the shares are made large.
    splitter.setSizes(desk.recall(key, [share * 1000 for _, share in panes]))
    splitter.splitterMoved.connect(lambda: desk.remember(key, splitter.sizes()))
    return splitter


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Card(QFrame):
    def __init__(self, *items: Item, gap: int = M, margin: int = L, grow: Item = None) -> None:
        super().__init__()
        self.setLayout(column(*items, gap=gap, margin=margin, grow=grow))


class Rule(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(1)
