"""Phones that are reached through an adb server."""

from farmdesk.phones.adb.devices import connect, disconnect, list_devices
from farmdesk.phones.adb.phone import AdbPhone

__all__ = ["AdbPhone", "connect", "disconnect", "list_devices"]
