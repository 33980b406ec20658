"""Ticking some of many phones."""

import math
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from farmdesk.service.views import PhoneView
from farmdesk_ui.theme import M, S
from farmdesk_ui.widgets.controls import Button, Choice, Tick
from farmdesk_ui.widgets.layout import STRETCH, column, grid, row, scrolled
from farmdesk_ui.widgets.phone_words import short_name
from farmdesk_ui.widgets.text import Line

WIDTH, _COLUMNS, _MOST_ROWS_SHOWN = 480, 3, 6


class PhoneTicks(QWidget):
    """One by one, all at once or by tag."""

    changed = Signal()

    def __init__(self, phones: list[PhoneView], is_ticked: Callable[[PhoneView], bool], for_all: str) -> None:
        super().__init__()
        self._ticks = [(phone, Tick(short_name(phone), is_ticked(phone))) for phone in phones]
        self._count = Line(tone="muted")
        self._tag = Choice(name="By tag")
        self._tag.offer({"": "By tag"} | {tag: tag for tag in sorted({tag for each in phones for tag in each.tags})})
        self._tag.setMinimumWidth(120)
        self._tag.activated.connect(lambda: self._tick(lambda phone: self._tag.key in phone.tags))
        every = Button(for_all, on=lambda: self._tick(lambda phone: True), look="link")
        none = Button("None", on=lambda: self._tick(lambda phone: False), look="link")
        cells = grid(S)
        for position, (_, tick) in enumerate(self._ticks):
            tick.setMaximumWidth(WIDTH // _COLUMNS - M)
            tick.clicked.connect(self._show_count)
            cells.addWidget(tick, *divmod(position, _COLUMNS))
        area = scrolled(column(cells, STRETCH))
        area.setFixedHeight(26 * min(math.ceil(len(phones) / _COLUMNS), _MOST_ROWS_SHOWN))
        self.setLayout(column(row(self._count, every, none, self._tag, grow=self._count), area))
        self._tag.setVisible(self._tag.count() > 1)
        self._show_count()

    @property
    def ticked(self) -> list[str]:
        return [phone.id for phone, tick in self._ticks if tick.isChecked()]

    def _tick(self, wanted: Callable[[PhoneView], bool]) -> None:
        for phone, tick in self._ticks:
            tick.setChecked(wanted(phone))
        self._show_count()

    def _show_count(self) -> None:
        self._count.setText(f"{len(self.ticked):,} of {len(self._ticks):,} ticked")
        self.changed.emit()
