"""Settings."""

from functools import partial
from random import Random

from farmdesk.sim.apps.settings import connections, programs, search, views
from farmdesk.sim.apps.settings.pages import PAGES, Link, Slider, Switch
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import BACK, App, Context, Edge, Record, View

_NETWORK_HABITS = {"auto_connect": True, "metered": False}


def _seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    networks = [
        {"id": f"w{index}", "name": name, "strength": rng.randint(1, 4), "password": ""}
        for index, name in enumerate(rng.sample(world["networks"], 7))
    ]
    networks[0] |= {"strength": 4, "password": rng.choice(world["passwords"])}
    others = [
        {"id": f"p{index}", **app, "notifications": rng.random() < 0.75}
        for index, app in enumerate(sorted(rng.sample(world["store_apps"], 18), key=lambda app: app["name"]))
    ]
    # What follows is drawn last, so that a seed keeps giving the networks and apps that it always has.
    for app, megabytes in zip(others, rng.sample(range(18, 960), len(others)), strict=True):
        app |= {"megabytes": megabytes, "cache": rng.randrange(4, 320)}
        app |= {name: rng.random() < 0.22 for name in programs.PERMISSIONS}
    accessories = [
        {"id": f"d{index}", **each, "paired": index < 3, "connected": index == 0, "battery": rng.randrange(5, 101)}
        for index, each in enumerate(rng.sample(world["settings"]["accessories"], 8))
    ]
    hotspot = {
        "name": f"AP-{rng.randrange(1000, 10_000)}",
        "password": f"{rng.getrandbits(40):010x}",
        "band": "2.4 GHz",
    }
    networks = [network | _NETWORK_HABITS for network in networks]
    return {"networks": networks, "connected": "w0", "apps": others, "accessories": accessories, "hotspot": hotspot}


def _toggle(name: str, context: Context) -> None:
    context.set_os(f"settings.{name}", not context.settings[name])


def _slide(name: str, context: Context) -> None:
    context.set_os(f"settings.{name}", int(context.value))


def _store(name: str, context: Context) -> None:
    context.set_os(f"settings.{name}", context.form[name].strip())


def _toggle_notifications(context: Context) -> None:
    context.set(f"apps.{context.value}.notifications", not context.find("apps", context.value)["notifications"])


def _join(context: Context) -> None:
    context.change(password=context.form["password"])
    context.set("connected", context.subject)


def _page_edges(screen: str) -> list[Edge]:
    edges = []
    for entry in PAGES[screen].entries:
        if isinstance(entry, Link):
            edges.append(Edge(screen, entry.screen, entry.screen))
        elif isinstance(entry, Switch | Slider):
            update = partial(_toggle if isinstance(entry, Switch) else _slide, entry.setting)
            edges.append(Edge(screen, entry.setting, update=update))
    return edges


APP = App(
    name="settings",
    label="Settings",
    package="com.android.settings",
    icon="cog",
    colour="#546e8a",
    hue=208,
    seed=_seed,
    records={
        "networks": {"name": "", "strength": 4, "password": "", **_NETWORK_HABITS},
        "apps": {
            "name": "",
            "icon": "android",
            "notifications": True,
            "megabytes": 40,
            "cache": 0,
            **dict.fromkeys(programs.PERMISSIONS, False),
        },
        "accessories": {"name": "", "icon": "bluetooth", "paired": False, "connected": False, "battery": 100},
    },
    views={
        **{screen: View(partial(views.settings_page, page)) for screen, page in PAGES.items()},
        "internet": View(views.internet),
        "join": View(views.join, "networks", lambda _: {"password": ""}, "password", dialog=True),
        "notifications": View(views.notifications),
        "ringtone": View(views.ringtone, form=lambda context: {"ringtone": context.settings["ringtone"]}),
        "screen_timeout": View(views.screen_timeout, dialog=True),
        "device_name": View(
            views.device_name,
            form=lambda context: {"device_name": context.settings["device_name"]},
            focus="device_name",
            dialog=True,
        ),
        "language": View(views.language),
        "font_size": View(views.font_size),
        **connections.VIEWS,
        **programs.VIEWS,
        **search.VIEWS,
    },
    edges=(
        *(edge for screen in PAGES for edge in _page_edges(screen)),
        Edge("internet", "wifi", update=partial(_toggle, "wifi")),
        Edge("internet", "network", "join", guard=lambda context: context.value != context.data["connected"]),
        Edge("internet", "network", "network_details"),
        Edge(
            "join",
            "enter",
            BACK,
            guard=lambda c: len(c.form["password"]) >= connections.SHORTEST_PASSWORD,
            refusal=lambda _: tr("A password needs at least 8 characters"),
            update=_join,
        ),
        Edge("tethering", "hotspot", update=partial(_toggle, "hotspot")),
        *(Edge(source, "bluetooth", update=partial(_toggle, "bluetooth")) for source in ("pair", "saved_devices")),
        Edge("language", "option", update=lambda c: c.set_os("settings.language", c.value)),
        Edge("font_size", "option", update=lambda c: c.set_os("settings.font_scale", float(c.value))),
        *connections.EDGES,
        *programs.EDGES,
        *search.EDGES,
        Edge("notifications", "app", update=_toggle_notifications),
        Edge("ringtone", "option", update=lambda context: context.fill(ringtone=context.value)),
        Edge("ringtone", "save", BACK, update=partial(_store, "ringtone")),
        Edge(
            "screen_timeout",
            "option",
            BACK,
            update=lambda context: context.set_os("settings.screen_timeout", context.value),
        ),
        Edge(
            "device_name",
            "enter",
            BACK,
            guard=lambda context: bool(context.form["device_name"].strip()),
            update=partial(_store, "device_name"),
        ),
    ),
)
