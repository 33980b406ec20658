"""The `farmdesk` command, one file a command group. Commands import what they need late, so that start-up is quick."""

from farmdesk.cli.app import main

__all__ = ["main"]
