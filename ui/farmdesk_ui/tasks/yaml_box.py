"""A box for YAML, with numbered lines and one that is marked as wrong."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontDatabase, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from farmdesk_ui.tasks.editors import is_undo_key
from farmdesk_ui.theme import THEME, S

_GUTTER_PX = 36


class YamlBox(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText="Paste or write one task", undoRedoEnabled=False)
        self.setAccessibleName("YAML")
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        fixed.setPixelSize(13)
        self.setFont(fixed)
        self.wrong_line: int | None = None
        self._gutter = _Gutter(self)
        self.setViewportMargins(_GUTTER_PX, 0, 0, 0)
        self.updateRequest.connect(lambda: self._gutter.update())

    def show_text(self, text: str) -> None:
        """Keeps the user's place, and does not count as an edit."""
        if text != self.toPlainText():
            position, scroll = self.textCursor().position(), self.verticalScrollBar().value()
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)
            cursor = self.textCursor()
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scroll)

    def mark(self, line: int | None) -> None:
        self.wrong_line = line and min(line, self.blockCount())
        selection = QTextEdit.ExtraSelection()
        selection.cursor = self._at_wrong_line()
        selection.format.setBackground(THEME.colour("bad", 40))
        selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([selection] if line else [])

    def go_to_mark(self) -> None:
        self.setTextCursor(self._at_wrong_line())
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_undo_key(event):
            event.ignore()
        elif event.key() == Qt.Key.Key_Tab:
            # YAML takes no tabs.
            self.insertPlainText("  ")
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        lines = self.viewport().geometry()
        self._gutter.setGeometry(lines.left() - _GUTTER_PX, lines.top(), _GUTTER_PX, lines.height())

    def _at_wrong_line(self) -> QTextCursor:
        return QTextCursor(self.document().findBlockByNumber((self.wrong_line or 1) - 1))


class _Gutter(QWidget):
    def __init__(self, box: YamlBox) -> None:
        super().__init__(box)
        self._box = box

    def paintEvent(self, event: QPaintEvent) -> None:
        box, block = self._box, self._box.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.setFont(box.font())
            while block.isValid():
                top = round(box.blockBoundingGeometry(block).translated(box.contentOffset()).top())
                if top > self.height():
                    break
                number = block.blockNumber() + 1
                painter.setPen(THEME.colour("bad" if number == box.wrong_line else "faint"))
                room = QRect(0, top, self.width() - S, box.fontMetrics().height())
                painter.drawText(room, Qt.AlignmentFlag.AlignRight, str(number))
                block = block.next()
