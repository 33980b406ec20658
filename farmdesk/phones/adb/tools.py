"""What an operator does to a phone, beyond an agent's actions."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from farmdesk.errors import BadInput, PhoneFault
from farmdesk.phones.adb.display import Display, read_display, read_displays
from farmdesk.phones.adb.inputs import inject, key_command
from farmdesk.phones.adb.link import deadline, open_service, run, watched
from farmdesk.phones.adb.transfer import push, scratch_path

TIDY_TIMEOUT_S = 1
INSTALL_TIMEOUT_S = 600
LOG_LINES = 500

_STAMP = re.compile(r"\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}")
_CURSOR = re.compile(rf"({_STAMP.pattern})\+(\d{{1,9}})")


class LogLines(NamedTuple):
    lines: list[str]
    cursor: str


async def install_apk(serial: str, apk: Path) -> None:
    """Installs it, or updates the app and keeps its data."""
    path = scratch_path(".apk")
    try:
        async with watched(serial, "installing the app", INSTALL_TIMEOUT_S):
            await push(serial, apk, path)
            output = await run(serial, f"pm install -r -t {path}; rm -f {path}")
    except asyncio.CancelledError:
        with suppress(PhoneFault):
            async with deadline(serial, "deleting the APK", TIDY_TIMEOUT_S):
                await run(serial, f"rm -f {path}")
        raise
    if not re.search(r"^Success", output.text, re.MULTILINE):
        raise PhoneFault(f"{serial} did not install the app ({output.complaint}); check that the APK suits this phone")


async def reboot(serial: str) -> None:
    """Returns as the phone goes down."""
    async with watched(serial, "rebooting"), open_service(serial, "reboot:") as connection:
        said = (await connection.reader.read(200)).decode(errors="replace").strip()
    if "failed" in said:
        raise PhoneFault(f"{serial} did not reboot ({said}); restart it by hand, or from its provider's console")


async def logcat(serial: str, cursor: str = "") -> LogLines:
    """The latest lines or, with the cursor of an earlier call, those since."""
    # logcat can only start at a time, so the cursor also counts the lines that were already seen of that time.
    since = _CURSOR.fullmatch(cursor)
    if cursor and not since:
        raise BadInput(f"{cursor!r} is not a place in a phone's log; ask again without a cursor")
    start = f"'{since[1]}'" if since else LOG_LINES
    async with watched(serial, "reading its log"):
        output = await run(serial, f"logcat -d -v threadtime -t {start}")
    if output.status:
        raise PhoneFault(f"{serial} gave no log ({output.complaint}); turn on its logger buffers in developer options")
    lines = [line.rstrip("\r") for line in output.text.split("\n") if _STAMP.match(line)]
    if not lines:
        return LogLines([], cursor)
    seen = min(int(since[2]), _count_at(since[1], lines)) if since else 0
    last = _STAMP.findall(lines[-1])[0]
    return LogLines(lines[seen:][-10 * LOG_LINES :], f"{last}+{_count_at(last, lines)}")


async def displays(serial: str) -> list[Display]:
    async with watched(serial, "listing its displays"):
        return await read_displays(serial)


async def press_key(serial: str, key: str, display_id: int | None = None) -> None:
    """By its name without KEYCODE_."""
    async with watched(serial, "pressing a key"):
        await inject(serial, key_command((await read_display(serial, display_id)).id, key))


async def rotate(serial: str) -> None:
    """From portrait to landscape, or back. It turns auto-rotation off, which would undo it."""
    async with watched(serial, "rotating"):
        turns = 1 - (await read_display(serial, None)).quarter_turns % 2
        output = await run(
            serial, f"settings put system accelerometer_rotation 0 && settings put system user_rotation {turns}"
        )
    if output.status:
        raise PhoneFault(f"{serial} did not rotate ({output.complaint}); allow adb to change its settings")


def _count_at(stamp: str, lines: list[str]) -> int:
    return sum(line.startswith(stamp) for line in lines)
