"""A training run's three scores on held-out instances."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from farmdesk_ui.theme import L
from farmdesk_ui.widgets.curves import HELD_OUT
from farmdesk_ui.widgets.layout import row
from farmdesk_ui.widgets.text import Stat, percent


class HeldOut(QWidget):
    def __init__(self, size_px: int = 20) -> None:
        super().__init__()
        self.stats = {moment: Stat(caption, size_px=size_px) for moment, caption in HELD_OUT.items()}
        self.setLayout(row(*self.stats.values(), gap=L))

    def show_scores(self, scores: Mapping[str, Any]) -> None:
        for moment, stat in self.stats.items():
            stat.value.setText(percent(scores.get(f"success_{moment}")))
