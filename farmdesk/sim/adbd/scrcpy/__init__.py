"""A stand-in for scrcpy's server, versions 4.1, 4.0 and 3.3.4, as a client sees it."""

from farmdesk.sim.adbd.scrcpy.options import Launch, app_process
from farmdesk.sim.adbd.scrcpy.server import Scrcpy

__all__ = ["Launch", "Scrcpy", "app_process"]
