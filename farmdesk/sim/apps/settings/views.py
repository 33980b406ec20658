"""The screens of Settings."""

from farmdesk.conditions import FONT_SCALES
from farmdesk.sim.apps.settings.pages import PAGES, Fact, Link, Page, Slider, Switch
from farmdesk.sim.layout import WIDTH, Meaning, Node, Text
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import boxed
from farmdesk.sim.material.controls import button, field, icon_button, label, slider
from farmdesk.sim.material.pages import DIALOG_WIDTH, dialog, page, top_bar
from farmdesk.sim.material.rows import heading, main_switch, nothing_here, radio_row, row
from farmdesk.sim.navigation import Context
from farmdesk.sim.world import world

LANGUAGES = {"en": "English (US)", "zh": "简体中文"}
_FONT_SIZES = {scale: name.capitalize() for name, scale in FONT_SCALES.items()}


def settings_page(declared: Page, context: Context) -> Node:
    values = context.settings | {"battery": context.state["os"]["battery"], "model": context.world["model"]}
    values |= {"font": tr(_FONT_SIZES[values["font_scale"]]), "tongue": LANGUAGES[values["language"]]}
    values["screen_timeout"] = _timeout(context, values["screen_timeout"])
    rows = []
    for entry in declared.entries:
        match entry:
            case Link(screen, title, summary, icon):
                rows.append(row(screen, tr(title), tr(summary).format_map(values), icon=icon))
            case Switch(setting, title, summary):
                rows.append(row(setting, tr(title), tr(summary), on=values[setting]))
            case Slider(setting, title, _):
                bar = slider(setting, title, values[setting], 312)
                rows.append(Node(WIDTH, 80, (Text(24, 20, tr(title), 17),), ((24, 34, bar),)))
            case Fact(title, summary):
                rows.append(row("fact", tr(title), tr(summary).format_map(values), value=None))
    return page(
        context, _large_title(tr(declared.title)) if declared is PAGES["main"] else top_bar(tr(declared.title)), rows
    )


@cached()
def _large_title(title: str) -> Node:
    words = Node(WIDTH, 108, (Text(24, 70, title, 34),), meaning=Meaning("text", "title", title))
    return Node(WIDTH, 108, (), ((0, 0, words), (300, 46, icon_button("search", "magnify", "Search settings"))))


def _timeout(context: Context, stored: str) -> str:
    """It is stored in the language that the phone came with, and shown in the one that is set."""
    choices = context.world["screen_timeouts"]
    return (
        str(world(context.settings["language"])["screen_timeouts"][choices.index(stored)])
        if stored in choices
        else stored
    )


def internet(context: Context) -> Node:
    rows = [main_switch("wifi", "Use Wi-Fi", context.settings["wifi"])]
    if not context.settings["wifi"]:
        return page(
            context, top_bar(tr("Internet")), [*rows, nothing_here("wifi-off", "Turn on Wi-Fi to see networks")]
        )
    connected = context.data["connected"]
    for network in sorted(context.data["networks"], key=lambda item: (item["id"] != connected, -item["strength"])):
        status = "Connected" if network["id"] == connected else "Saved" if network["password"] else ""
        icon = f"wifi-strength-{min(max(network['strength'], 1), 4)}"
        rows.append(
            row("network", network["name"], tr(status), value=network["id"], icon=icon, trailing="lock-outline")
        )
    return page(context, top_bar(tr("Internet")), rows)


def join(context: Context) -> Node:
    password = field(context, "password", "Password", 264, fill="card", secret=True)
    return dialog(context, context.record["name"], [password], "Connect")


def notifications(context: Context) -> Node:
    rows = [
        row("app", app["name"], value=app["id"], icon=app["icon"], on=app["notifications"])
        for app in context.data["apps"]
    ]
    return page(context, top_bar(tr("Notifications")), [heading("All apps"), *rows])


def ringtone(context: Context) -> Node:
    rows = [radio_row("option", name, name == context.form["ringtone"]) for name in context.world["ringtones"]]
    return page(context, top_bar(tr("Phone ringtone"), button("save", "Save", filled=True)), rows)


def screen_timeout(context: Context) -> Node:
    chosen = context.settings["screen_timeout"]
    rows = [
        radio_row("option", _timeout(context, name), name == chosen, DIALOG_WIDTH, name)
        for name in context.world["screen_timeouts"]
    ]
    return dialog(context, tr("Screen timeout"), rows)


def device_name(context: Context) -> Node:
    return dialog(context, tr("Device name"), [field(context, "device_name", "Name", 264, fill="card")], "OK")


def language(context: Context) -> Node:
    chosen = context.settings["language"]
    rows = [radio_row("option", name, code == chosen, value=code) for code, name in LANGUAGES.items()]
    hint = label("hint", tr("Menus change at once. Your own data stays as it is."), width=312)
    return page(context, top_bar(tr("Language")), [*rows, hint])


def font_size(context: Context) -> Node:
    chosen = context.settings["font_scale"]
    rows = [radio_row("option", tr(name), scale == chosen, value=str(scale)) for scale, name in _FONT_SIZES.items()]
    sample = label("preview", tr("This is how text will look in your apps."), 16, "ink", 288)
    return page(context, top_bar(tr("Font size")), [boxed(sample, "card", pad=20, margin=8, h=110, radius=24), *rows])
