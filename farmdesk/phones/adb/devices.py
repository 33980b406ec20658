"""The adb server's list of phones: reading it, and adding and removing those on the network."""

import asyncio
import re
from contextlib import suppress

from farmdesk.errors import BadInput, PhoneFault
from farmdesk.phones.adb.link import ALLOW_DEBUGGING, deadline, run
from farmdesk.phones.adb.server import Refusal, query, server_port

PROBE_TIMEOUT_S = 4
SERVER_TIMEOUT_S = 12
DISCONNECT_TIMEOUT_S = 3

_ADDRESS = re.compile(r"(\w[\w.-]{0,252}|\[[0-9A-Fa-f:.]+(?:%\w+)?\]):(\d{1,5})", re.ASCII)


async def list_devices() -> dict[str, str]:
    """Each serial with its state, such as device, offline or unauthorized. A frozen phone is still a device."""
    async with deadline(f"The adb server on port {server_port()}", "listing phones", SERVER_TIMEOUT_S):
        return await _states()


async def connect(address: str) -> str:
    """Returns the serial of a phone that has just answered. After a failure, the server does not list it."""
    match = _ADDRESS.fullmatch(address.strip())
    if not match or not 0 < int(match[2]) < 65536:
        raise BadInput(f"{address!r} is not a phone's address; write HOST:PORT, like 192.168.1.20:5555")
    serial = f"{match[1]}:{int(match[2])}"
    try:
        async with deadline(serial, "connecting"):
            if serial in await _states():
                if await _answers(serial):
                    return serial
                # The server would say "already connected", and retry only at its own slow pace.
                await _forget(serial)
            await _connect(serial)
    except PhoneFault:
        with suppress(PhoneFault):
            await disconnect(serial)
        raise
    return serial


async def disconnect(serial: str) -> None:
    """Does nothing for a phone that is not connected over the network."""
    # Given an empty serial, adb would disconnect every phone.
    if _ADDRESS.fullmatch(serial):
        async with deadline(serial, "disconnecting", DISCONNECT_TIMEOUT_S):
            await _forget(serial)


async def _connect(serial: str) -> None:
    # Failures come as ordinary replies, whose wording differs between versions, so the state decides.
    reply = await query(f"host:connect:{serial}")
    state = (await _states()).get(serial)
    if state in ("unauthorized", "authorizing"):
        raise PhoneFault(f"{serial}: this computer is unauthorized; {ALLOW_DEBUGGING}")
    if state != "device":
        _, has_reason, reason = reply.rpartition(": ")
        cause = f"cannot be reached ({reason})" if has_reason else "does not answer as an ADB device"
        raise PhoneFault(f"{serial} {cause}; check the address, and that the phone has debugging over the network on")
    if not await _answers(serial):
        raise PhoneFault(f"{serial} connects but runs no command; restart it, and check that it has Android 9 or later")


async def _answers(serial: str) -> bool:
    try:
        async with asyncio.timeout(PROBE_TIMEOUT_S):
            return (await run(serial, "echo")).status == 0
    except (OSError, asyncio.IncompleteReadError, Refusal):
        return False


async def _forget(serial: str) -> None:
    with suppress(Refusal):
        await query(f"host:disconnect:{serial}")
    # The entry outlives the reply by a moment, in which the server would refuse to connect it afresh.
    while serial in await _states():
        await asyncio.sleep(0.01)


async def _states() -> dict[str, str]:
    rows = (line.partition("\t") for line in (await query("host:devices")).splitlines())
    return {serial: state for serial, _, state in rows}
