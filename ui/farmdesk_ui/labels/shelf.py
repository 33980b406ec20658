"""Episodes and frames that are fetched before they are needed."""

import asyncio
from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.service.door import LinkLost
from farmdesk.service.labelling.api import LabelEpisode, Reveal
from farmdesk_ui.desk import Desk
from farmdesk_ui.labels.outbox import Seat

# More than two only slow each other down on this machine. Over a network, they wait out its delay together.
_AT_ONCE, _AT_ONCE_AFAR = 2, 6
_RETRY_S = 1


class EpisodeKey(NamedTuple):
    seat: Seat
    item: str
    reveal: Reveal = "nothing"


class FrameKey(NamedTuple):
    frame: str
    width: int


Key = EpisodeKey | FrameKey


class Shelf(QObject):
    """Holds just what `wanted` names, and fetches that in its order. So a quick hand leaves no backlog."""

    arrived = Signal(object)

    def __init__(self, desk: Desk, parent: QWidget, wanted: Callable[[], Iterable[Key]]) -> None:
        super().__init__(parent)
        self._desk, self._bench, self._wanted = desk, parent, wanted
        self.episodes: dict[EpisodeKey, LabelEpisode] = {}
        self.frames: dict[FrameKey, QImage] = {}
        self.errors: dict[Key, str] = {}
        self._at_once = _AT_ONCE_AFAR if desk.address else _AT_ONCE
        self.is_cut_off = False
        self._fetching: set[Key] = set()

    def stock(self) -> None:
        wanted = dict.fromkeys(self._wanted())
        self.episodes = {key: each for key, each in self.episodes.items() if key in wanted}
        self.frames = {key: each for key, each in self.frames.items() if key in wanted}
        self.errors = {key: each for key, each in self.errors.items() if key in wanted}
        # Else it would keep the service from the page that is on show.
        if not self._bench.isVisible():
            return
        for key in wanted:
            if len(self._fetching) >= self._at_once:
                break
            if not any(key in held for held in (self.episodes, self.frames, self.errors, self._fetching)):
                self._fetching.add(key)
                self._desk.spawn(self._fetch(key))

    async def _fetch(self, key: Key) -> None:
        api = self._desk.api
        try:
            if isinstance(key, FrameKey):
                self.frames[key] = QImage.fromData(await api.label_frame(key.frame, key.width))
            else:
                episode = await api.get_label_episode(key.seat.label_set, key.item, key.seat.author, key.reveal)
                # A label that was saved meanwhile has left a newer one.
                self.episodes.setdefault(key, episode)
            self.is_cut_off = False
        except LinkLost:
            self.is_cut_off = True
            self.arrived.emit(key)
            await asyncio.sleep(_RETRY_S)
        except FarmDeskError as error:
            self.errors[key] = str(error)
        finally:
            self._fetching.discard(key)
        self.arrived.emit(key)
        self.stock()
