"""The screen's size in the pixels that touches and element bounds use, and screenshots."""

import asyncio
import io
import re
from dataclasses import dataclass

from PIL import Image

from farmdesk.actions import SCALE
from farmdesk.errors import PhoneFault
from farmdesk.phones.adb.link import run

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_SIZE = re.compile(r"(Physical|Override) size: ([1-9]\d*)x([1-9]\d*)")
_QUARTER_TURNS = re.compile(r"DisplayViewport\{[^}]*\bdisplayId=0,[^}]*\borientation=(\d)")


@dataclass(frozen=True, slots=True)
class Display:
    """As it is now shown: overridden, then rotated."""

    width: int
    height: int

    def to_pixels(self, x: float, y: float) -> tuple[int, int]:
        return min(round(x * self.width / SCALE), self.width - 1), min(round(y * self.height / SCALE), self.height - 1)

    def from_pixels(self, x: int, y: int) -> tuple[int, int]:
        return min(max(round(x * SCALE / self.width), 0), SCALE), min(max(round(y * SCALE / self.height), 0), SCALE)


async def read_display(serial: str) -> Display:
    """Never cached: an app can turn the screen at any time."""
    output = await run(serial, "wm size; dumpsys display | grep DisplayViewport")
    sizes = {kind: (int(width), int(height)) for kind, width, height in _SIZE.findall(output.text)}
    size = sizes.get("Override") or sizes.get("Physical")
    turns = _QUARTER_TURNS.search(output.text)
    if not size or not turns:
        raise PhoneFault(f"{serial} tells no screen size and rotation ({output.complaint}); wait until it has started")
    width, height = size
    return Display(height, width) if int(turns[1]) % 2 else Display(width, height)


async def take_screenshot(serial: str) -> Image.Image:
    output = await run(serial, "screencap -p")
    # A phone with two displays prints a warning before the picture.
    start = output.stdout.find(_PNG_SIGNATURE)
    if output.status or start < 0:
        raise PhoneFault(f"{serial} gave no screenshot ({output.complaint}); wake it, and leave any protected screen")
    try:
        return await asyncio.to_thread(_decode, output.stdout[start:])
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise PhoneFault(f"{serial} gave a damaged screenshot ({error}); try again, then restart it") from None


def _decode(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")
