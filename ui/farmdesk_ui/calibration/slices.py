"""A judge's errors by kind, app, difficulty or language."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from farmdesk.service.calibration.api import Slice
from farmdesk_ui.calibration.matrix import Opener
from farmdesk_ui.calibration.measures import MEASURES, IntervalBar
from farmdesk_ui.theme import XS, L
from farmdesk_ui.widgets.controls import Button, Choice
from farmdesk_ui.widgets.layout import STRETCH, Card, clear, grid, row
from farmdesk_ui.widgets.text import Line, Text, heading, tooltip

_AT_FIRST = 12


class Slices(Card):
    def __init__(self, open_items: Opener) -> None:
        self.by = Choice(name="Slice by")
        self.measure = Choice({key: each.caption for key, each in MEASURES.items() if not each.is_error}, "Measure")
        self._cells = grid(XS)
        self._more = Button("Show all", on=lambda: self._fill(None), look="link")
        super().__init__(row(heading("Slices"), STRETCH, self.by, self.measure), self._cells, row(self._more, STRETCH))
        self._open_items = open_items
        self._slices: Mapping[str, list[Slice]] = {}
        self._cells.setHorizontalSpacing(L)
        for place, share in ((0, 2), (4, 3), (5, 3)):
            self._cells.setColumnStretch(place, share)
        for choice in (self.by, self.measure):
            choice.setMinimumWidth(132)
            choice.activated.connect(lambda: self._fill(_AT_FIRST))

    def show_slices(self, slices: Mapping[str, list[Slice]]) -> None:
        self._slices = slices
        self.by.offer({by: f"By {by}" for by in slices})
        self.setVisible(bool(slices))
        self._fill(_AT_FIRST)

    def _fill(self, most: int | None) -> None:
        clear(self._cells)
        slices, keys = self._slices.get(self.by.key, []), ("false_pass_rate", self.measure.key)
        self._more.setVisible(len(slices[:most]) < len(slices))
        titles = [self.by.key.capitalize(), "Items", "False passes", "False fails"]
        for place, title in enumerate([*titles, *(MEASURES[key].caption for key in keys)]):
            self._put(Text(title, "muted", 12), 0, place)
        for line, each in enumerate(slices[:most], 1):
            name = Line(each.name)
            name.setToolTip(tooltip(each.name))
            name.setMinimumHeight(26)
            errors = [
                self._link("False passes", each, each.false_passes),
                self._link("False fails", each, each.false_fails),
            ]
            bars = [IntervalBar(MEASURES[key]) for key in keys]
            for key, bar in zip(keys, bars, strict=True):
                bar.show_interval(each.intervals.get(key))
            for place, widget in enumerate([name, Text(f"{each.n:,}"), *errors, *bars]):
                self._put(widget, line, place)

    def _put(self, widget: QWidget, line: int, place: int) -> None:
        is_count = 1 <= place <= 3
        self._cells.addWidget(widget, line, place, Qt.AlignmentFlag.AlignHCenter if is_count else Qt.AlignmentFlag(0))

    def _link(self, errors: str, among: Slice, items: list[str]) -> QWidget:
        if not items:
            return Text("0", "muted")
        title = f"{errors}: {among.name}"
        return Button(f"{len(items):,}", on=partial(self._open_items, title, items), look="link", tip=title)
