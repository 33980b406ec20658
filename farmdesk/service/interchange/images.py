"""The images of an import: all are checked before any is decoded."""

import io
import os
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from PIL import Image

from farmdesk.errors import BadInput
from farmdesk.service.interchange.files import Files, read
from farmdesk.service.interchange.lines import Placed
from farmdesk.service.jobs import Report
from farmdesk.store.frames import Frames

MAX_IMAGE_MEGABYTES = 32
MAX_MEGAPIXELS = 20
MAX_SIDE = 16_000
_MOST_THREADS = 8


def image_size(files: Files, name: str) -> tuple[int, int]:
    with _image(files, name) as image:
        return image.size


def store_images(files: Files, lines: Sequence[Placed], frames: Frames, report: Report) -> dict[str, str]:
    """The frame of each image."""
    places = {frame.image: place for place, line in reversed(lines) for frame in line.frames if frame.image}
    names = list(dict.fromkeys(frame.image for _, line in lines for frame in line.frames if frame.image))
    for done, name in enumerate(names):
        report("Checking images", done, len(names))
        with _placed(places[name]):
            image_size(files, name)

    def store(name: str) -> str:
        with _placed(places[name]), _image(files, name) as image:
            pixels = image.convert("RGB")
        return frames.put(pixels)

    stored: dict[str, str] = {}
    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    try:
        for name, frame in zip(names, pool.map(store, names), strict=True):
            stored[name] = frame
            report("Storing images", len(stored), len(names))
    finally:
        pool.shutdown(cancel_futures=True)
    return stored


@contextmanager
def _placed(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


@contextmanager
def _image(files: Files, name: str) -> Iterator[Image.Image]:
    content, place = read(files, name, MAX_IMAGE_MEGABYTES), f"{files.label}/{name}"
    too_large = f"{place} goes over the limit of {MAX_MEGAPIXELS} megapixels, or {MAX_SIDE:,} a side; scale it down"
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP"]) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6 or max(image.size) > MAX_SIDE:
                raise BadInput(too_large)
            yield image
    except Image.DecompressionBombError:
        raise BadInput(too_large) from None
    except (OSError, SyntaxError, ValueError):
        raise BadInput(f"{place} is not a whole PNG, JPEG or WebP image; save it again as one") from None


# Pillow would warn of what is refused here anyway.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
