"""The wall's view: a grid that asks only for the tiles that show, at the size that they show."""

import asyncio
import math
from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import THEME, XS, M, S, font
from farmdesk_ui.theme.icons import paint_icon
from farmdesk_ui.wall.tiles import Tiles, describe, short_name
from farmdesk_ui.widgets.rows import Index, paint_line
from farmdesk_ui.widgets.screen import PORTRAIT, fitted, paint_screen
from farmdesk_ui.widgets.status import MARKS

SMALLEST, LARGEST = 68, 280
_REST_S = 0.1
# Few enough to decode and paint within one frame of the display.
_BATCH = 12
_BATCH_REST_S = 0.02
_NAME_HEIGHT = 20


class TileGrid(QListView):
    opened = Signal(str)
    resized_tiles = Signal(int)

    def __init__(self, desk: Desk, tiles: Tiles) -> None:
        super().__init__()
        self._desk, self.tiles = desk, tiles
        self.tile_width = SMALLEST
        self.open_id: str | None = None
        self._chosen_width: int | None = None
        self.stale = QRegion()
        """What is being painted. Qt asks for every tile in the rectangle around it."""
        self.setAccessibleName("Phones")
        self.setModel(tiles)
        self.setItemDelegate(_TilePainter(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._open)
        self._frames = Refresher(desk, self, self._load_frames, every_s=_REST_S)
        tiles.modelReset.connect(self._size_tiles)
        tiles.modelReset.connect(self._frames.request)

    def choose_width(self, width: int | None) -> None:
        """None makes the tiles as large as lets all of them show."""
        self._chosen_width = width
        self._size_tiles()

    def visible_ids(self) -> list[str]:
        view, tiles = self.viewport().rect(), self.tiles
        return [key for key, at in tiles.positions.items() if self.visualRect(tiles.index(at)).intersects(view)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_tiles()

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Qt's own would lay out and repaint the whole wall for each frame, in case a tile had changed its size."""
        for position in range(first.row(), last.row() + 1):
            self.update(self.tiles.index(position))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.stale = QRegion(event.region())
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: Index) -> None:
        self.opened.emit(self.tiles.phones[index.row()].id)

    def _size_tiles(self) -> None:
        # Measured as if the scroll bar showed, or its coming and going would resize the tiles for ever.
        room = self.width() - self.verticalScrollBar().sizeHint().width() - XS

        def fits(width: int) -> bool:
            cell = cell_size(width)
            return math.ceil(len(self.tiles.phones) / max(1, room // cell.width())) * cell.height() <= self.height()

        self.tile_width = self._chosen_width or next(filter(fits, range(LARGEST, SMALLEST, -2)), SMALLEST)
        cell = cell_size(self.tile_width)
        self.setGridSize(QSize(room // max(1, room // cell.width()), cell.height()))
        self.verticalScrollBar().setSingleStep(cell.height() // 8)
        self.resized_tiles.emit(self.tile_width)

    async def _load_frames(self) -> None:
        width = round(self.tile_width * self.devicePixelRatio())
        tiles = await self._desk.api.tiles({key: self.tiles.version(key, width) for key in self.visible_ids()}, width)
        for start in range(0, len(tiles), _BATCH):
            for tile in tiles[start : start + _BATCH]:
                self.tiles.show_tile(tile, width)
            await asyncio.sleep(_BATCH_REST_S)


def cell_size(tile_width: int) -> QSize:
    screen_height = tile_width * PORTRAIT.height() // PORTRAIT.width()
    caption_height = _NAME_HEIGHT + math.ceil(_caption_px(tile_width) * 2.5)
    return QSize(tile_width + (S if tile_width < 100 else 2 * S), screen_height + caption_height + M)


def _caption_px(tile_width: int) -> int:
    return 10 if tile_width < 110 else 12


class _TilePainter(QStyledItemDelegate):
    def __init__(self, grid: TileGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, width = self._grid, self._grid.tile_width
        if not grid.stale.intersects(option.rect):
            return
        phone = grid.tiles.phones[index.row()]
        frame = grid.tiles.frame(phone.id)
        cell: QRect = option.rect
        room = QRect(
            cell.center().x() - width // 2, cell.y() + XS, width, width * PORTRAIT.height() // PORTRAIT.width()
        )
        pointed_at = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        bezel = "accent" if pointed_at or phone.id == grid.open_id else "bezel"
        painter.setOpacity(0.4 if phone.detail else 1)
        paint_screen(painter, fitted(frame.image, room), frame.image, frame.action, bezel)
        painter.setOpacity(1)

        size_px = _caption_px(width)
        symbol, tone = MARKS[phone.state]
        name = QRect(room.x(), room.bottom() + XS, width, _NAME_HEIGHT)
        square = QRect(name.x(), name.y() + (_NAME_HEIGHT - size_px) // 2 - 1, size_px + 2, size_px + 2)
        paint_icon(painter, square, symbol, THEME.colour(tone))
        name.setLeft(square.right() + XS)
        paint_line(painter, name, short_name(phone), font(size_px + 1, medium=True), "text")
        name.setLeft(name.left() + painter.fontMetrics().horizontalAdvance(short_name(phone)) + S)
        if phone.holder and name.width() > 48:
            paint_line(painter, name, phone.holder, font(size_px), "muted")

        painter.setFont(font(size_px))
        painter.setPen(THEME.colour("muted"))
        caption = QRect(room.x(), name.bottom(), width, painter.fontMetrics().lineSpacing() * 2)
        painter.drawText(caption, Qt.TextFlag.TextWordWrap, phone.detail or frame.instruction or describe(phone))
