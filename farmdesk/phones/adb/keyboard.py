"""Typing text exactly."""

import base64
import re
import shlex

from farmdesk.errors import ActionRefused, PhoneFault
from farmdesk.phones.adb.inputs import inject, input_on, key_command
from farmdesk.phones.adb.link import run

HELPER_KEYBOARD = "com.android.adbkeyboard/.AdbIME"
TEXT_KEYS = {"\b": "DEL", "\n": "ENTER"}
OUTSIDE_KEY_MAP = re.compile(r"[^ -~\x08\n]")

# Short runs fit both scrcpy's text message and the 4 kB command that every adb version carries.
_RUNS = re.compile(r"[\x08\n]{1,100}|[^\x08\n]{1,300}")
_CONTROL = re.compile(r"[\x00-\x07\x0b-\x1f\x7f\ud800-\udfff]")


def split_text(serial: str, text: str) -> list[str]:
    """Runs of `TEXT_KEYS` and runs of characters. Refuses before anything is typed, so nothing is typed in part."""
    if control := _CONTROL.search(text):
        raise ActionRefused(f"{serial} has no key for the control character {control[0]!r}; leave it out")
    return _RUNS.findall(text)


async def type_by_shell(serial: str, text: str, display_id: int) -> None:
    parts = split_text(serial, text)
    if (special := OUTSIDE_KEY_MAP.search(text)) and not await _has_helper(serial):
        raise PhoneFault(
            f"{serial} cannot type {special[0]!r}, as adb alone types only plain ASCII; get the scrcpy server, or "
            f"install ADBKeyBoard on it and run `adb shell 'ime enable {HELPER_KEYBOARD}; ime set {HELPER_KEYBOARD}'`"
        )
    for part in parts:
        if part[0] in TEXT_KEYS:
            await inject(serial, key_command(display_id, *(TEXT_KEYS[key] for key in part)))
        elif special:
            await inject(serial, f"am broadcast -a ADB_INPUT_B64 --es msg {base64.b64encode(part.encode()).decode()}")
        else:
            # `input text` turns %s into a space and has no escape for it, so the two go in separate calls.
            for piece in re.split(r"(?<=%)(?=s)", part):
                await inject(serial, f"{input_on(display_id)} text {shlex.quote(piece)}")


async def _has_helper(serial: str) -> bool:
    return (await run(serial, "settings get secure default_input_method")).text.strip() == HELPER_KEYBOARD
