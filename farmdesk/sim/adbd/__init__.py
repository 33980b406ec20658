"""A simulator as an ADB device, which a real adb server can connect to."""

from farmdesk.sim.adbd.device import ServedDevice, serve

__all__ = ["ServedDevice", "serve"]
