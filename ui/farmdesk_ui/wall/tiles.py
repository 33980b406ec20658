"""The wall's model: the phones that pass the filters, and the newest frame of each that shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtGui import QImage

from farmdesk.actions import Action
from farmdesk.service.views import PhoneView, Tile

# So that scrolling back a little shows pictures at once.
_KEPT_OUT_OF_VIEW = 48


@dataclass(slots=True)
class Frame:
    image: QImage | None = None
    version: str = ""
    asked_width: int = 0
    instruction: str = ""
    action: Action | None = None


_NO_FRAME = Frame()


class Tiles(QStringListModel):
    """Qt holds the ids, so that laying out a thousand tiles calls no Python."""

    phones_changed = Signal()
    pictured = Signal(object)
    """The ids of the phones that have a new frame."""

    def __init__(self) -> None:
        super().__init__()
        self.phones: list[PhoneView] = []
        self.frames: dict[str, Frame] = {}
        self.positions: dict[str, int] = {}
        self.briefs: dict[str, str] = {}
        """What tells each address from the others of the whole fleet, so that a filter renames no tile."""

    def show_phones(self, phones: list[PhoneView]) -> None:
        ids = [phone.id for phone in phones]
        if ids != list(self.positions):
            self.phones, self.positions = phones, {key: position for position, key in enumerate(ids)}
            self.frames = {key: frame for key, frame in self.frames.items() if key in self.positions}
            self.setStringList(ids)
        else:
            self.phones = phones
        self.phones_changed.emit()

    def show_tile(self, tile: Tile, asked_width: int) -> None:
        if tile.phone_id in self.positions:
            image = QImage.fromData(tile.jpeg) if tile.jpeg else self.frame(tile.phone_id).image
            self.frames[tile.phone_id] = Frame(image, tile.version, asked_width, tile.instruction, tile.action)
            self.pictured.emit([tile.phone_id])

    def show_video(self, images: Mapping[str, QImage]) -> None:
        for phone_id, image in images.items():
            if frame := self.frames.get(phone_id):
                frame.image = image
            else:
                self.frames[phone_id] = Frame(image)
        self.pictured.emit(images.keys())

    def forget_frames_but(self, in_view: Collection[str]) -> None:
        for phone_id in [key for key in self.frames if key not in in_view][:-_KEPT_OUT_OF_VIEW]:
            del self.frames[phone_id]

    def phone(self, phone_id: str) -> PhoneView:
        return self.phones[self.positions[phone_id]]

    def frame(self, phone_id: str) -> Frame:
        return self.frames.get(phone_id, _NO_FRAME)

    def version(self, phone_id: str, width: int) -> str:
        """Of the frame that is held at this width."""
        frame = self.frame(phone_id)
        return frame.version if frame.asked_width == width else ""
