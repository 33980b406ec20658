"""Settings for sound quality and playback."""

from farmdesk.sim.apps.music.parts import section
from farmdesk.sim.apps.music.plans import is_premium
from farmdesk.sim.layout import Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.pages import page, sheet, top_bar
from farmdesk.sim.material.rows import radio_row, row
from farmdesk.sim.navigation import BACK, Context, Edge, View

_FIXED = {"low": "Low", "normal": "Normal", "high": "High", "lossless": "Lossless"}
_OPTIONS = {
    "wifi_quality": {"auto": "Automatic", **_FIXED},
    "mobile_quality": {"auto": "Automatic", **_FIXED},
    "download_quality": _FIXED,
    "crossfade": {"0": "Off", "3": "3 seconds", "6": "6 seconds", "12": "12 seconds"},
    "equalizer": {"flat": "Flat", "bass": "Bass boost", "treble": "Treble boost", "vocal": "Vocals"},
}
_SECTIONS = {
    "Audio quality": {
        "wifi_quality": "Wi-Fi streaming",
        "mobile_quality": "Mobile streaming",
        "download_quality": "Download quality",
        "mobile_downloads": "Download on mobile data",
    },
    "Playback": {
        "crossfade": "Crossfade",
        "equalizer": "Equalizer",
        "autoplay": "Autoplay",
        "normalize": "Normalize volume",
    },
    "Privacy": {"private_session": "Private session"},
}
_TITLES = {key: title for titles in _SECTIONS.values() for key, title in titles.items()}


def _setting(context: Context, key: str) -> Node:
    value, title = context.data["settings"][key], tr(_TITLES[key])
    return (
        row("choice", title, tr(_OPTIONS[key][value]), value=key)
        if key in _OPTIONS
        else row("switch", title, value=key, on=value)
    )


def _settings(context: Context) -> Node:
    rows = [
        node
        for title, keys in _SECTIONS.items()
        for node in (section(title), *(_setting(context, key) for key in keys))
    ]
    return page(context, top_bar(tr("Settings")), rows)


def _choice(context: Context) -> Node:
    chosen = context.data["settings"][context.subject]
    rows = [
        radio_row("option", tr(label), key == chosen, value=key) for key, label in _OPTIONS[context.subject].items()
    ]
    return sheet(context, tr(_TITLES[context.subject]), rows)


def _asks(context: Context) -> str:
    value = _OPTIONS[context.subject][context.value]
    return tr("In Tunewave's settings, set {name} to {value}", name=tr(_TITLES[context.subject]), value=tr(value))


VIEWS = {"settings": View(_settings), "choice": View(_choice, sheet=True)}
EDGES = (
    Edge("settings", "choice", "choice"),
    Edge("settings", "switch", update=lambda c: c.set(f"settings.{c.value}", not c.data["settings"][c.value])),
    Edge(
        "choice",
        "option",
        BACK,
        lambda c: c.value != "lossless" or is_premium(c),
        lambda c: c.set(f"settings.{c.subject}", c.value),
        refusal=lambda _: tr("Lossless sound needs Premium"),
        asks=_asks,
    ),
)
