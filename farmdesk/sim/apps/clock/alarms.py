"""The screens for alarms."""

from farmdesk.sim.apps.clock.views import tab_page
from farmdesk.sim.formats import DAYS, span
from farmdesk.sim.layout import WIDTH, Box, Event, Meaning, Node, Text, spread
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.controls import field, floating_button, gap, icon_button, switch
from farmdesk.sim.material.pages import DIALOG_WIDTH, dialog, page, top_bar
from farmdesk.sim.material.rows import heading, nothing_here, radio_row, row
from farmdesk.sim.navigation import Context, Record

SNOOZES = (1, 3, 5, 10, 15, 20, 30)
_NAMED_DAYS = {(): "Once", DAYS: "Every day", DAYS[:5]: "Weekdays", DAYS[5:]: "Weekends"}


def alarm_list(context: Context) -> Node:
    alarms = sorted(context.data["alarms"], key=_time)
    cards = [
        _card(alarm["id"], _time(alarm), alarm["label"], tuple(alarm["days"]), alarm["enabled"]) for alarm in alarms
    ]
    add = floating_button("add_alarm", "plus", "Add alarm")
    return tab_page(
        context,
        "Alarm",
        cards or [nothing_here("alarm", "No alarms")],
        add,
        icon_button("bedtime", "bed-outline", "Sleep schedule"),
    )


def alarm_page(context: Context) -> Node:
    alarm = context.record
    face = (Text(WIDTH / 2, 64, _time(alarm), 68, "primary", align="centre"),)
    rows = [
        Node(WIDTH, 128, face, meaning=Meaning("button", "time", _time(alarm), tr("Change time")), tap=Event("time")),
        heading("Repeat"),
        day_picker(alarm["days"]),
        gap(12),
        row("label", tr("Label"), alarm["label"] or tr("None"), icon="label-outline"),
        row("vibrate", tr("Vibrate"), icon="vibrate", on=alarm["vibrate"]),
        row("sound", tr("Sound"), alarm["sound"] or tr("Default"), icon="bell-ring-outline"),
        row("snooze", tr("Snooze length"), span(alarm["snooze"]), icon="alarm-snooze"),
        row("delete", tr("Delete"), icon="trash-can-outline"),
    ]
    return page(context, top_bar(tr("Edit alarm")), rows)


def time_dialog(context: Context) -> Node:
    fields = [field(context, name, name.capitalize(), 116, fill="card") for name in ("hour", "minute")]
    line = spread(fields, 288)._replace(ink=(Text(144, 33, ":", 32, align="centre"),))
    return dialog(context, tr("Enter time"), [line], "OK")


def label_dialog(context: Context) -> Node:
    return dialog(context, tr("Alarm label"), [field(context, "label", "Label", 264, fill="card")], "OK")


def sounds(context: Context) -> Node:
    chosen = context.record["sound"]
    rows = [
        radio_row("option", name or tr("Default"), name == chosen, value=name)
        for name in ("", *context.world["ringtones"])
    ]
    return page(context, top_bar(tr("Alarm sound")), rows)


def snooze_dialog(context: Context) -> Node:
    chosen = context.record["snooze"]
    rows = [radio_row("option", span(each), each == chosen, DIALOG_WIDTH, str(each)) for each in SNOOZES]
    return dialog(context, tr("Snooze length"), rows)


def day_picker(days: list[str]) -> Node:
    return spread([_day(day, day in days) for day in DAYS], 332)


def _time(alarm: Record) -> str:
    return f"{alarm['hour']:02}:{alarm['minute']:02}"


@cached(2048)
def _card(alarm_id: str, time: str, label: str, days: tuple[str, ...], enabled: bool) -> Node:
    repeats = tr(_NAMED_DAYS.get(days, "")) or ", ".join(tr(day[:3]) for day in days)
    ink = (
        Box(0, 4, 328, 112, "card", 24),
        Text(20, 26, label or tr("Alarm"), 15, "muted", True, room=280),
        Text(19, 61, time, 42, "ink" if enabled else "outline"),
        Text(20, 96, repeats, 14, "muted", room=220),
    )
    toggle = switch(Event("enabled", alarm_id), label or time, enabled)
    meaning = Meaning("item", "alarm", label or tr("Alarm"), f"{time}, {repeats}")
    return Node(328, 120, ink, ((248, 38, toggle),), meaning, Event("alarm", alarm_id))


@cached()
def _day(day: str, on: bool) -> Node:
    disc = Box(3, 9, 38, 38, "primary", 19) if on else Box(3, 9, 38, 38, "surface", 19, "outline")
    ink = (disc, Text(22, 28, tr(day[:2]), 14, "on_primary" if on else "muted", True, "centre"))
    return Node(44, 56, ink, meaning=Meaning("checkbox", "day", tr(day), "", on), tap=Event("day", day))
