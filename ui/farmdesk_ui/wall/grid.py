"""The wall's view: a grid that watches, keeps and paints only the tiles that show, at the size that they show."""

import asyncio
import math
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRegion,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from farmdesk.service.views import PhoneView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import THEME, XS
from farmdesk_ui.wall.face import Look, cell_size, describe, draw_face, screen_room, screen_size
from farmdesk_ui.wall.tiles import Tiles
from farmdesk_ui.widgets.phone_words import answers
from farmdesk_ui.widgets.rows import Index
from farmdesk_ui.widgets.screen import fitted
from farmdesk_ui.widgets.text import tooltip

SMALLEST, LARGEST = 68, 280
_REST_S = 0.1
# Few enough to decode and paint within one frame of the display.
_BATCH = 12
_BATCH_REST_S = 0.02
# Starting a mirror is dear, so phones that are only scrolled past get none.
_SETTLE_MS = 150


class _Face(NamedTuple):
    look: Look
    pixmap: QPixmap
    picture: QSize | None


class TileGrid(QListView):
    opened = Signal(str)
    selection_changed = Signal()
    resized_tiles = Signal(int)

    def __init__(self, desk: Desk, tiles: Tiles) -> None:
        super().__init__()
        self._desk, self.tiles = desk, tiles
        self.tile_width = SMALLEST
        self._chosen_width: int | None = None
        self._selected: set[str] = set()
        self._open_id: str | None = None
        self._pointed_at: str | None = None
        self._mirrored: set[str] = set()
        self._cells: dict[str, QRect] = {}
        """Of the tiles that show."""
        self._covered = QRegion()
        self._faces: dict[str, _Face] = {}
        self._in_view = False
        self._settled: set[str] = set()
        """The tiles that showed when the view last came to rest."""
        self._pressed_at: QPoint | None = None
        """Measured from the top of the whole wall, as is the band."""
        self._band = QRect()
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._on_rest)
        self._frames = Refresher(desk, self, self._load_frames, every_s=_REST_S)
        self.setAccessibleName("Phones")
        self.setModel(tiles)
        self.setItemDelegate(_CellSize(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Else each frame would first repaint the page behind the wall.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.selectionModel().selectionChanged.connect(self._on_selection)
        tiles.modelReset.connect(self._on_reset)
        tiles.phones_changed.connect(self._refresh_faces)
        tiles.pictured.connect(self._show_pictures)
        desk.video.modes_changed.connect(self._refresh_faces)
        THEME.changed.connect(self._size_tiles)

    @property
    def selected(self) -> list[PhoneView]:
        return [self.tiles.phone(key) for key in sorted(self._selected, key=self.tiles.positions.__getitem__)]

    def choose_width(self, width: int | None) -> None:
        """None makes the tiles as large as lets all of them show."""
        self._chosen_width = width
        self._size_tiles()

    def mark(self, open_id: str | None, mirrored: Iterable[str]) -> None:
        """The phone that is open, and those that input is mirrored to."""
        self._open_id, self._mirrored = open_id, set(mirrored)
        self._refresh_faces()

    def visible_ids(self) -> list[str]:
        return list(self._cells)

    def id_at(self, point: QPoint) -> str | None:
        return next((key for key, cell in self._cells.items() if cell.contains(point)), None)

    def describe(self, phone_id: str) -> str:
        return describe(self._look(phone_id))

    def paintEvent(self, event: QPaintEvent) -> None:
        stale, frames = event.region(), self.tiles.frames
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for gap in stale.subtracted(self._covered):  # type: ignore[attr-defined]
                painter.fillRect(gap, THEME.colour("window"))
            for phone_id, cell in self._cells.items():
                if stale.intersects(cell):
                    face, corner = self._faces.get(phone_id) or self._draw_face(phone_id), cell.topLeft()
                    if face.picture and (image := frames[phone_id].image):
                        painter.drawImage(face.look.place.translated(corner), image)
                    painter.drawPixmap(corner, face.pixmap)
            if not self._band.isNull():
                painter.setPen(THEME.colour("accent"))
                painter.setBrush(THEME.colour("accent", 40))
                painter.drawRect(self._band.translated(0, -self.verticalOffset()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_tiles()

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self._find_cells()

    def showEvent(self, event: QShowEvent) -> None:
        self._in_view = True
        self._settling.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._in_view = False
        self._watch_video()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (phone_id := self.id_at(event.pos())):
            QToolTip.showText(
                event.globalPos(), tooltip(self.describe(phone_id)), self.viewport(), self._cells[phone_id]
            )
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.opened.emit(self.currentIndex().data())
        else:
            super().keyPressEvent(event)
            self._point_at(self.currentIndex().data())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint() + QPoint(0, self.verticalOffset())
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A first plain click has opened a phone and moved the tiles, so the second would hit another."""
        if event.modifiers():
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._point_at(self.id_at(point := event.position().toPoint()))
        if self._pressed_at is not None:
            band = QRect.span(self._pressed_at, point + QPoint(0, self.verticalOffset()))
            if not self._band.isNull() or band.width() + band.height() > QApplication.startDragDistance():
                self._band = band
                self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        super().mouseReleaseEvent(event)
        clicked = self._band.isNull() and not event.modifiers()
        self._pressed_at, self._band = None, QRect()
        self.viewport().update()
        if clicked and (phone_id := self.id_at(event.position().toPoint())):
            self.opened.emit(phone_id)
        self.selection_changed.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, phone_id: str | None) -> None:
        if phone_id != self._pointed_at:
            before, self._pointed_at = self._pointed_at, phone_id
            self._refresh(key for key in (before, phone_id) if key)

    def _on_selection(self) -> None:
        self._selected = {index.data() for index in self.selectedIndexes()}
        self._refresh_faces()
        # Until the button is released, this may be a click that opens a phone.
        if self._pressed_at is None or not self._band.isNull():
            self.selection_changed.emit()

    def _on_reset(self) -> None:
        """A reset empties Qt's selection, so the phones that are still there are selected again."""
        self._cells, self._faces, self._selected = {}, {}, self._selected & self.tiles.positions.keys()
        kept = QItemSelection()
        for index in (self.tiles.index(self.tiles.positions[key]) for key in self._selected):
            kept.select(index, index)
        self.selectionModel().select(kept, QItemSelectionModel.SelectionFlag.Select)
        self._size_tiles()
        self._frames.request()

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
        self._faces = {}
        self._find_cells()
        self.viewport().update()
        self.resized_tiles.emit(self.tile_width)

    def _find_cells(self) -> None:
        def cell_at(position: int) -> QRect:
            return self.visualRect(self.tiles.index(position))

        phones, cells, covered = self.tiles.phones, {}, QRegion()
        first = bisect_left(range(len(phones)), 0, key=lambda position: cell_at(position).bottom())
        for position in range(first, len(phones)):
            if (cell := cell_at(position)).top() >= self.viewport().height():
                break
            cells[phones[position].id] = cell
            covered += cell
        self._cells, self._covered = cells, covered
        self._faces = {key: face for key, face in self._faces.items() if key in cells}
        self._watch_video()
        self._settling.start()

    def _on_rest(self) -> None:
        self._settled = set(self._cells)
        self._watch_video()
        self.tiles.forget_frames_but(self._cells)

    def _watch_video(self) -> None:
        self._settled &= self._cells.keys() if self._in_view else set()
        wanted = [key for key in self._cells if key in self._settled and self.tiles.phone(key).kind == "adb"]
        room = screen_size(self.tile_width) * self.devicePixelRatio()
        self._desk.video.watch(self.tiles.show_video, wanted, "tile", (room.width(), room.height()))

    def _look(self, phone_id: str) -> Look:
        phone, frame = self.tiles.phone(phone_id), self.tiles.frame(phone_id)
        place = fitted(frame.image, screen_room(self.gridSize(), self.tile_width))
        story = (frame.instruction, frame.action) if self._is_polled(phone) else ("", None)
        # A click both opens and selects, and one tick among open phones would only puzzle.
        selected = phone_id in self._selected and self._selected != {self._open_id}
        stands_out = selected or phone_id in (self._open_id, self._pointed_at)
        bezel = "warn" if phone_id in self._mirrored else "accent" if stands_out else "bezel"
        why_no_video = self._desk.video.modes.get(phone_id, "") if answers(phone) else ""
        brief = self.tiles.briefs.get(phone_id, "")
        return Look(phone, place, frame.image is not None, *story, why_no_video, bezel, selected, brief)

    def _draw_face(self, phone_id: str) -> _Face:
        look, cell, image = self._look(phone_id), self.gridSize(), self.tiles.frame(phone_id).image
        pixmap = draw_face(look, cell, screen_room(cell, self.tile_width), self.devicePixelRatio())
        self._faces[phone_id] = face = _Face(look, pixmap, image.size() if image else None)
        return face

    def _refresh_faces(self) -> None:
        self._refresh(list(self._faces))

    def _refresh(self, phone_ids: Iterable[str]) -> None:
        for phone_id in phone_ids:
            if (face := self._faces.get(phone_id)) and face.look != self._look(phone_id):
                del self._faces[phone_id]
                self.viewport().update(self._cells[phone_id])

    def _show_pictures(self, phone_ids: Iterable[str]) -> None:
        stale, frames = QRegion(), self.tiles.frames
        for phone_id in phone_ids:
            if face := self._faces.get(phone_id):
                frame, look = frames[phone_id], face.look
                if frame.image and face.picture != frame.image.size():
                    del self._faces[phone_id]
                    stale += self._cells[phone_id]
                    continue
                if frame.version and (frame.instruction, frame.action) != (look.instruction, look.action):
                    self._refresh([phone_id])
                stale += look.place.translated(self._cells[phone_id].topLeft())
        self.viewport().update(stale)

    def _is_polled(self, phone: PhoneView) -> bool:
        """Video brings only the picture, so a run's phone is still asked for its task and its last action."""
        return phone.kind != "adb" or bool(phone.holder or self._desk.video.modes.get(phone.id))

    async def _load_frames(self) -> None:
        width, tiles = round(self.tile_width * self.devicePixelRatio()), self.tiles
        seen = {key: tiles.version(key, width) for key in self._cells if self._is_polled(tiles.phone(key))}
        news = await self._desk.api.tiles(seen, width) if seen else []
        for start in range(0, len(news), _BATCH):
            for tile in news[start : start + _BATCH]:
                tiles.show_tile(tile, width)
            await asyncio.sleep(_BATCH_REST_S)


class _CellSize(QStyledItemDelegate):
    def __init__(self, grid: TileGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()
