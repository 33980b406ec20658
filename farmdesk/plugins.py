"""Entry points, through which the trainer, the desk and users add to the core without it importing them."""

from importlib.metadata import entry_points
from typing import Any


def plugin_names(group: str) -> list[str]:
    return sorted(entry_points(group=f"farmdesk.{group}").names)


def load_plugin(group: str, name: str) -> Any:
    return entry_points(group=f"farmdesk.{group}")[name].load()
