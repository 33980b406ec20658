"""The installed apps: each folder here, and each `farmdesk.apps` entry point, gives one `App`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from farmdesk.plugins import load_plugin, plugin_names
from farmdesk.sim.navigation import App


@cache
def installed() -> dict[str, App]:
    apps = [import_module(f"{__name__}.{module.name}").APP for module in iter_modules(__path__)]
    apps += [load_plugin("apps", name) for name in plugin_names("apps")]
    return {app.name: app for app in apps}


def find_app(name: str) -> App | None:
    """By name, label or package, in any letter case."""
    wanted = name.strip().casefold()
    return next((app for app in installed().values() if wanted in (app.name, app.label.casefold(), app.package)), None)
