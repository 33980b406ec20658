"""The `Phone` protocol over plain adb. A served simulator is seen and driven exactly as Android is."""

import asyncio
from dataclasses import replace

from farmdesk.actions import Action
from farmdesk.errors import PhoneFault
from farmdesk.phones.adb.apps import open_app
from farmdesk.phones.adb.display import Display, read_display, take_screenshot
from farmdesk.phones.adb.hierarchy import read_screen
from farmdesk.phones.adb.keyboard import typing_commands
from farmdesk.phones.adb.link import deadline, run
from farmdesk.phones.adb.state import ServedState
from farmdesk.phones.protocol import ShellOutput, StateAccess
from farmdesk.screen import Captured, Screen

_KEYS = {"back": "KEYCODE_BACK", "home": "KEYCODE_HOME", "recent": "KEYCODE_APP_SWITCH", "enter": "KEYCODE_ENTER"}
_GESTURES = {
    "tap": "input tap {start}",
    "double_tap": "input tap {start} && input tap {start}",
    "long_press": "input swipe {start} {start} 1000",
    "swipe": "input swipe {start} {end} 300",
    "drag": "input draganddrop {start} {end} 1000",
}


class AdbPhone:
    """Holds no connection between calls, so it works again as soon as the adb server has the phone back."""

    kind = "adb"

    def __init__(self, serial: str, *, attach_state: bool = False) -> None:
        self.id = serial
        self.state: StateAccess | None = ServedState(serial) if attach_state else None
        # Android kills a second `uiautomator` that starts while one is running.
        self._dumping = asyncio.Lock()

    async def observe(self, *, elements: bool = True, pixels: bool = False) -> Screen:
        screen = Screen()
        async with deadline(self.id, "reading the screen"):
            # Elements first: a dump waits for the screen to stand still, and the picture should show that screen.
            if elements:
                async with self._dumping:
                    screen = await read_screen(self.id)
            if pixels:
                screen = replace(screen, picture=Captured(await take_screenshot(self.id)))
        return screen

    async def act(self, action: Action) -> None:
        if action.type == "wait":
            await asyncio.sleep(action.seconds)
            return
        async with deadline(self.id, f"doing {action.type}"):
            if action.type in _GESTURES:
                await self._inject(_gesture(action, await read_display(self.id)))
            elif action.type in _KEYS:
                await self._inject(f"input keyevent {_KEYS[action.type]}")
            elif action.type == "type":
                for command in await typing_commands(self.id, action.text):
                    await self._inject(command)
            elif action.type == "open_app":
                await open_app(self.id, action.app)

    async def shell(self, command: str, *, timeout_s: float = 20) -> ShellOutput:
        if not command:
            # adb would open an interactive shell.
            return ShellOutput(0, "")
        async with deadline(self.id, "running a shell command", timeout_s):
            output = await run(self.id, command)
        return ShellOutput(output.status, output.text, output.stderr.decode(errors="replace"))

    async def close(self) -> None:
        """The phone stays connected to the adb server, which others share."""

    async def _inject(self, command: str) -> None:
        output = await run(self.id, command)
        if b"INJECT_EVENTS" in output.stdout + output.stderr:
            raise PhoneFault(
                f'{self.id} denies input from adb; turn on "USB debugging (Security settings)" in its developer options'
            )
        if output.status:
            raise PhoneFault(f"{self.id} did not take the input ({output.complaint}); try again, then restart it")


def _gesture(action: Action, display: Display) -> str:
    (x, y), (x2, y2) = display.to_pixels(action.x, action.y), display.to_pixels(action.x2, action.y2)
    return _GESTURES[action.type].format(start=f"{x} {y}", end=f"{x2} {y2}")
