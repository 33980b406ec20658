"""Settings."""

from functools import partial
from random import Random

from farmdesk.sim.apps.settings import views
from farmdesk.sim.apps.settings.pages import PAGES, Link, Slider, Switch
from farmdesk.sim.navigation import BACK, App, Context, Edge, Record, View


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
    return {"networks": networks, "connected": "w0", "apps": others}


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
        "networks": {"name": "", "strength": 4, "password": ""},
        "apps": {"name": "", "icon": "android", "notifications": True},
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
    },
    edges=(
        *(edge for screen in PAGES for edge in _page_edges(screen)),
        Edge("internet", "wifi", update=partial(_toggle, "wifi")),
        Edge("internet", "network", "join", guard=lambda context: context.value != context.data["connected"]),
        Edge("join", "enter", BACK, guard=lambda context: len(context.form["password"]) >= 8, update=_join),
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
