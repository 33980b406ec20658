"""The phone's apps: what they take up, and what they are allowed."""

from farmdesk.sim.apps import installed
from farmdesk.sim.apps.contacts.names import by_name
from farmdesk.sim.layout import Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import across, icon
from farmdesk.sim.material.choices import chips
from farmdesk.sim.material.controls import button, gap, label
from farmdesk.sim.material.pages import confirmation, page, top_bar
from farmdesk.sim.material.rows import heading, row
from farmdesk.sim.navigation import BACK, App, Context, Edge, View

PERMISSIONS = {
    "location": ("Location", "map-marker-outline"),
    "camera": ("Camera", "camera-outline"),
    "microphone": ("Microphone", "microphone-outline"),
    "contacts": ("Contacts", "account-box-outline"),
}


def _apps(context: Context) -> Node:
    apps = by_name(context.data["apps"])
    if context.form["order"] == "size":
        apps = sorted(apps, key=lambda app: -app["megabytes"])
    rows = [row("app", app["name"], f"{app['megabytes']} MB", value=app["id"], icon=app["icon"]) for app in apps]
    order = chips("order", {"name": "By name", "size": "By size"}, context.form["order"], 312)
    return page(context, top_bar(tr("All apps")), [order, *rows])


def _app(context: Context) -> Node:
    app = context.record
    clear = button("clear_cache", "Clear cache", outlined=True, enabled=context.can("clear_cache"))
    rows = [
        icon(app["icon"], 72, "on_tonal", on="tonal", radius=20),
        gap(10),
        label("name", app["name"], 24, "ink", centred=True),
        label(
            "size", tr("{size} MB, and {cache} MB of cache", size=app["megabytes"], cache=app["cache"]), centred=True
        ),
        gap(10),
        across(button("uninstall", "Uninstall", outlined=True), clear, gap=12),
        row("allow", tr("Notifications"), value="notifications", icon="bell-outline", on=app["notifications"]),
        heading("Permissions"),
        *(row("allow", tr(title), value=name, icon=mark, on=app[name]) for name, (title, mark) in PERMISSIONS.items()),
    ]
    return page(context, top_bar(tr("App info")), rows)


def _built_in(permission: str) -> list[App]:
    return [app for app in installed().values() if any(view.permission == permission for view in app.views.values())]


def _is_granted(context: Context, key: str) -> bool:
    """On a phone that never prompts, an app has what it needs."""
    system = context.state["os"]
    return bool(system["permissions"].get(key, "permissions" not in system["mess"]))


def _permissions(context: Context) -> Node:
    rows = []
    for name, (title, mark) in PERMISSIONS.items():
        count = sum(app[name] for app in context.data["apps"])
        summary = tr("{n} of {all} downloaded apps", n=count, all=len(context.data["apps"]))
        rows.append(row("permission", tr(title), summary, value=name, icon=mark))
    return page(context, top_bar(tr("Permission manager")), rows)


def _permission(context: Context) -> Node:
    name = context.subject
    rows = [heading("Downloaded apps")]
    rows += [
        row("app", app["name"], value=app["id"], icon=app["icon"], on=app[name])
        for app in by_name(context.data["apps"])
    ]
    if built_in := _built_in(name):
        rows.append(heading("Built-in apps"))
    for app in built_in:
        key = f"{app.name}/{name}"
        rows.append(row("built_in", tr(app.label), value=key, icon=app.icon, on=_is_granted(context, key)))
    return page(context, top_bar(tr(PERMISSIONS[name][0])), rows)


def _confirm_uninstall(context: Context) -> Node:
    words = tr("{name} and its data will be removed.", name=context.record["name"])
    return confirmation(context, "Uninstall this app?", words, "Uninstall")


def _switch_app(context: Context) -> None:
    context.set(f"apps.{context.value}.{context.subject}", not context.find("apps", context.value)[context.subject])


def _asks_switch(context: Context) -> str:
    app = context.find("apps", context.value)
    words = (
        "Take the {permission} permission from {name}"
        if app[context.subject]
        else "Give {name} the {permission} permission"
    )
    return tr(words, name=app["name"], permission=tr(PERMISSIONS[context.subject][0]))


VIEWS = {
    "apps": View(_apps, form=lambda _: {"order": "name"}),
    "app": View(_app, "apps"),
    "uninstall": View(_confirm_uninstall, "apps", dialog=True),
    "permissions": View(_permissions),
    "permission": View(_permission),
}
EDGES = (
    Edge("apps", "order", update=lambda c: c.fill(order=c.value)),
    Edge("apps", "app", "app"),
    Edge("app", "allow", update=lambda c: c.change(**{c.value: not c.record[c.value]})),
    Edge(
        "app",
        "clear_cache",
        guard=lambda c: c.record["cache"] > 0,
        refusal=lambda _: tr("The cache is empty"),
        update=lambda c: c.change(cache=0),
        asks=lambda c: tr("In Settings, clear the cache of {name}", name=c.record["name"]),
    ),
    Edge("app", "uninstall", "uninstall"),
    Edge(
        "uninstall",
        "enter",
        BACK,
        update=lambda c: c.remove("apps", c.subject),
        asks=lambda c: tr("Uninstall {name}", name=c.record["name"]),
    ),
    Edge("permissions", "permission", "permission"),
    Edge("permission", "app", update=_switch_app, asks=_asks_switch),
    Edge("permission", "built_in", update=lambda c: c.set_os(f"permissions.{c.value}", not _is_granted(c, c.value))),
)
