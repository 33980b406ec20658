"""What a phone shows: its elements and its picture."""

import io
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from PIL import Image

ROLES = ("text", "button", "item", "tab", "field", "switch", "checkbox", "radio", "slider", "list", "image")


class Element(NamedTuple):
    """One entry of the accessibility list. As on Android, the status bar and the keyboard's keys are not in it."""

    text: str
    role: str
    bounds: tuple[int, int, int, int]
    """Left, top, right and bottom, from 0 to 1000 like an action's points."""
    id: str = ""
    """The resource id, without its package."""
    detail: str = ""
    """The content description: a row's second line, or a field's hint."""
    clickable: bool = False
    checked: bool | None = None
    """None for what cannot be checked or selected."""
    focused: bool = False
    password: bool = False

    @property
    def centre(self) -> tuple[int, int]:
        left, top, right, bottom = self.bounds
        return (left + right) // 2, (top + bottom) // 2

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"bounds": list(self.bounds)}


class Picture(Protocol):
    """Pixels that may be made only when asked for. Safe to use from any thread, at any later time."""

    def image(self, width: int | None = None) -> Image.Image:
        """An RGB image, at the phone's own size or scaled to `width`."""


@dataclass(frozen=True, slots=True)
class Captured:
    """A picture that was taken from a phone."""

    full: Image.Image

    def image(self, width: int | None = None) -> Image.Image:
        if width is None or width == self.full.width:
            return self.full
        height = max(1, round(self.full.height * width / self.full.width))
        return self.full.resize((width, height), Image.Resampling.BILINEAR, reducing_gap=2)


@dataclass(frozen=True, slots=True)
class Png:
    """A picture that is kept as its file. An episode holds one for each step, and the pixels take 10 MB."""

    data: bytes = field(repr=False)

    def image(self, width: int | None = None) -> Image.Image:
        return Captured(Image.open(io.BytesIO(self.data), formats=["PNG"]).convert("RGB")).image(width)


@dataclass(frozen=True, slots=True)
class Screen:
    """One observation. A part that was not asked for may be empty."""

    elements: tuple[Element, ...] = ()
    package: str = ""
    """The app in front. Comes with the elements."""
    picture: Picture | None = None
    protected: bool = False
    """The app forbids screenshots, so the picture is black where its window is. Comes with the picture."""
    message: str = ""
    """For the agent: the operator's answer to its `ask`, or why its last action was not carried out."""
