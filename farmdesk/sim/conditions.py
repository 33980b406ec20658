"""How a new simulator differs from a tidy English one. Whatever is `mixed` follows from the phone's seed."""

from hashlib import blake2b
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from farmdesk.errors import BadInput

Language = Literal["en", "zh"]
Mess = Literal["permissions", "adverts", "notifications", "delays", "failures"]
ScreenSize = Literal["720x1280", "720x1600", "1080x1920", "1080x2400", "1440x3200", "1080x2640"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
MESS: tuple[Mess, ...] = get_args(Mess)
SCREEN_SIZES: tuple[ScreenSize, ...] = get_args(ScreenSize)
FONT_SCALES = {"small": 0.85, "default": 1.0, "large": 1.15, "largest": 1.3}


class Conditions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    language: Language | Literal["mixed"] = Field(
        default="en", description="Of the interface, the data and the instruction"
    )
    theme: Literal["mixed", "light", "dark"] = Field(
        default="mixed", description="One phone in five is dark when mixed"
    )
    font: Literal["default", "small", "large", "largest", "mixed"] = Field(
        default="default", description="Size of text"
    )
    screen: Literal["default", "mixed"] | ScreenSize = Field(default="default", description="In pixels")
    mess: tuple[Mess, ...] = Field(default=(), description="What may interrupt the agent")

    @classmethod
    def of(cls, values: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[-1]
            raise BadInput(f"A simulator's {first['loc'][0]} cannot be {first['input']!r}: {first['msg']}") from None

    def language_of(self, seed: int) -> str:
        return _one(self.language, LANGUAGES, seed)

    def font_scale_of(self, seed: int) -> float:
        return FONT_SCALES[_one(self.font, tuple(FONT_SCALES), seed)]

    def screen_of(self, seed: int) -> list[int]:
        """Empty for the simulator's own."""
        return [] if self.screen == "default" else [*map(int, _one(self.screen, SCREEN_SIZES, seed).split("x"))]


TIDY = Conditions()
EVERYTHING = Conditions(language="mixed", font="mixed", screen="mixed", mess=MESS)


def fraction(*key: object) -> float:
    """From 0 up to 1, as if at random, and always the same for the same key."""
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=6).digest()) / 2**48


def _one(wanted: str, choices: tuple[str, ...], seed: int) -> str:
    return choices[int(fraction(seed, choices[0]) * len(choices))] if wanted == "mixed" else wanted
