"""`getprop`. The values are those of an Android 14 phone, whose formats the other commands follow."""

import time

from farmdesk.sim.shell.command import Call, Result, printed
from farmdesk.sim.world import world

PROPERTIES = {
    "persist.sys.timezone": "UTC",
    "ro.build.type": "user",
    "ro.build.version.release": "14",
    "ro.build.version.sdk": "34",
    "ro.product.brand": "FarmDesk",
    "ro.product.cpu.abi": "arm64-v8a",
    "ro.product.device": "farmdesk_sim",
    "ro.product.locale": "en-US",
    "ro.product.manufacturer": "FarmDesk",
    "ro.product.model": world()["model"],
    "ro.product.name": "farmdesk_sim",
}
_LOCALES = {"en": "en-US", "zh": "zh-CN"}


def getprop(call: Call) -> Result:
    properties = PROPERTIES | dict.fromkeys(("ro.serialno", "ro.boot.serialno"), call.handset.serial)
    system = call.sim.snapshot()["os"]
    made_for, chosen = _LOCALES[system["data_language"]], _LOCALES[system["settings"]["language"]]
    properties["ro.product.locale"] = made_for
    # Android sets this one only once the language has been changed.
    if locale := call.handset.faults.locale or (chosen != made_for and chosen):
        properties["persist.sys.locale"] = locale
    if time.monotonic() >= call.handset.booted_at:
        properties |= dict.fromkeys(("sys.boot_completed", "dev.bootcomplete"), "1")
    if not call.args:
        return printed(*(f"[{name}]: [{value}]" for name, value in sorted(properties.items())))
    name, *default = call.args
    return printed(properties.get(name, default[0] if default else ""))
