"""Reading a screenshot's text with RapidOCR, whose models come in its wheel."""

import hashlib
from functools import cache
from typing import Any

from cachetools import LRUCache

from farmdesk.actions import SCALE
from farmdesk.errors import FarmDeskError, how_to_install
from farmdesk.own_thread import OwnThread
from farmdesk.screen import Element, Picture

REMEMBERED_FRAMES = 4096

# One thread: the engine uses every core, and a queue of frames must not take up the threads that phones need.
_reader = OwnThread("ocr")
_texts: LRUCache[bytes, tuple[Element, ...]] = LRUCache(REMEMBERED_FRAMES)


class NoOcr(FarmDeskError):
    """It is not installed."""


async def read_text(picture: Picture) -> str:
    return "\n".join(line.text for line in await find_text(picture))


async def find_text(picture: Picture) -> tuple[Element, ...]:
    return await _reader.run(_read, picture)


def _read(picture: Picture) -> tuple[Element, ...]:
    image = picture.image()
    frame = hashlib.sha256(image.tobytes()).digest()
    if frame not in _texts:
        found = _engine()(image)
        lines = zip(found.txts, found.boxes, strict=True) if found.txts else ()
        _texts[frame] = tuple(_line(text, corners * SCALE / image.size) for text, corners in lines)
    return _texts[frame]


def _line(text: str, corners: Any) -> Element:
    left, top, right, bottom = (round(float(edge)) for edge in (*corners.min(axis=0), *corners.max(axis=0)))
    return Element(text, "text", (left, top, right, bottom))


@cache
def _engine() -> Any:
    try:
        from rapidocr import RapidOCR

        return RapidOCR(params={"Global.use_cls": False, "Global.log_level": "critical"})
    except ImportError as error:
        raise NoOcr(
            f"Reading text from a screenshot needs OCR, which is not installed ({error}); "
            f"{how_to_install('ocr')}, then judge again"
        ) from None
