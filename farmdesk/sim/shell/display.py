"""`wm` and `screencap`."""

import io
import re
import struct

from farmdesk.sim import Simulator
from farmdesk.sim.layout import WIDTH
from farmdesk.sim.shell.command import Call, Failure, Result, printed, split_options, usage
from farmdesk.sim.shell.files import files_of
from farmdesk.sim.shell.settings import delete_setting, read_setting, write_setting

_OVERRIDE_KEY = "global/display_size_forced"
_LEAST_SIDE = 200
_RGBA_8888 = _SRGB = 1


def shown_size(sim: Simulator) -> tuple[int, int]:
    """The pixels that touches, bounds and screenshots are in: any override, within the limits that Android sets."""
    if not (override := re.fullmatch(r"(\d{1,9}),(\d{1,9})", read_setting(sim, _OVERRIDE_KEY))):
        return sim.size
    width, height = (min(max(int(override[axis + 1]), _LEAST_SIDE), 2 * sim.size[axis]) for axis in (0, 1))
    return width, height


def wm(call: Call) -> Result:
    sim = call.sim
    match call.args:
        case ["size"]:
            sizes = {"Physical": sim.size} | ({"Override": shown_size(sim)} if shown_size(sim) != sim.size else {})
            return printed(*(f"{kind} size: {width}x{height}" for kind, (width, height) in sizes.items()))
        case ["size", "reset"]:
            delete_setting(sim, _OVERRIDE_KEY)
        case ["size", size] if re.fullmatch(r"\d{1,9}x\d{1,9}", size):
            write_setting(sim, _OVERRIDE_KEY, size.replace("x", ","))
        case ["density"]:
            return printed(f"Physical density: {round(160 * sim.size[0] / WIDTH)}")
        case ["dismiss-keyguard"]:
            pass
        case _:
            raise usage("wm size [reset|WxH]", "wm density", "wm dismiss-keyguard")
    return Result()


def screencap(call: Call) -> Result:
    options, paths = split_options(call.args, "pd:")
    image = call.sim.screenshot().resize(shown_size(call.sim))
    if "-p" in dict(options) or (paths and paths[0].endswith(".png")):
        png = io.BytesIO()
        image.save(png, "PNG", compress_level=1)
        data = png.getvalue()
    else:
        data = struct.pack("<4I", *image.size, _RGBA_8888, _SRGB) + image.convert("RGBA").tobytes()
    if not paths:
        return Result(data)
    try:
        files_of(call.sim).write(paths[0], data)
    except Failure as failure:
        raise Failure(f"Error opening file: {failure}") from None
    return Result()
