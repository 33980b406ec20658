"""The forms in which models drive a phone. Further ones are `farmdesk.dialects` entry points."""

from farmdesk.errors import BadInput
from farmdesk.models.dialects.autoglm import AutoGlm
from farmdesk.models.dialects.base import Dialect
from farmdesk.models.dialects.generic import Generic
from farmdesk.models.dialects.mobile_use import GuiOwl15, Qwen3, Qwen25
from farmdesk.models.dialects.ui_tars import UiTars, UiTars15
from farmdesk.plugins import load_plugin, plugin_names

BUILT_IN: dict[str, Dialect] = {
    "generic": Generic(),
    "ui-tars": UiTars(),
    "ui-tars-1.5": UiTars15(),
    "qwen2.5-vl": Qwen25(),
    "qwen3-vl": Qwen3(),
    "gui-owl-1.5": GuiOwl15(),
    "autoglm": AutoGlm(),
}


def dialect_names() -> list[str]:
    return list(dict.fromkeys([*BUILT_IN, *plugin_names("dialects")]))


def find_dialect(name: str) -> Dialect:
    if name in BUILT_IN:
        return BUILT_IN[name]
    if name not in (names := dialect_names()):
        raise BadInput(f"There is no dialect {name!r}; use one of {', '.join(names)}")
    try:
        dialect = load_plugin("dialects", name)()
    except Exception as error:
        raise BadInput(f"Dialect {name} could not be loaded ({error}); repair or reinstall its package") from None
    if not isinstance(dialect, Dialect):
        raise BadInput(f"Dialect {name} is not a Dialect; have its entry point name a subclass of that")
    return dialect
