"""The `Phone` protocol over adb. A served simulator is seen and driven exactly as Android is."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from farmdesk.actions import Action
from farmdesk.errors import ActionRefused, FarmDeskError, PhoneFault

# As a module, since that package in turn stands on this one's link.
from farmdesk.phones import scrcpy as scrcpy_client
from farmdesk.phones.adb import health
from farmdesk.phones.adb.apps import launch, list_launchable, match_app, stop
from farmdesk.phones.adb.capture import take_screenshot
from farmdesk.phones.adb.devices import reach
from farmdesk.phones.adb.display import read_display
from farmdesk.phones.adb.faults import Replaced
from farmdesk.phones.adb.hierarchy import read_screen
from farmdesk.phones.adb.inputs import ACTION_KEYS, GESTURES, gesture_command, inject, key_command
from farmdesk.phones.adb.keyboard import OUTSIDE_KEY_MAP, split_text, type_by_shell
from farmdesk.phones.adb.link import deadline, run, watched
from farmdesk.phones.adb.state import ServedState
from farmdesk.phones.adb.vigil import Vigil
from farmdesk.phones.protocol import ShellOutput, StateAccess
from farmdesk.screen import Screen

PROBE_TIMEOUT_S = 3.0
RECOVER_TIMEOUT_S = 8.0
LABELS_TIMEOUT_S = 12.0
OBSERVE_TIMEOUT_S = 28.0
"""`uiautomator dump` alone may wait 10 s for the screen to stand still, and then take as long again."""
SETTLE_S = 2.5
"""For so long after an action, a screenshot waits for the screen to stand still."""


class AdbPhone:
    """Holds no connection between calls, so it works again as soon as the adb server has the phone back."""

    kind = "adb"

    def __init__(
        self,
        serial: str,
        *,
        attach_state: bool = False,
        identity: str | None = None,
        display_id: int | None = None,
        on_connect: Callable[[], str] | None = None,
        scrcpy: "scrcpy_client.ServerFile | None" = None,
    ) -> None:
        """`on_connect` gives the command to run after each connect. It may hold a secret, so it is never shown."""
        self.id = serial
        self.state: StateAccess | None = ServedState(serial) if attach_state else None
        self.identity = identity
        self.display_id = display_id
        self.scrcpy = scrcpy
        self._on_connect = on_connect
        self._labels: dict[str, str] = {}
        self._settle_until = 0.0
        self._boot: health.Boot | None = None
        self._vigil = Vigil(serial)
        # Android kills a second `uiautomator` that starts while one is running.
        self._dumping = asyncio.Lock()

    def take_settings(self, other: "AdbPhone") -> None:
        self.identity, self.display_id = other.identity or self.identity, other.display_id
        self._on_connect = other._on_connect

    async def probe(self) -> health.Vitals:
        """Reports whichever phone answers. Only an episode insists on the known one."""
        async with deadline(self.id, "a health check", PROBE_TIMEOUT_S):
            vitals = await health.read_vitals(self.id)
        self.identity = self.identity or vitals.identity
        return vitals

    async def recover(self) -> None:
        """One attempt to make the phone answer."""
        async with deadline(self.id, "reconnecting", RECOVER_TIMEOUT_S):
            await reach(self.id)
            # Always, as nothing tells whether adb has reconnected by itself.
            status = await self._run_on_connect()
            try:
                await health.read_vitals(self.id)
            except health.NotServing:
                if not status:
                    raise
                raise PhoneFault(
                    f"{self.id}: its after-connect command failed with exit status {status}; "
                    "check the command and its secret"
                ) from None

    async def make_ready(self) -> None:
        async with watched(self.id, "getting ready"):
            try:
                condition = await health.read_condition(self.id)
            except health.NotServing:
                await self.recover()
                condition = await health.read_condition(self.id)
            self._require_known(condition)
            health.check_room(self.id, condition)
            await health.wake_and_unlock(self.id, condition)
        if condition.asleep or condition.locked:
            self._expect_motion()
        self._boot = condition.boot
        self._vigil.begin()

    async def confirm_unbroken(self) -> None:
        async with watched(self.id, "a health check"):
            condition = await health.read_condition(self.id)
        self._require_known(condition)
        health.check_unbroken(self.id, self._boot, condition)

    async def observe(self, *, elements: bool = True, pixels: bool = False) -> Screen:
        screen = Screen()
        async with watched(self.id, "reading the screen", OBSERVE_TIMEOUT_S):
            # Elements first: a dump waits for the screen to stand still, and the picture should show that screen.
            if elements:
                async with self._dumping:
                    screen = await read_screen(self.id, self.display_id)
            if pixels:
                display = await read_display(self.id, self.display_id)
                picture, protected = await take_screenshot(self.id, display, self._settle_until)
                screen = replace(screen, picture=picture, protected=protected)
        return screen

    async def act(self, action: Action) -> None:
        if action.type == "wait":
            await asyncio.sleep(action.seconds)
        if action.type not in (*GESTURES, *ACTION_KEYS, "type", "open_app"):
            return
        async with watched(self.id, f"doing {action.type}"):
            display = await read_display(self.id, self.display_id)
            if action.type in GESTURES:
                await inject(self.id, gesture_command(action, display))
            elif action.type in ACTION_KEYS:
                await inject(self.id, key_command(display.id, ACTION_KEYS[action.type]))
            elif action.type == "type":
                await self._type(action.text, display.id)
            else:
                await self._open_app(action.app, display.id)
        if action.type in (*GESTURES, *ACTION_KEYS):
            self._vigil.note_input()
        self._expect_motion()

    async def stop_apps(self, names: Sequence[str]) -> None:
        if names:
            async with watched(self.id, "stopping apps"):
                packages, _ = await self._find_apps(names, await list_launchable(self.id))
                await stop(self.id, packages)
            self._expect_motion()

    async def shell(self, command: str, *, timeout_s: float = 20) -> ShellOutput:
        if not command:
            # adb would open an interactive shell.
            return ShellOutput(0, "")
        async with watched(self.id, "running a shell command", timeout_s):
            output = await run(self.id, command)
        if output.status and self._on_connect:
            # A phone that adb reconnected unnoticed refuses every command, which must not pass for a check's result.
            await self.probe()
        return ShellOutput(output.status, output.text, output.stderr.decode(errors="replace"))

    async def close(self) -> None:
        """Lets its screen time out again. The phone stays connected to the adb server, which others share."""
        await self._vigil.end()

    def _require_known(self, condition: health.Condition) -> None:
        self.identity = self.identity or condition.boot.identity
        if condition.boot.identity != self.identity:
            raise Replaced(self.id, self.identity, condition.boot.identity)

    def _expect_motion(self) -> None:
        self._settle_until = time.monotonic() + SETTLE_S

    async def _run_on_connect(self) -> int:
        """Its output may repeat the secret, so only the exit status is kept."""
        try:
            # In a thread, as a keyring can block.
            command = await asyncio.to_thread(self._on_connect) if self._on_connect else ""
        except FarmDeskError as error:
            # A secret that is missing or locked away costs a run this one phone.
            raise PhoneFault(f"{self.id}: {str(error).removeprefix(f'{self.id}: ')}") from None
        return (await run(self.id, command)).status if command else 0

    async def _type(self, text: str, display_id: int) -> None:
        # Keys reach fields that refuse a paste, and leave the clipboard alone.
        if not self.scrcpy or not OUTSIDE_KEY_MAP.search(text):
            await type_by_shell(self.id, text, display_id)
            return
        split_text(self.id, text)
        async with scrcpy_client.open_control(self.id, self.scrcpy, display_id) as control:
            await control.type_text(text)

    async def _open_app(self, name: str, display_id: int) -> None:
        components = await list_launchable(self.id)
        packages, unread = await self._find_apps([name], components)
        if not packages:
            # With the labels unread, the agent may well have been right.
            raise unread or ActionRefused(
                f"{self.id} has no app {name!r}; give its package, as `pm list packages` shows it"
            )
        await launch(self.id, components[packages[0]], display_id)

    async def _find_apps(self, names: Sequence[str], components: dict[str, str]) -> tuple[list[str], PhoneFault | None]:
        """The packages that the names mean, and why the labels could not be read, if they could not."""
        unread: PhoneFault | None = None
        # Reading labels takes seconds, so they are kept until an app is installed.
        if self.scrcpy and not set(names) <= components.keys() and not components.keys() <= self._labels.keys():
            try:
                async with deadline(self.id, "reading its apps' names", LABELS_TIMEOUT_S):
                    self._labels = dict.fromkeys(components, "") | await scrcpy_client.list_apps(self.id, self.scrcpy)
            except PhoneFault as fault:
                unread = fault
        labels = {package: self._labels.get(package, "") for package in components}
        return [package for name in names if (package := match_app(name, labels))], unread
