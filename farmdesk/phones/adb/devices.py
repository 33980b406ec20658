"""The adb server's list of phones: reading it, and adding and removing those on the network."""

import asyncio
import re
from collections.abc import AsyncGenerator, Iterator
from contextlib import AsyncExitStack, suppress
from random import Random

from farmdesk.errors import BadInput, PhoneFault
from farmdesk.phones.adb.faults import Unauthorized
from farmdesk.phones.adb.link import LINK_LOST, answers, deadline
from farmdesk.phones.adb.server import Refusal, open_connection, query, server_port

SERVER_TIMEOUT_S = 12
GREETING_TIMEOUT_S = 5.0
DISCONNECT_TIMEOUT_S = 3
RESUBSCRIBE_DELAY_S = 0.2
FIRST_DELAY_S = 0.25
LONGEST_DELAY_S = 3

_ADDRESS = re.compile(r"(\w[\w.-]{0,252}|\[[0-9A-Fa-f:.]+(?:%\w+)?\]):(\d{1,5})", re.ASCII)
_UNAUTHORIZED = ("unauthorized", "authorizing")


async def list_devices() -> dict[str, str]:
    """Each serial with its state, such as device, offline or unauthorized. A frozen phone is still a device."""
    async with deadline(_server_name(), "listing phones", SERVER_TIMEOUT_S):
        return await _states()


async def serials_of(device: str) -> list[str]:
    """The phones that greeted the server with this `ro.product.device`. None of them is asked."""
    async with deadline(_server_name(), "listing phones", SERVER_TIMEOUT_S):
        rows = map(str.split, (await query("host:devices-l")).splitlines())
        return [row[0] for row in rows if f"device:{device}" in row]


async def track_devices() -> AsyncGenerator[dict[str, str]]:
    """The list now, and after each change. It follows a server that restarts, and raises when none can start."""
    while True:
        async with AsyncExitStack() as stack:
            async with deadline(_server_name(), "tracking phones", SERVER_TIMEOUT_S):
                connection = await stack.enter_async_context(open_connection())
            with suppress(*LINK_LOST):
                await connection.request("host:track-devices")
                while True:
                    yield _parse_states(await connection.read_text())
        yield {}
        await asyncio.sleep(RESUBSCRIBE_DELAY_S)


def backoff_delays(rng: Random) -> Iterator[float]:
    """Seconds to wait before each further attempt. The jitter spreads out phones that dropped together."""
    longest = FIRST_DELAY_S
    while True:
        yield rng.uniform(longest / 2, longest)
        longest = min(2 * longest, LONGEST_DELAY_S)


async def connect(address: str) -> str:
    """Returns the serial of a phone that has just answered. After a failure, the server does not list it."""
    serial = _serial_of(address)
    try:
        async with deadline(serial, "connecting"):
            await reach(serial)
    except PhoneFault:
        with suppress(PhoneFault):
            await disconnect(serial)
        raise
    return serial


async def reach(serial: str) -> None:
    """Returns once the phone answers. One on the network that does not is connected afresh."""
    state = (await _states()).get(serial)
    if state == "device" and await answers(serial):
        return
    if _ADDRESS.fullmatch(serial):
        if state:
            # The server would say "already connected", and retry only at its own slow pace.
            await _forget(serial)
        await _connect(serial)
    elif state in _UNAUTHORIZED:
        raise Unauthorized(serial)
    else:
        cause = "does not answer" if state == "device" else f"is {state or 'not attached'}"
        raise PhoneFault(f"{serial} {cause}; check its cable, and that it is running with USB debugging on")


async def disconnect(serial: str) -> None:
    """Does nothing for a phone that is not connected over the network."""
    # Given an empty serial, adb would disconnect every phone.
    if _ADDRESS.fullmatch(serial):
        async with deadline(serial, "disconnecting", DISCONNECT_TIMEOUT_S):
            await _forget(serial)


async def pair(address: str, code: str) -> None:
    """Pair for wireless debugging, with what "Pair device with pairing code" shows."""
    address, code = _serial_of(address), "".join(code.split())
    if not re.fullmatch(r"[0-9]{6}", code):
        raise BadInput('A pairing code is six digits; read it under "Pair device with pairing code" on the phone')
    async with deadline(address, "pairing"):
        try:
            reply = await query(f"host:pair:{code}:{address}")
        except Refusal as refusal:
            reply = str(refusal).replace("unknown host service", "this adb is too old")
    if not reply.startswith("Successfully paired"):
        raise PhoneFault(
            f"{address} did not pair ({reply.removeprefix('Failed: ').strip('. ')}); "
            "keep the pairing dialog open, use the port and code that it shows, and use adb 30 or later"
        )


def _serial_of(address: str) -> str:
    match = _ADDRESS.fullmatch(address.strip())
    if not match or not 0 < int(match[2]) < 65536:
        raise BadInput(f"{address!r} is not a phone's address; write HOST:PORT, like 192.168.1.20:5555")
    return f"{match[1]}:{int(match[2])}"


async def _connect(serial: str) -> None:
    # Failures come as ordinary replies, whose wording differs between versions, so the state decides.
    reply = ""
    # adb waits 10 s for a greeting, even from a gateway that has hung up because its phone is down.
    with suppress(TimeoutError):
        async with asyncio.timeout(GREETING_TIMEOUT_S):
            reply = await query(f"host:connect:{serial}")
    state = (await _states()).get(serial)
    if state in _UNAUTHORIZED:
        raise Unauthorized(serial)
    if state != "device":
        _, has_reason, reason = reply.rpartition(": ")
        cause = f"cannot be reached ({reason})" if has_reason else "does not answer as an ADB device"
        raise PhoneFault(f"{serial} {cause}; check the address, and that the phone has debugging over the network on")
    if not await answers(serial):
        raise PhoneFault(f"{serial} connects but runs no command; restart it, and check that it has Android 9 or later")


async def _forget(serial: str) -> None:
    with suppress(Refusal):
        await query(f"host:disconnect:{serial}")
    # The entry outlives the reply by a moment, in which the server would refuse to connect it afresh.
    # An entry that stays has been made anew by another process.
    with suppress(TimeoutError):
        async with asyncio.timeout(1):
            while serial in await _states():
                await asyncio.sleep(0.01)


def _server_name() -> str:
    return f"The adb server on port {server_port()}"


async def _states() -> dict[str, str]:
    return _parse_states(await query("host:devices"))


def _parse_states(listing: str) -> dict[str, str]:
    return {serial: state for serial, _, state in (line.partition("\t") for line in listing.splitlines())}
