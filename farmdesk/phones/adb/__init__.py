"""Phones that are reached through an adb server."""

from farmdesk.phones.adb.devices import (
    backoff_delays,
    connect,
    disconnect,
    list_devices,
    pair,
    serials_of,
    track_devices,
)
from farmdesk.phones.adb.faults import Duplicate, InputDenied, Replaced, Unauthorized
from farmdesk.phones.adb.health import Boot, Vitals
from farmdesk.phones.adb.phone import AdbPhone

__all__ = [
    "AdbPhone",
    "Boot",
    "Duplicate",
    "InputDenied",
    "Replaced",
    "Unauthorized",
    "Vitals",
    "backoff_delays",
    "connect",
    "disconnect",
    "list_devices",
    "pair",
    "serials_of",
    "track_devices",
]
