"""The installed apps: each folder here, and each `farmdesk.apps` entry point, gives one `App`."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from farmdesk.errors import BadInput
from farmdesk.plugins import load_plugin, plugin_names
from farmdesk.sim.navigation import App


@cache
def installed() -> dict[str, App]:
    names = [module.name for module in iter_modules(__path__)]
    apps = [replace(import_module(f"{__name__}.{name}").APP, folder=Path(__file__).with_name(name)) for name in names]
    apps += [load_plugin("apps", name) for name in plugin_names("apps")]
    return {app.name: app for app in apps}


def find_app(name: str) -> App | None:
    """By name, package or label in any language, in any letter case."""
    # Translations are found through the installed apps.
    from farmdesk.sim.phrases import readings

    wanted, language = name.strip().casefold(), "en" if name.isascii() else "zh"
    for app in installed().values():
        if wanted in (app.name, app.package, *map(str.casefold, readings(app.label, language))):
            return app
    return None


def app_named(name: str) -> App:
    if not (app := find_app(name)):
        raise BadInput(f"A simulator has no app {name!r}; it has {', '.join(installed())}")
    return app
