"""Reading a screenshot's text with RapidOCR, whose models come in its wheel."""

import asyncio
import hashlib
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from farmdesk.errors import FarmDeskError
from farmdesk.screen import Picture

REMEMBERED_FRAMES = 4096

# One thread: the engine uses every core, and a queue of frames must not take up the threads that phones need.
_reader = ThreadPoolExecutor(1, "ocr")
_texts: OrderedDict[bytes, str] = OrderedDict()


async def read_text(picture: Picture) -> str:
    return await asyncio.get_running_loop().run_in_executor(_reader, _read, picture)


def _read(picture: Picture) -> str:
    image = picture.image()
    frame = hashlib.sha256(image.tobytes()).digest()
    if frame not in _texts:
        _texts[frame] = "\n".join(_engine()(image).txts or ())
        if len(_texts) > REMEMBERED_FRAMES:
            _texts.popitem(last=False)
    return _texts[frame]


@cache
def _engine() -> Any:
    try:
        from rapidocr import RapidOCR

        return RapidOCR(params={"Global.use_cls": False, "Global.log_level": "critical"})
    except ImportError as error:
        raise FarmDeskError(
            f"Reading text from a screenshot needs OCR, which is not installed ({error}); "
            "run `pip install 'farmdesk[ocr]'`, then judge again"
        ) from None
