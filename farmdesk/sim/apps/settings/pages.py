"""The pages of Settings that are plain lists. A summary may name, in braces, a value of `settings_page`."""

from typing import NamedTuple


class Link(NamedTuple):
    screen: str
    title: str
    summary: str
    icon: str = ""


class Switch(NamedTuple):
    setting: str
    title: str
    summary: str = ""


class Slider(NamedTuple):
    setting: str
    title: str
    summary: str = ""


class Fact(NamedTuple):
    title: str
    summary: str


class Page(NamedTuple):
    title: str
    entries: tuple[Link | Switch | Slider | Fact, ...]


_PERMISSIONS = Link("permissions", "Permission manager", "Location, camera, microphone, contacts")
PAGES = {
    "main": Page(
        "Settings",
        (
            Link("network", "Network & internet", "Mobile, Wi-Fi, hotspot", "wifi"),
            Link("devices", "Connected devices", "Bluetooth, pairing", "devices"),
            Link("notifications", "Notifications", "Choose which apps may alert you", "bell-outline"),
            Link("battery", "Battery", "{battery}%", "battery-outline"),
            Link("storage", "Storage", "41% used, 75 GB free", "database-outline"),
            Link("sound", "Sound & vibration", "Volume, ringtone, Do Not Disturb", "volume-high"),
            Link("display", "Display", "Dark theme, brightness, timeout", "brightness-6"),
            Link("accessibility", "Accessibility", "Captions, audio", "human"),
            Link("location", "Location", "Access and scanning", "map-marker-outline"),
            Link("system", "System", "Time, updates", "information-outline"),
            Link("about", "About phone", "{device_name}", "cellphone-information"),
        ),
    ),
    "network": Page(
        "Network & internet",
        (
            Link("internet", "Internet", "Wi-Fi networks", "wifi"),
            Switch("mobile_data", "Mobile data", "Use the mobile network"),
            Switch("airplane_mode", "Airplane mode"),
            Switch("hotspot", "Hotspot", "Share this connection"),
            Switch("data_saver", "Data Saver", "Limit background data"),
            Link("tethering", "Hotspot settings", "Name, password, band"),
            Link("saved_networks", "Saved networks", "Wi-Fi networks that this phone knows"),
        ),
    ),
    "devices": Page(
        "Connected devices",
        (
            Switch("bluetooth", "Bluetooth", "Connect to nearby accessories"),
            Switch("nfc", "NFC", "Read tags and make payments"),
            Fact("Visible to others as", "{device_name}"),
            Link("pair", "Pair new device", "Find Bluetooth devices nearby"),
            Link("saved_devices", "Saved devices", "Connect, rename or forget"),
        ),
    ),
    "battery": Page(
        "Battery",
        (
            Fact("Battery level", "{battery}%"),
            Switch("battery_saver", "Battery Saver", "Limit background activity"),
            Switch("battery_percentage", "Battery percentage", "Show it in the status bar"),
        ),
    ),
    "storage": Page(
        "Storage",
        (
            Fact("Apps", "21 GB"),
            Fact("Images", "11 GB"),
            Fact("Videos", "7.4 GB"),
            Fact("System", "13 GB"),
            Link("apps", "Manage apps", "Uninstall, or clear a cache"),
        ),
    ),
    "sound": Page(
        "Sound & vibration",
        (
            Slider("media_volume", "Media volume"),
            Slider("ring_volume", "Ring volume"),
            Switch("do_not_disturb", "Do Not Disturb", "Silence calls and alerts"),
            Link("ringtone", "Phone ringtone", "{ringtone}"),
            Switch("vibrate_for_calls", "Vibrate for calls"),
            Switch("touch_sounds", "Touch sounds"),
        ),
    ),
    "display": Page(
        "Display",
        (
            Slider("brightness", "Brightness level"),
            Switch("adaptive_brightness", "Adaptive brightness"),
            Link("screen_timeout", "Screen timeout", "After {screen_timeout} of inactivity"),
            Switch("dark_theme", "Dark theme", "Easier on the eyes at night"),
            Switch("night_light", "Night Light", "Tint the screen amber"),
            Switch("auto_rotate", "Auto-rotate screen"),
            Link("font_size", "Font size", "{font}"),
        ),
    ),
    "accessibility": Page(
        "Accessibility",
        (
            Switch("live_caption", "Live Caption", "Write out speech"),
            Switch("mono_audio", "Mono audio"),
            Link("font_size", "Font size", "{font}"),
        ),
    ),
    "location": Page(
        "Location",
        (
            Switch("location", "Use location"),
            Switch("wifi_scanning", "Wi-Fi scanning", "Improves accuracy indoors"),
            _PERMISSIONS,
        ),
    ),
    "system": Page(
        "System",
        (
            Link("language", "Language", "{tongue}"),
            Switch("automatic_time", "Set time automatically"),
            Switch("automatic_updates", "Automatic updates", "Install them overnight"),
            Link("apps", "All apps", "App info, storage, permissions"),
            _PERMISSIONS,
        ),
    ),
    "about": Page(
        "About phone",
        (
            Link("device_name", "Device name", "{device_name}"),
            Fact("Model", "{model}"),
            Fact("Android version", "14"),
            Fact("Build number", "FD1A.260105.004"),
        ),
    ),
}
