"""Translations. An app's `zh.yaml` maps its English, of the interface and of its `world.yaml` alike, to Chinese."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from farmdesk.sim.apps import installed
from farmdesk.sim.look import Look
from farmdesk.sim.paths import State
from farmdesk_resources import WORLD_FILE

_SYSTEM = Path(__file__).with_name("system")
_NEVER_TRANSLATED = ("id", "code", "icon")


@cache
def _read(file: Path) -> dict[str, str]:
    return (yaml.load(file.read_bytes(), yaml.CBaseLoader) or {}) if file.exists() else {}


def _own(language: str, app: str) -> dict[str, str]:
    folder = installed()[app].folder if app in installed() else None
    return _read(folder / f"{language}.yaml") if folder else {}


@lru_cache(256)
def world_phrases(language: str, app: str = "") -> Mapping[str, str]:
    return {} if language == "en" else _read(WORLD_FILE.with_suffix(f".{language}.yaml")) | _own(language, app)


@lru_cache(256)
def phrases_of(language: str, *apps: str) -> Mapping[str, str]:
    """Those of the first app win, then the other apps', the system's, and last those of any app."""
    merged = dict(world_phrases(language))
    if language != "en":
        others = (_own(language, app) for app in installed())
        for more in (*others, _read(_SYSTEM / f"{language}.yaml"), *(_own(language, app) for app in reversed(apps))):
            merged |= more
    return merged


@lru_cache(4096)
def readings(english: str, language: str) -> frozenset[str]:
    """Every way in which a phone of that language may show a phrase."""
    if language == "en":
        return frozenset((english,))
    return frozenset((english, *(phrases_of(language, app).get(english, english) for app in ("", *installed()))))


@lru_cache(1024)
def look_for(language: str, font_scale: float = 1, app: str = "") -> Look:
    return Look(language, font_scale, phrases_of(language, app))


def look_of(state: State, app: str = "") -> Look:
    settings = state["os"]["settings"]
    # English has no phrases, so all its apps can share what is cached.
    return look_for(settings["language"], settings["font_scale"], "" if settings["language"] == "en" else app)


def translated(data: Any, phrases: Mapping[str, str]) -> Any:
    """JSON data with each text that is a whole phrase translated."""
    if isinstance(data, dict):
        return {key: item if key in _NEVER_TRANSLATED else translated(item, phrases) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [translated(item, phrases) for item in data]
    return phrases.get(data, data) if isinstance(data, str) else data
