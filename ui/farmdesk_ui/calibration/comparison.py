"""Two judges side by side, on the items that both scored."""

from functools import partial

from farmdesk.service.calibration.api import Comparison
from farmdesk_ui.calibration.matrix import Opener
from farmdesk_ui.calibration.measures import MEASURES, IntervalBar
from farmdesk_ui.theme import L, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, Card, clear, grid, row
from farmdesk_ui.widgets.text import Line, Text, heading


class SideBySide(Card):
    def __init__(self, open_items: Opener) -> None:
        self._advice, self._links, cells = Text(wrap=True), row(), grid(S)
        super().__init__(row(heading("Side by side"), STRETCH, self._links), self._advice, cells)
        self._open_items = open_items
        self._names = [Line(tone="muted", size_px=12) for _ in range(2)]
        self.bars = {key: [IntervalBar(measure) for _ in range(3)] for key, measure in MEASURES.items()}
        cells.setHorizontalSpacing(L)
        for place, title in enumerate([*self._names, Line("Second less first", "muted", 12)], 1):
            cells.addWidget(title, 0, place)
            cells.setColumnStretch(place, 1)
        for line, (key, measure) in enumerate(MEASURES.items(), 1):
            for place, widget in enumerate([measure.name(), *self.bars[key]]):
                cells.addWidget(widget, line, place)

    def show_comparison(self, comparison: Comparison | None, first: str, second: str) -> None:
        self.setVisible(comparison is not None)
        if comparison is None:
            return
        self._advice.setText(comparison.advice)
        for text, words in zip(self._names, (f"First: {first}", f"Second: {second}"), strict=True):
            text.setText(words)
        limit = max((max(-change.low, change.high) for change in comparison.differences.values()), default=1)
        for key, (of_first, of_second, change) in self.bars.items():
            of_first.show_interval(comparison.first.intervals.get(key))
            of_second.show_interval(comparison.second.intervals.get(key))
            change.show_change(comparison.differences.get(key), limit)
        clear(self._links)
        for place, name, items in (
            ("first", first, comparison.only_first_right),
            ("second", second, comparison.only_second_right),
        ):
            on = partial(self._open_items, f"Right only for {name}", items)
            link = Button(f"{len(items):,} right only for the {place}", on=on, look="link")
            link.setEnabled(bool(items))
            self._links.addWidget(link)
