"""`wm`."""

import re

from farmdesk.sim.layout import WIDTH
from farmdesk.sim.shell.command import Call, Result, printed, split_options, usage
from farmdesk.sim.shell.displays import AUTO_ROTATE_KEY, OVERRIDE_KEY, find_display, rotates_freely, turn_to
from farmdesk.sim.shell.settings import delete_setting, write_setting


def wm(call: Call) -> Result:
    sim, faults = call.sim, call.handset.faults
    options, words = split_options(call.args, "d:")
    display = find_display(sim, dict(options).get("-d", 0))
    match words:
        case ["dismiss-keyguard"]:
            faults.locked = False
        case ["density"]:
            return printed(f"Physical density: {round(160 * sim.size[0] / WIDTH)}")
        case ["size"]:
            physical, shown = (display.physical_size, display.upright_size) if display else ((0, 0), (0, 0))
            sizes = {"Physical": physical} | ({"Override": shown} if shown != physical else {})
            return printed(*(f"{kind} size: {width}x{height}" for kind, (width, height) in sizes.items()))
        case ["size" | "user-rotation", *_] if not (display and display.has_apps):
            pass
        case ["size", "reset"]:
            delete_setting(sim, OVERRIDE_KEY)
            faults.size_override = None
        case ["size", size] if re.fullmatch(r"\d{1,9}x\d{1,9}", size):
            write_setting(sim, OVERRIDE_KEY, size.replace("x", ","))
        case ["user-rotation"] if display:
            return printed("free" if rotates_freely(sim) else f"lock {display.turns}")
        case ["user-rotation", "free"]:
            write_setting(sim, AUTO_ROTATE_KEY, "1")
        case ["user-rotation", "lock", "0" | "1" | "2" | "3" as turns]:
            write_setting(sim, AUTO_ROTATE_KEY, "0")
            turn_to(sim, int(turns))
        case _:
            raise usage(
                "wm size [reset|WxH] [-d ID]", "wm user-rotation [-d ID] [free|lock 0-3]", "wm density|dismiss-keyguard"
            )
    return Result()
