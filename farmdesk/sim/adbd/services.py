"""What a client can open on a served simulator."""

import asyncio
from collections.abc import Callable
from functools import partial

from farmdesk.sim.adbd.link import Service, Stream
from farmdesk.sim.adbd.scrcpy import Launch, Scrcpy, app_process
from farmdesk.sim.adbd.state_channel import STATE_SERVICE, serve_state
from farmdesk.sim.adbd.sync import serve_sync
from farmdesk.sim.adbd.terminal import Terminal
from farmdesk.sim.adbd.worker import Worker
from farmdesk.sim.shell import Result, run_shell
from farmdesk.sim.shell.command import Call

_NO_PROMPT = b"A simulator has no interactive shell; give the command, as in `adb shell wm size`\n"
_NO_LOGIN = b"Permission denied: log in first\n"


class Services:
    """One a link, because a login lasts only as long as its link."""

    def __init__(self, worker: Worker, scrcpy: Scrcpy, reboot: Callable[[], None]) -> None:
        self._worker = worker
        self._scrcpy = scrcpy
        self._reboot = reboot
        self._login = ""

    def find(self, name: str) -> Service | None:
        head, _, rest = name.partition(":")
        kind, *options = head.split(",")
        if kind in ("shell", "exec"):
            return partial(self._serve_command, rest, "v2" in options)
        if name == STATE_SERVICE:
            return partial(serve_state, self._worker)
        if not self._logged_in:
            return None
        if kind == "localabstract":
            return self._scrcpy.sockets.get(rest)
        if kind == "sync":
            return partial(serve_sync, self._worker)
        return self._serve_reboot if kind == "reboot" else None

    @property
    def _logged_in(self) -> bool:
        return self._worker.handset.faults.login_command in ("", self._login)

    async def _serve_reboot(self, _: Stream) -> None:
        self._reboot()

    async def _serve_command(self, command: str, in_packets: bool, stream: Stream) -> None:
        terminal = Terminal(stream, in_packets)
        if not command:
            await terminal.write(stderr=_NO_PROMPT, status=1)
        elif command.strip() == self._worker.handset.faults.login_command:
            self._login = command.strip()
            await terminal.write(b"Logged in\n", status=0)
        elif not self._logged_in:
            await terminal.write(stderr=_NO_LOGIN, status=1)
        else:
            await self._run(command, terminal)

    async def _run(self, command: str, terminal: Terminal) -> None:
        loop, faults = asyncio.get_running_loop(), self._worker.handset.faults
        launches: list[Launch] = []

        def launch(call: Call) -> Result:
            launches.append(app_process(call))
            return Result()

        def reboot(_: Call) -> Result:
            loop.call_soon_threadsafe(self._reboot)
            return Result()

        extra = {"app_process": launch, "reboot": reboot}
        result = await self._worker.run(
            partial(run_shell, command=command, merged=not terminal.in_packets, extra=extra)
        )
        if faults.stalled_transfers and "screencap" in command:
            faults.stalled_transfers -= 1
            await terminal.write(result.stdout[: len(result.stdout) // 2])
            await asyncio.Event().wait()
        await terminal.write(result.stdout, result.stderr, None if launches else result.status)
        if launches:
            await terminal.write(status=await self._scrcpy.run(launches[0], terminal))
