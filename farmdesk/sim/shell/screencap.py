"""`screencap`."""

import io
import struct
from weakref import WeakKeyDictionary

from farmdesk.sim import Simulator
from farmdesk.sim.shell.command import Call, Failure, Result, split_options
from farmdesk.sim.shell.displays import Display, Size, displays_of
from farmdesk.sim.shell.files import files_of
from farmdesk.sim.shell.view import PAINTING, View, view_of

_RGBA_8888 = _SRGB = 1
_SEVERAL_DISPLAYS = (
    b"[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, "
    b"however this default is not guaranteed to be consistent across captures. A display id should be specified.\n"
    b"A display ID can be specified with the [-d display-id] option.\n"
    b'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.\n'
)

_LATEST: WeakKeyDictionary[Simulator, tuple[tuple[View, Size, bool], bytes]] = WeakKeyDictionary()


def screencap(call: Call) -> Result:
    options, paths = split_options(call.args, "pd:")
    flags, displays = dict(options), displays_of(call.sim)
    wanted = flags.get("-d", str(displays[0].physical_id))
    display = next((display for display in displays if str(display.physical_id) == wanted), None)
    if display is None:
        raise Failure(f"Failed to take screenshot. Display Id '{wanted}' is not valid.\nCapturing failed.")
    warning = _SEVERAL_DISPLAYS if len(displays) > 1 and "-d" not in flags else b""
    data = _capture(call.sim, display, "-p" in flags or (bool(paths) and paths[0].endswith(".png")))
    if not paths:
        return Result(warning + data)
    try:
        files_of(call.sim).write(paths[0], data)
    except Failure as failure:
        raise Failure(f"Error opening file: {failure}") from None
    return Result(warning)


def _capture(sim: Simulator, display: Display, as_png: bool) -> bytes:
    wanted = view_of(sim, display), display.size, as_png
    latest = _LATEST.get(sim)
    if latest is None or latest[0] != wanted:
        with PAINTING:
            latest = _LATEST[sim] = wanted, _encode(*wanted)
    return latest[1]


def _encode(view: View, size: Size, as_png: bool) -> bytes:
    image = view.image(size)
    if not as_png:
        return struct.pack("<4I", *size, _RGBA_8888, _SRGB) + image.convert("RGBA").tobytes()
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()
