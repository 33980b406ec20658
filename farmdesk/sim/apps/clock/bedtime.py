"""The sleep schedule. Its times are seconds into the day."""

from farmdesk.sim.apps.clock.alarms import day_picker
from farmdesk.sim.formats import DAY_S, span, time_of_day
from farmdesk.sim.layout import Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import across, boxed, down, icon, text, touch
from farmdesk.sim.material.controls import gap, label
from farmdesk.sim.material.pages import DIALOG_WIDTH, dialog, page, top_bar
from farmdesk.sim.material.rows import heading, main_switch, radio_row, row
from farmdesk.sim.navigation import Context

ENDS = {"sleep": ("Bedtime", "weather-night"), "wake": ("Wake-up", "weather-sunset-up")}
_REMINDERS = (0, 15, 30, 45, 60)


def schedule(context: Context) -> Node:
    bedtime = context.data["bedtime"]
    night = (bedtime["wake"] - bedtime["sleep"]) % DAY_S // 60
    rows = [
        main_switch("enabled", "Use schedule", bedtime["enabled"]),
        gap(8),
        across(*(_end(name, bedtime[name]) for name in ENDS), gap=8),
        gap(12),
        label("length", tr("{length} of sleep", length=span(night)), 16, centred=True),
        heading("Repeat"),
        day_picker(bedtime["days"]),
        row("reminder", tr("Reminder"), _notice(bedtime["reminder"]), icon="bell-outline"),
    ]
    return page(context, top_bar(tr("Sleep schedule")), rows)


def _end(name: str, seconds: int) -> Node:
    title, mark = ENDS[name]
    head = across(icon(mark, 18, "primary"), text(tr(title), 14, "muted", medium=True), gap=6)
    card = boxed(down(head, text(time_of_day(seconds), 42), align="centre"), "card", w=160, h=116, radius=24)
    return touch(card, name, role="button")


def _notice(minutes: int) -> str:
    return tr("{length} before", length=span(minutes)) if minutes else tr("None")


def reminder(context: Context) -> Node:
    chosen = context.data["bedtime"]["reminder"]
    rows = [radio_row("option", _notice(each), each == chosen, DIALOG_WIDTH, str(each)) for each in _REMINDERS]
    return dialog(context, tr("Reminder"), rows)
