"""A phone's screen as live video, with a finger on it."""

import asyncio
import re
from contextlib import AsyncExitStack
from typing import Literal, Self

from farmdesk.errors import PhoneFault
from farmdesk.phones.adb.display import Display, read_display
from farmdesk.phones.adb.link import LINK_LOST, watched
from farmdesk.phones.adb.tools import press_key
from farmdesk.phones.scrcpy import messages
from farmdesk.phones.scrcpy.control import KEYCODES, Control
from farmdesk.phones.scrcpy.process import Process, ServerFailed, start
from farmdesk.phones.scrcpy.server_file import ServerFile
from farmdesk.phones.scrcpy.sizing import Sizing
from farmdesk.phones.scrcpy.video import Garbled, Packet, Size, VideoStream, encoded_size

START_TIMEOUT_S = 20.0

_PHASES = {"down": messages.DOWN, "move": messages.MOVE, "up": messages.UP}
_ENCODER_ERROR = "Capture/encoding error"


class NoVideo(PhoneFault):
    """This phone cannot mirror. Screenshots will do."""


class Mirror:
    """Entering waits for the first picture. Iterating never ends but by a `PhoneFault`.

    One task must keep iterating, which is how a turn of the screen is noticed. Once cancelled, it cannot go on.
    """

    _process: Process
    _video: VideoStream
    _control: Control
    _screen: Size

    def __init__(
        self,
        serial: str,
        server: ServerFile,
        *,
        max_size: int = 0,
        max_fps: float = 0,
        bit_rate: int = 8_000_000,
        display_id: int | None = None,
    ) -> None:
        self.serial = serial
        self.size: Size = (0, 0)
        """Of the pictures."""
        self._server = server
        self._sizing = Sizing(max_size)
        self._rates = {"max_fps": max_fps, "video_bit_rate": bit_rate}
        self._display_id = display_id
        self._session = AsyncExitStack()
        self._first: Packet | None = None
        self._touch_size: Size = (0, 0)
        self._last_touch: tuple[float, float] | None = None
        self._finger_down = False

    async def __aenter__(self) -> Self:
        self._first = await self._start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stop()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Packet:
        if first := self._first:
            self._first = None
            return first
        try:
            packet = await self._video.read()
            if not packet.fresh or await self._measure(packet) or not self._sizing.coarser():
                return packet
        except (*LINK_LOST, Garbled) as error:
            await self._shrink_or_raise(error)
        return await self._start()

    @property
    def input_denied(self) -> bool:
        """Known a moment after the first input. Every later one raises `InputDenied`."""
        return self._process.input_denied

    async def touch(self, phase: Literal["down", "move", "up"], x: float, y: float) -> None:
        """The rest of a gesture is dropped once a turn of the screen has lifted its finger."""
        if phase == "down" and self._finger_down:
            self._lift_finger()
        if phase == "down" or self._finger_down:
            self._finger_down, self._last_touch = phase != "up", (x, y)
            await self._control.inject(messages.touch(_PHASES[phase], self._position(x, y)))

    async def scroll(self, x: float, y: float, right: float, down: float) -> None:
        await self._control.inject(messages.scroll(self._position(x, y), right, -down))

    async def key(self, name: str) -> None:
        """By its name without KEYCODE_."""
        if name in KEYCODES:
            await self._control.key(name)
        else:
            await press_key(self.serial, name, self._display_id)

    async def type_text(self, text: str) -> None:
        await self._control.type_text(text)

    async def get_clipboard(self) -> str:
        return await self._control.get_clipboard()

    async def set_clipboard(self, text: str) -> None:
        await self._control.set_clipboard(text)

    async def rotate(self) -> None:
        await self._control.send(messages.ROTATE)

    async def reset_video(self) -> None:
        """Ask for a fresh packet."""
        await self._control.send(messages.RESET_VIDEO)

    async def _start(self) -> Packet:
        """Try sizes until one works. Each try is smaller or coarser than the last, so this ends."""
        try:
            while True:
                await self._stop()
                async with watched(self.serial, "starting its video", START_TIMEOUT_S):
                    await self._launch()
                    try:
                        await self._video.open()
                        packet = await self._video.read()
                        as_announced = await self._measure(packet)
                    except (*LINK_LOST, Garbled) as error:
                        await self._shrink_or_raise(error)
                        continue
                # Touches go by the announced size, so if no size is kept to, only the picture's edge suffers.
                if as_announced or not (coarser := self._sizing.coarser()):
                    return packet
                self._sizing = coarser
        except BaseException as error:
            await self._stop()
            if isinstance(error, ServerFailed):
                raise NoVideo(str(error)) from None
            raise

    async def _launch(self) -> None:
        display = await read_display(self.serial, self._display_id)
        self._screen = display.width, display.height
        options = self._sizing.options(self._screen, self._server.major) | self._rates
        # The server presses POWER if its display is off, which would put a phone to sleep that has another one on.
        options["power_on"] = self._display_id is None or not display.panel
        self._process = await self._session.enter_async_context(
            start(self.serial, self._server, video=True, display_id=display.id, **options)
        )
        self._video = VideoStream(self._process.sockets[0].reader, self._server.major)
        self._control = Control(self._process)
        self._session.callback(self._control.listening.cancel)

    async def _stop(self) -> None:
        try:
            if self._finger_down:
                self._lift_finger()
                # The server ends as its video is closed, whatever it has yet to read.
                await self._control.catch_up()
        finally:
            self._last_touch = None
            await self._session.aclose()

    async def _measure(self, fresh: Packet) -> bool:
        """Follow the stream's size. Returns whether it is the one announced."""
        self.size = width, height = await asyncio.to_thread(encoded_size, fresh.data)
        announced = self._video.announced
        # Version 3 does not announce a turn.
        if (width > height) != (announced[0] > announced[1]):
            announced = announced[1], announced[0]
        if announced != self._touch_size:
            self._touch_size = announced
            # Also after an "up": sent just as the screen turned, it had the old size and was dropped.
            self._lift_finger()
        return self.size == announced

    async def _shrink_or_raise(self, error: Exception) -> None:
        if isinstance(error, Garbled):
            raise NoVideo(f"{self.serial} sends video that cannot be decoded; restart it, or use screenshots")
        failure = await self._process.failure()
        # Version 4 tries some smaller sizes by itself.
        tried = map(int, re.findall(r"Retrying with -m(\d+)", self._process.said))
        smaller = self._sizing.smaller(min([max(self._screen), *tried]))
        if not (isinstance(failure, ServerFailed) and _ENCODER_ERROR in self._process.said and smaller):
            raise failure from None
        self._sizing = smaller

    def _lift_finger(self) -> None:
        if self._last_touch:
            self._control.post(messages.touch(messages.UP, self._position(*self._last_touch)))
        self._finger_down, self._last_touch = False, None

    def _position(self, x: float, y: float) -> messages.Position:
        return messages.Position(*Display(*self._touch_size).to_pixels(x, y), *self._touch_size)
