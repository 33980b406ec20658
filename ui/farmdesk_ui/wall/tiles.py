"""The wall's model: the phones, and the newest frame of each."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, Qt
from PySide6.QtGui import QImage

from farmdesk.actions import Action
from farmdesk.service.views import PhoneView, Tile
from farmdesk_ui.widgets.rows import ROOT, Index
from farmdesk_ui.widgets.text import tooltip


@dataclass(frozen=True, slots=True)
class Frame:
    image: QImage | None = None
    version: str = ""
    asked_width: int = 0
    instruction: str = ""
    action: Action | None = None


_NO_FRAME = Frame()


class Tiles(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.phones: list[PhoneView] = []
        self.frames: dict[str, Frame] = {}
        self.positions: dict[str, int] = {}

    def show_phones(self, phones: list[PhoneView]) -> None:
        if [phone.id for phone in phones] != list(self.positions):
            self.beginResetModel()
            self.phones = phones
            self.positions = {phone.id: position for position, phone in enumerate(phones)}
            self.frames = {key: frame for key, frame in self.frames.items() if key in self.positions}
            self.endResetModel()
        elif phones != self.phones:
            self.phones = phones
            self.dataChanged.emit(self.index(0), self.index(len(phones) - 1))

    def show_tile(self, tile: Tile, asked_width: int) -> None:
        if tile.phone_id in self.positions:
            image = QImage.fromData(tile.jpeg)
            self.frames[tile.phone_id] = Frame(image, tile.version, asked_width, tile.instruction, tile.action)
            index = self.index(self.positions[tile.phone_id])
            self.dataChanged.emit(index, index)

    def frame(self, phone_id: str) -> Frame:
        return self.frames.get(phone_id, _NO_FRAME)

    def version(self, phone_id: str, width: int) -> str:
        """Of the frame that is held at this width."""
        frame = self.frame(phone_id)
        return frame.version if frame.asked_width == width else ""

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.phones)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        phone = self.phones[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            lines = (phone.id, describe(phone), phone.detail, self.frame(phone.id).instruction)
            return tooltip("\n".join(filter(None, lines)))
        return phone.id if role == Qt.ItemDataRole.DisplayRole else None


def short_name(phone: PhoneView) -> str:
    """An address tells ADB phones apart where their model's name would not."""
    return phone.id.removeprefix(f"{phone.holder}/")


def describe(phone: PhoneView) -> str:
    return f"Held by {phone.holder}" if phone.holder else phone.state.capitalize()
