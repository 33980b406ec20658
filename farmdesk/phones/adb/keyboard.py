"""Typing text exactly."""

import base64
import re
import shlex

from farmdesk.errors import ActionRefused, PhoneFault
from farmdesk.phones.adb.link import run

HELPER_KEYBOARD = "com.android.adbkeyboard/.AdbIME"

_KEYS = {"\b": "KEYCODE_DEL", "\n": "KEYCODE_ENTER"}
# Short runs keep each command within the 4 kB that every adb version carries.
_RUNS = re.compile(r"[\x08\n]{1,100}|[^\x08\n]{1,500}")
_CONTROL = re.compile(r"[\x00-\x07\x0b-\x1f\x7f]")
_OUTSIDE_KEY_MAP = re.compile(r"[^ -~\x08\n]")


async def typing_commands(serial: str, text: str) -> list[str]:
    """Refuses before anything is typed, so that no text is ever typed in part."""
    if control := _CONTROL.search(text):
        raise ActionRefused(f"{serial} has no key for the control character {control[0]!r}; leave it out")
    if (special := _OUTSIDE_KEY_MAP.search(text)) and not await _has_helper(serial):
        raise PhoneFault(
            f"{serial} cannot type {special[0]!r}, as adb alone types only plain ASCII; "
            f"install ADBKeyBoard on it and run `adb shell 'ime enable {HELPER_KEYBOARD}; ime set {HELPER_KEYBOARD}'`"
        )
    commands = []
    for part in _RUNS.findall(text):
        if part[0] in _KEYS:
            commands.append(f"input keyevent {' '.join(_KEYS[key] for key in part)}")
        elif special:
            commands.append(f"am broadcast -a ADB_INPUT_B64 --es msg {base64.b64encode(part.encode()).decode()}")
        else:
            # `input text` turns %s into a space and has no escape for it, so the two go in separate calls.
            commands += [f"input text {shlex.quote(piece)}" for piece in re.split(r"(?<=%)(?=s)", part)]
    return commands


async def _has_helper(serial: str) -> bool:
    return (await run(serial, "settings get secure default_input_method")).text.strip() == HELPER_KEYBOARD
