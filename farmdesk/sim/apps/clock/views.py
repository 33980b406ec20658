"""The tabs, the world clock, the timer and the stopwatch."""

from collections.abc import Iterable

from farmdesk.sim.formats import day_of, duration, time_of_day
from farmdesk.sim.layout import Box, Event, Many, Meaning, Node, Text, spread
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, group, text
from farmdesk.sim.material.controls import floating_button, gap, label, round_button
from farmdesk.sim.material.pages import confirmation, matches_query, page, query_bar, tab_bar, top_bar
from farmdesk.sim.material.rows import nothing_here, row
from farmdesk.sim.navigation import Context, Record

TABS = (
    ("alarms", "alarm", "Alarm"),
    ("world", "clock-outline", "Clock"),
    ("timer", "timer-sand-empty", "Timer"),
    ("stopwatch", "timer-outline", "Stopwatch"),
)


def tab_page(
    context: Context, title: str, rows: Iterable[Node | Many], floating: Node | None = None, *actions: Node
) -> Node:
    tabs = tab_bar(TABS, context.frame["screen"])
    return page(context, top_bar(tr(title), *actions, up=False), rows, bottom=tabs, floating=floating)


def world_clock(context: Context) -> Node:
    rows = [
        label("time", time_of_day(context.now), 68, "ink", centred=True),
        label("date", day_of(context.now), 16, centred=True),
        gap(24),
        *(_city(city, context.now) for city in context.data["cities"]),
    ]
    return tab_page(context, "Clock", rows, floating_button("add_city", "plus", "Add city"))


def _city(city: Record, now: int) -> Node:
    time = time_of_day(now + city["offset_minutes"] * 60)
    ink = (
        Box(0, 4, 328, 80, "card", 24),
        Text(20, 33, city["name"], 18, room=180),
        Text(20, 57, tr("{n} hours", n=f"{city['offset_minutes'] / 60:+g}"), 14, "muted"),
        Text(308, 44, time, 34, align="right"),
    )
    return Node(
        328, 88, ink, meaning=Meaning("text", "city", city["name"], time), hold=Event("remove_city", city["id"])
    )


def city_search(context: Context) -> Node:
    rows = [
        row("result", city["name"], value=city["name"], icon="earth")
        for city in context.world["cities"]
        if context.form["query"].strip() and matches_query(context, city["name"])
    ]
    empty = nothing_here("magnify", "No cities found" if context.form["query"] else "Search for a city")
    return page(context, query_bar(context, "Search for a city"), rows or [empty])


def remove_city(context: Context) -> Node:
    return confirmation(
        context, "Remove city?", tr("{name} will leave your world clock.", name=context.record["name"]), "Remove"
    )


def timer(context: Context) -> Node:
    if ends := context.data["timer_ends"]:
        dial = _dial(duration(ends - context.now) if ends > context.now else tr("Time's up"))
        return tab_page(context, "Timer", [dial, round_button(Event("stop"), "Stop", 80, icon="stop", strong=True)])
    digits = context.form["digits"].zfill(6)
    keys = [round_button(Event("digit", key), key, 80) for key in (*"123456789", "00", "0")]
    keys.append(round_button(Event("erase"), "Erase", 80, icon="backspace-outline"))
    rows = [
        label(
            "duration",
            tr("{h}h {m}m {s}s", h=digits[:2], m=digits[2:4], s=digits[4:]),
            44,
            "ink",
            centred=True,
        ),
        gap(24),
    ]
    for start in range(0, 12, 3):
        rows += [spread(keys[start : start + 3], 264), gap(8)]
    start_key = round_button(Event("start"), "Start", 80, icon="play", strong=context.can("start"))
    return tab_page(context, "Timer", [*rows, gap(12), start_key])


def stopwatch_seconds(context: Context) -> int:
    watch: dict[str, int] = context.data["stopwatch"]
    return watch["counted"] + (context.now - watch["started"] if watch["started"] else 0)


def stopwatch(context: Context) -> Node:
    name, icon = ("Pause", "pause") if context.data["stopwatch"]["started"] else ("Start", "play")
    reset = round_button(Event("reset"), "Reset", 56, icon="restore")
    lap = round_button(Event("lap"), "Lap", 56, icon="flag-outline") if context.can("lap") else gap(0)
    keys = spread([reset, round_button(Event("start"), name, 88, icon=icon, strong=True), lap])
    elapsed, laps = duration(stopwatch_seconds(context)), context.data["laps"]
    if not laps:
        return tab_page(context, "Stopwatch", [_dial(elapsed), keys])
    face = boxed(text(elapsed, 60, name="elapsed"), h=120)
    return tab_page(context, "Stopwatch", [face, keys, gap(16), Many(laps[::-1], _lap)])


@cached()
def _lap(lap: Record) -> Node:
    title, length, total = tr("Lap {n}", n=lap["number"]), duration(lap["seconds"]), duration(lap["total"])
    line = across(
        text(title, 16, "muted", width=100),
        text(length, 20, width=90, align="centre"),
        text(total, 16, "muted", width=100, align="right"),
    )
    return group(
        boxed(line, "card", w=328, h=48, margin=(0, 2), radius=12),
        "lap_time",
        detail=tr("{length}, in all {total}", length=length, total=total),
    )


def _dial(reading: str) -> Node:
    ink = (
        Box(0, 50, 280, 280, "tonal", 140),
        Box(10, 60, 260, 260, "surface", 130),
        Text(140, 190, reading, 52, align="centre"),
    )
    return Node(280, 420, ink, meaning=Meaning("text", "elapsed", reading))
