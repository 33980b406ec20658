"""A simulator as an ADB device, which a real adb server can connect to."""

from farmdesk.sim.adbd.device import ServedDevice, serve
from farmdesk.sim.adbd.faults import Faults

__all__ = ["Faults", "ServedDevice", "serve"]
