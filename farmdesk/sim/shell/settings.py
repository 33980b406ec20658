"""`settings` and `svc`, over the same values that the Settings app shows."""

import hashlib
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from farmdesk.sim import Simulator
from farmdesk.sim.paths import with_value
from farmdesk.sim.shell.command import Call, Failure, Result, printed, usage
from farmdesk.sim.shell.handset import handset_of
from farmdesk.sim.world import world

NAMESPACES = ("system", "secure", "global")
KEYBOARD_KEY = "secure/default_input_method"
ADB_KEYBOARD = "com.android.adbkeyboard/.AdbIME"
STOCK_KEYBOARD = "com.android.inputmethod.latin/.LatinIME"


class Linked(NamedTuple):
    """One of Android's keys that stands for one of the simulator's settings."""

    name: str
    to_android: Callable[[Any], str]
    from_android: Callable[[str], Any]


def _switch(name: str, on: int = 1, off: int = 0) -> Linked:
    return Linked(name, lambda value: str(on if value else off), lambda text: int(text) not in (0, off))


def _milliseconds(duration: str) -> str:
    """From words like "2 minutes", in English or Chinese. Any other wording never times out."""
    match = re.fullmatch(r"(\d+) ?(second|minute|秒|分钟)s?", duration)
    return str(int(match[1]) * (1000 if match[2] in ("second", "秒") else 60_000) if match else 2**31 - 1)


def _nearest_timeout(text: str, language: str = "en") -> str:
    choices: list[str] = world(language)["screen_timeouts"]
    return min(choices, key=lambda choice: abs(int(_milliseconds(choice)) - int(text)))


_LINKED = {
    "global/airplane_mode_on": _switch("airplane_mode"),
    "global/auto_time": _switch("automatic_time"),
    "global/bluetooth_on": _switch("bluetooth"),
    "global/device_name": Linked("device_name", str, str),
    "global/low_power": _switch("battery_saver"),
    "global/mobile_data": _switch("mobile_data"),
    "global/wifi_on": _switch("wifi"),
    "global/wifi_scan_always_enabled": _switch("wifi_scanning"),
    "global/zen_mode": _switch("do_not_disturb"),
    "secure/location_mode": _switch("location", on=3),
    "secure/night_display_activated": _switch("night_light"),
    "secure/odi_captions_enabled": _switch("live_caption"),
    "secure/ui_night_mode": _switch("dark_theme", on=2, off=1),
    "system/accelerometer_rotation": _switch("auto_rotate"),
    "system/master_mono": _switch("mono_audio"),
    "system/screen_brightness": Linked(
        "brightness",
        lambda percent: str(round(percent * 255 / 100)),
        lambda text: round(min(max(int(text), 0), 255) * 100 / 255),
    ),
    "system/screen_brightness_mode": _switch("adaptive_brightness"),
    "system/screen_off_timeout": Linked("screen_timeout", _milliseconds, _nearest_timeout),
    "system/sound_effects_enabled": _switch("touch_sounds"),
    "system/status_bar_show_battery_percent": _switch("battery_percentage"),
    "system/vibrate_when_ringing": _switch("vibrate_for_calls"),
}
_RADIOS = {"wifi": "wifi", "data": "mobile_data", "bluetooth": "bluetooth", "nfc": "nfc"}


def settings(call: Call) -> Result:
    match call.args[2:] if call.args[:1] == ["--user"] else call.args:
        case ["get", namespace, key]:
            return printed(read_setting(call.sim, _key(namespace, key)))
        case ["put", namespace, key, value]:
            write_setting(call.sim, _key(namespace, key), value)
            return Result()
        case ["delete", namespace, key]:
            return printed(f"Deleted {delete_setting(call.sim, _key(namespace, key)):d} rows")
        case ["list", namespace]:
            prefix = _key(namespace, "")
            known = {*_LINKED, *_defaults(call.sim), *_stored(call.sim)}
            keys = sorted(key for key in known if key.startswith(prefix))
            return printed(*(f"{key.removeprefix(prefix)}={read_setting(call.sim, key)}" for key in keys))
    raise usage("settings get|delete NAMESPACE KEY", "settings put NAMESPACE KEY VALUE", "settings list NAMESPACE")


def svc(call: Call) -> Result:
    match call.args:
        case [radio, "enable" | "disable" as change] if radio in _RADIOS:
            call.sim.patch({f"os.settings.{_RADIOS[radio]}": change == "enable"})
        case ["power", "stayon", "true" | "false" as stay]:
            write_setting(call.sim, "global/stay_on_while_plugged_in", "15" if stay == "true" else "0")
        case _:
            raise usage(f"svc {'|'.join(_RADIOS)} enable|disable", "svc power stayon true|false")
    return Result()


def read_setting(sim: Simulator, key: str) -> str:
    """By `namespace/key`."""
    stored = _stored(sim)
    if (linked := _linked(sim, key)) and (key not in stored or linked.from_android(stored[key]) != stored[linked.name]):
        return linked.to_android(stored[linked.name])
    return str(stored[key]) if key in stored else _defaults(sim).get(key, "null")


def write_setting(sim: Simulator, key: str, text: str) -> None:
    changes = {key: text}
    if linked := _linked(sim, key):
        try:
            changes[linked.name] = value = linked.from_android(text)
        except ValueError:
            raise Failure(f"Invalid value for {key.partition('/')[2]}: {text} is not a whole number", 255) from None
        # The text is kept too only where the setting is coarser, as brightness is, so that it reads back as put.
        if linked.to_android(value) == text:
            del changes[key]
    delete_setting(sim, key)
    _store(sim, _stored(sim) | changes)


def delete_setting(sim: Simulator, key: str) -> bool:
    """Returns whether it was there."""
    before = _stored(sim)
    _store(sim, {name: value for name, value in before.items() if name != key})
    return key in before


def _linked(sim: Simulator, key: str) -> Linked | None:
    linked = _LINKED.get(key)
    if linked and linked.from_android is _nearest_timeout:
        return linked._replace(from_android=partial(_nearest_timeout, language=sim.snapshot()["os"]["data_language"]))
    return linked


def _defaults(sim: Simulator) -> dict[str, str]:
    handset = handset_of(sim)
    return {
        KEYBOARD_KEY: STOCK_KEYBOARD if handset.faults.no_helper_keyboard else ADB_KEYBOARD,
        "global/adb_enabled": "1",
        "global/boot_count": str(handset.boots),
        "secure/android_id": hashlib.sha256(handset.serial.encode()).hexdigest()[:16],
        "system/user_rotation": "0",
    }


def _key(namespace: str, key: str) -> str:
    if namespace.lower() not in NAMESPACES:
        raise Failure(f"Invalid namespace '{namespace}'", 255)
    return f"{namespace.lower()}/{key}"


def _stored(sim: Simulator) -> dict[str, Any]:
    values: dict[str, Any] = sim.snapshot()["os"]["settings"]
    return values


def _store(sim: Simulator, values: dict[str, Any]) -> None:
    sim.restore(with_value(sim.snapshot(), ("os", "settings"), values))
