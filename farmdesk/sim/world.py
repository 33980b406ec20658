"""The read-only layer of state that all phones of one language share: common lists, and each app's `world.yaml`."""

import json
from functools import cache
from typing import Any

import yaml

from farmdesk.sim.apps import installed
from farmdesk.sim.lazy import Overlay, Source
from farmdesk.sim.phrases import translated, world_phrases
from farmdesk_resources import WORLD_FILE


def world(language: str = "en") -> dict[str, Any]:
    return _world(language)


@cache
def _world(language: str) -> dict[str, Any]:
    common = json.loads(WORLD_FILE.read_bytes())
    files = {name: app.folder / "world.yaml" for name, app in installed().items() if app.folder}
    files = {name: file for name, file in files.items() if file.exists()}

    def read(name: str, _: Source) -> Any:
        if name in common:
            return translated(common[name], world_phrases(language))
        return translated(yaml.load(files[name].read_bytes(), yaml.CSafeLoader), world_phrases(language, name))

    return Overlay(Source(dict.fromkeys((*common, *files)), read), {})
