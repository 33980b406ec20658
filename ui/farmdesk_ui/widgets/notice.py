"""A tinted note about how things stand, with the buttons that change that."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from farmdesk_ui.theme import S
from farmdesk_ui.widgets.layout import STRETCH, column, row
from farmdesk_ui.widgets.status import Glyph
from farmdesk_ui.widgets.text import Text


class Notice(QFrame):
    def __init__(self, symbol: str, tone: str, *buttons: QWidget, stacked: bool = False) -> None:
        """`stacked` puts the buttons under the text, for a narrow place."""
        super().__init__()
        self.setProperty("tone", tone)
        self.words = Text(size_px=12, wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        glyph = Glyph(symbol, tone, 18)
        if stacked:
            line = row(glyph, self.words, grow=self.words)
            line.setAlignment(glyph, Qt.AlignmentFlag.AlignTop)
            self.setLayout(column(line, row(STRETCH, *buttons), margin=S))
        else:
            self.setLayout(row(glyph, self.words, *buttons, margin=S, grow=self.words))
        self.hide()

    def say(self, text: str) -> None:
        """Show the text, or take no room if there is none."""
        self.words.setText(text)
        self.setVisible(bool(text))
