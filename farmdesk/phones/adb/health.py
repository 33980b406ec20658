"""How a phone is doing, and whether it is fit for an episode."""

import asyncio
import re
import time
from dataclasses import dataclass

from farmdesk.errors import PhoneFault
from farmdesk.phones.adb.inputs import inject, key_command
from farmdesk.phones.adb.link import RawOutput, run

LEAST_FREE_BYTES = 200 * 10**6
"""Near this, Android refuses installs and apps fail to save."""
UNLOCK_S = 3.0

# Each of these prints exactly one line.
_WHO = "getprop sys.boot_completed; getprop ro.serialno; getprop ro.product.model; settings get secure android_id"
_SCREEN = (
    "dumpsys power | grep mWakefulness=; dumpsys window | grep -E 'mIsShowing=|isKeyguardShowing=|mDreamingLockscreen='"
)
_ASLEEP = re.compile(r"mWakefulness=(Asleep|Dozing|Dreaming)")
_LOCKED = re.compile(r"(mIsShowing|isKeyguardShowing|mDreamingLockscreen)=true")
_FREE_KB = re.compile(r"\d+ +\d+ +(\d+) +\d+% +/")


class NotServing(PhoneFault):
    """The phone answers but will not say who it is: it is starting, or wants its after-connect command."""


@dataclass(frozen=True, slots=True)
class Vitals:
    identity: str
    model: str
    latency_ms: float
    battery: int | None
    """In percent. A cloud phone may have none."""
    temperature_c: float | None


@dataclass(frozen=True, slots=True)
class Condition:
    identity: str
    asleep: bool
    locked: bool
    free_bytes: int | None


async def read_vitals(serial: str) -> Vitals:
    started = time.monotonic()
    output = await run(serial, f"{_WHO}; dumpsys battery")
    latency_ms = (time.monotonic() - started) * 1000
    identity, model = _who(serial, output)
    numbers = re.findall(r"^ *(level|scale|temperature): (-?\d+)", output.text, re.MULTILINE)
    battery = {} if "present: false" in output.text else {name: int(value) for name, value in reversed(numbers)}
    level = round(100 * battery["level"] / (battery.get("scale") or 100)) if "level" in battery else None
    return Vitals(identity, model, latency_ms, level, battery["temperature"] / 10 if "temperature" in battery else None)


async def read_condition(serial: str) -> Condition:
    output = await run(serial, f"{_WHO}; {_SCREEN}; df -k /data")
    free = _FREE_KB.search(output.text)
    return Condition(
        identity=_who(serial, output)[0],
        asleep=bool(_ASLEEP.search(output.text)),
        locked=bool(_LOCKED.search(output.text)),
        free_bytes=int(free[1]) * 1024 if free else None,
    )


def check_room(serial: str, condition: Condition) -> None:
    if condition.free_bytes is not None and condition.free_bytes < LEAST_FREE_BYTES:
        raise PhoneFault(
            f"{serial} has only {condition.free_bytes // 10**6} MB of storage free; "
            f"delete apps or files until it has {LEAST_FREE_BYTES // 10**6} MB"
        )


async def wake_and_unlock(serial: str, condition: Condition) -> None:
    give_up = time.monotonic() + UNLOCK_S
    while condition.asleep or condition.locked:
        # Unlike POWER and a swipe, both do nothing when there is nothing to do.
        if condition.asleep:
            await inject(serial, key_command(0, "WAKEUP"))
        await run(serial, "wm dismiss-keyguard")
        await asyncio.sleep(0.2)
        condition = await read_condition(serial)
        if time.monotonic() > give_up:
            break
    if condition.asleep:
        raise PhoneFault(f"{serial} does not wake; press its power button, or restart it")
    if condition.locked:
        raise PhoneFault(
            f"{serial} is locked with a PIN, pattern or password; unlock it, and set its screen lock to None or Swipe"
        )


def _who(serial: str, output: RawOutput) -> tuple[str, str]:
    booted, serial_number, model, android_id, *_ = *map(str.strip, output.text.split("\n")), "", "", ""
    if booted != "1":
        raise NotServing(
            f"{serial} answers but runs no commands yet; wait until it has started, or check its after-connect command"
        )
    # Container images often have no serial number.
    return android_id if serial_number in ("", "unknown") else serial_number, model
