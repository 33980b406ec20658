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
CHOICES: dict[str, tuple[str, ...]] = {
    "language": (*LANGUAGES, "mixed"),
    "theme": ("mixed", "light", "dark"),
    "font": ("default", "small", "large", "largest", "mixed"),
    "screen": ("default", *SCREEN_SIZES, "mixed"),
    "mess": MESS,
}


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
            first = error.errors()[0]
            if (key := str(first["loc"][0])) not in CHOICES:
                raise BadInput(f"A simulator has no condition {key}; it has {', '.join(CHOICES)}") from None
            raise BadInput(f"A simulator's {key} cannot be {first['input']!r}; use {', '.join(CHOICES[key])}") from None

    def changed(self, words: str) -> Self:
        """By text such as `language=zh,font=large,mess=adverts+delays`. `mess=all` and `everything` are short forms."""
        values = self.model_dump()
        for word in filter(None, map(str.strip, words.split(","))):
            key, has_value, value = map(str.strip, word.partition("="))
            if word == "everything":
                values |= EVERYTHING.model_dump(exclude={"theme"})
            elif not has_value or key not in values:
                raise BadInput(f"{word!r} is not a condition; write KEY=VALUE, with the keys {', '.join(values)}")
            else:
                values[key] = value if key != "mess" else {"all": MESS, "none": ()}.get(value, value.split("+"))
        return self.of(values)

    def __str__(self) -> str:
        """As `changed` reads it."""
        given = self.model_dump(exclude_defaults=True)
        return ",".join(f"{key}={'+'.join(value) if key == 'mess' else value}" for key, value in given.items())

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
