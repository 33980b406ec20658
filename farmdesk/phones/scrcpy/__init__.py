"""A client of the official scrcpy server: video for people to watch, and input that adb alone cannot give."""

from farmdesk.phones.scrcpy.control import open_control
from farmdesk.phones.scrcpy.mirror import Mirror, NoVideo
from farmdesk.phones.scrcpy.process import list_apps
from farmdesk.phones.scrcpy.server_file import ServerFile, download_server, find_server, why_no_server
from farmdesk.phones.scrcpy.video import Packet

__all__ = [
    "Mirror",
    "NoVideo",
    "Packet",
    "ServerFile",
    "download_server",
    "find_server",
    "list_apps",
    "open_control",
    "why_no_server",
]
