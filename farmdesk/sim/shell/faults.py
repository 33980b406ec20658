"""What can be wrong with a served simulator. Any field may be changed while it is being served."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Faults:
    latency_s: float = 0
    """Added to each request."""
    offline: bool = False
    """Its links are cut, and new ones are refused."""
    frozen: bool = False
    """It stays connected, and answers nothing until it thaws."""
    unauthorized: bool = False
    login_command: str = ""
    """After each connect, every other command fails until this one has run."""
    stalled_transfers: int = 0
    """So many screenshots stop half way, and hang."""
    two_displays: bool = False
    """`screencap` without a display prints a warning before the picture."""
    black_default_display: bool = False
    """A flip phone: the default display is off and black, and the apps are on another."""
    secure_window: bool = False
    size_override: tuple[int, int] | None = None
    dump_fails: bool = False
    """`uiautomator dump` prints an error and exits 0."""
    failed_dumps: int = 0
    """So many dumps find no window, as just after an app starts."""
    denies_input: bool = False
    no_helper_keyboard: bool = False
    animation_s: float = 0
    """The screen keeps changing for so long after each input."""
    no_encoder: bool = False
    largest_video: int | None = None
    """The encoder rejects a longer side than this."""
    video_alignment: int | None = None
    """The encoder rounds each side down to a multiple of this, while the server announces the size it asked for."""
    scrcpy_version: str | None = None
    """The version of any scrcpy server that is pushed; None for whichever known one the client names."""
    asleep: bool = False
    locked: bool = False
    """A swipe lock, which can be dismissed."""
    pin_locked: bool = False
    free_bytes: int = 75 * 10**9
    temperature_c: float = 29.5
    serial_number: str | None = None
    """Another phone has taken its address."""
    locale: str | None = None
    """The language that it reports. Its screens stay as they are."""

    watchers: list[Callable[[], None]] = field(default_factory=list, init=False, repr=False, compare=False)
    """Told of the faults that act by themselves, where the others wait for a request."""

    def __setattr__(self, name: str, value: object) -> None:
        changed = getattr(self, name, value) != value
        object.__setattr__(self, name, value)
        if changed and name in ("offline", "unauthorized"):
            for watcher in tuple(self.watchers):
                watcher()
