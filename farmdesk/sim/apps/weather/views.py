"""The screens that show one city's weather."""

from farmdesk.sim.apps.weather.forecast import at_hour, days_of, warnings_of
from farmdesk.sim.apps.weather.parts import AIR, SKIES, WHITE, air_band, card, degrees, extremes, sky_icon, speed
from farmdesk.sim.formats import DAY_S, date_of, day_of, time_of_day, weekday_of
from farmdesk.sim.layout import WIDTH, Box, Many, Node, Stroke
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, grid, group, icon, over, space, text, touch
from farmdesk.sim.material.controls import gap, icon_button
from farmdesk.sim.material.pages import page, top_bar
from farmdesk.sim.material.rows import fact, nothing_here
from farmdesk.sim.navigation import Context, Record

_LEVELS = {"yellow": ("Yellow warning", "#f7d154"), "orange": ("Orange warning", "#fba75b")}
_ON_LEVEL = "#33260a"


def bar(title: str, *actions: Node, up: bool = True) -> Node:
    return top_bar(title, *actions, up=up, fill="sky", colour=WHITE)


def shown_city(context: Context) -> Record:
    cities = context.all("cities")
    default = next((city for city in cities if city["name"] == context.data["default"]), cities[0])
    return context.get("cities", context.form["city"]) or default


def _unit(context: Context) -> str:
    return str(context.data["units"]["temperature"])


def _hours(context: Context, days: list[Record], count: int) -> list[tuple[Record, int]]:
    first = context.now % DAY_S // 3600
    return [(days[min(hour // 24, len(days) - 1)], hour % 24) for hour in range(first, first + count)]


def _sky(node: Node, sky: str) -> Node:
    # The gradient's upper corners lie under the bar, so only the lower ones are round.
    return Node(
        WIDTH,
        node.h + 36,
        (Box(0, -28, WIDTH, node.h + 56, "sky", 28, fade=SKIES[sky][3]),),
        (((WIDTH - node.w) / 2, 4, node),),
    )


@cached(128)
def _now(day: Record, hour: int, unit: str) -> Node:
    temperature, _, sky = at_hour(day, hour)
    words = down(
        text(degrees(temperature, unit), 68, WHITE),
        text(tr(SKIES[sky][0]), 18, WHITE),
        text(extremes(day, unit), 14, WHITE),
    )
    return _sky(group(across(words, space, sky_icon(sky, 104, day, hour, WHITE), width=304), "now"), sky)


@cached(1024)
def _hour(day: Record, hour: int, unit: str) -> Node:
    temperature, rain, sky = at_hour(day, hour)
    lines = (
        text(f"{hour:02}:00", 12, "muted"),
        sky_icon(sky, 24, day, hour),
        text(degrees(temperature, unit), 15, medium=True),
        text(f"{rain}%", 11, "primary"),
    )
    return boxed(down(*lines, gap=4, align="centre"), w=51)


@cached(1024)
def _day(day: Record, is_today: bool, unit: str, least: int, most: int) -> Node:
    name = down(
        text(tr("Today") if is_today else weekday_of(day["time"]), 14, medium=True, width=64),
        text(date_of(day["time"]), 11, "muted", width=64),
    )
    step = 70 / max(1, most - least)
    warmth = Box((day["low"] - least) * step, 0, max(5, (day["high"] - day["low"]) * step), 5, "#f0a000", 2.5)
    low, high = (
        text(degrees(day[key], unit), 14, colour, width=40, align="centre")
        for key, colour in (("low", "muted"), ("high", "ink"))
    )
    line = across(
        name,
        sky_icon(day["sky"], 24),
        text(f"{day['rain']}%", 12, "primary", width=40),
        space,
        low,
        Node(70, 5, (Box(0, 0, 70, 5, "raised", 2.5), warmth)),
        high,
        gap=4,
        width=308,
    )
    detail = f"{weekday_of(day['time'])}, {tr(SKIES[day['sky']][0])}, {extremes(day, unit)}, {day['rain']}%"
    return touch(
        boxed(line, "card", pad=(14, 0), margin=(0, 1), h=50, radius=8),
        "day",
        day["id"],
        title=date_of(day["time"]),
        detail=detail,
    )


@cached(256)
def _link(
    name: str, value: str, picture: str, title: str, detail: str, fill: str = "card", colour: str = "ink"
) -> Node:
    words = down(text(title, 15, colour, width=236, medium=True), text(detail, 12.5, colour, width=236))
    line = across(icon(picture, 24, colour), words, icon("chevron-right", 20, colour), gap=14)
    return touch(boxed(line, fill, pad=(14, 10), margin=(0, 4), radius=20), name, value)


@cached(64)
def _heading(words: str) -> Node:
    return boxed(text(tr(words), 14, width=320, medium=True, name="heading"), pad=(0, 8))


@cached(128)
def _next_hours(today: Record, tomorrow: Record, hour: int, unit: str, city: str) -> Node:
    hours = across(*(_hour(tomorrow if each > 23 else today, each % 24, unit) for each in range(hour, hour + 6)))
    head = across(text(tr("Hourly forecast"), 14, medium=True), space, icon("chevron-right", 20), width=308)
    return touch(card(down(head, hours, gap=8)), "hourly", city)


def today(context: Context) -> Node:
    city, unit, hour = shown_city(context), _unit(context), context.now % DAY_S // 3600
    days, warnings = days_of(context, city), warnings_of(context, city)
    tools = (
        ("cities", "format-list-bulleted", "Cities"),
        ("share", "share-variant-outline", "Share"),
        ("settings", "cog-outline", "Settings"),
    )
    rows = [_now(days[0], hour, unit)]
    if warnings:
        count, fill = (
            plural(len(warnings), "{n} weather warning", "{n} weather warnings"),
            _LEVELS[warnings[0]["level"]][1],
        )
        rows.append(_link("warnings", city["id"], "alert", count, warnings[0]["title"], fill, _ON_LEVEL))
    air = f"{days[0]['air']} · {tr(air_band(days[0]['air'])[1])}"
    rows += [
        _next_hours(days[0], days[:2][-1], hour, unit, city["id"]),
        _link("air", city["id"], "leaf", tr("Air quality"), air),
    ]
    least, most = min(day["low"] for day in days), max(day["high"] for day in days)
    week = Many(days, lambda day: _day(day, day is days[0], unit, least, most))
    return page(
        context,
        bar(city["name"], *(icon_button(*tool, colour=WHITE) for tool in tools), up=False),
        [*rows, _heading("10-day forecast"), week],
    )


@cached(1024)
def _hour_row(day: Record, hour: int, unit: str) -> Node:
    temperature, rain, sky = at_hour(day, hour)
    line = across(
        down(text(f"{hour:02}:00", 15, width=60, medium=True), text(weekday_of(day["time"]), 11, "muted")),
        sky_icon(sky, 26, day, hour),
        lambda room: text(tr(SKIES[sky][0]), 14, width=room),
        text(f"{rain}%", 13, "primary"),
        text(degrees(temperature, unit), 17, width=44, align="right", medium=True),
        gap=10,
        width=308,
    )
    return group(boxed(line, "card", pad=(14, 0), margin=(0, 1), h=52, radius=8), "hour")


def hourly(context: Context) -> Node:
    hours, unit = _hours(context, days_of(context, context.record), 24), _unit(context)
    return page(
        context,
        bar(context.record["name"]),
        [_heading("Next 24 hours"), Many(hours, lambda each: _hour_row(each[0], each[1], unit))],
    )


@cached(64)
def _day_details(day: Record, unit: str, wind: str) -> list[Node]:
    words = down(
        text(day_of(day["time"]), 24, WHITE),
        text(tr(SKIES[day["sky"]][0]), 16, WHITE),
        text(extremes(day, unit), 16, WHITE),
        gap=2,
    )
    hours, spread = range(6, 22, 3), max(1, day["high"] - day["low"])
    points = tuple((25.5 + (hour - 6) * 17, 40 - 34 * (at_hour(day, hour)[0] - day["low"]) / spread) for hour in hours)
    curve = Node(306, 46, (Stroke(points, "#f0a000", 2), *(Box(x - 3, y - 3, 6, 6, "#f0a000", 3) for x, y in points)))
    facts = (
        ("rain", "umbrella-outline", "Chance of rain", f"{day['rain']}%"),
        ("wind", "weather-windy", "Wind", speed(day["wind"], wind)),
        ("humidity", "water-percent", "Humidity", f"{day['humidity']}%"),
        ("uv", "sun-wireless-outline", "UV index", str(day["uv"])),
        ("sunrise", "weather-sunset-up", "Sunrise", time_of_day(day["sunrise_at"])),
        ("sunset", "weather-sunset-down", "Sunset", time_of_day(day["sunset_at"])),
    )
    tiles = [
        group(
            boxed(
                down(across(icon(picture, 16), text(tr(title), 12, "muted"), gap=6), text(value, 22), gap=4, width=136),
                "card",
                pad=14,
                radius=20,
            ),
            name,
        )
        for name, picture, title, value in facts
    ]
    head = _sky(group(across(words, space, sky_icon(day["sky"], 72, colour=WHITE), width=312), "outlook"), day["sky"])
    return [
        head,
        card(down(curve, across(*(group(_hour(day, hour, unit), "hour") for hour in hours)), width=308)),
        gap(4),
        *grid(tiles, 2, 336),
    ]


def day(context: Context) -> Node:
    top = bar(context.record["city"], icon_button("share", "share-variant-outline", "Share", colour=WHITE))
    return page(context, top, _day_details(context.record, _unit(context), context.data["units"]["wind"]))


def air(context: Context) -> Node:
    days = days_of(context, context.record)
    index = days[0]["air"]
    _, name, colour, advice = air_band(index)
    scale = over(
        boxed(across(*(block(75, 8, band[2], 4) for band in AIR), gap=2), h=18),
        block(6, 18, "ink", 3),
        min(1, index / 200),
    )
    reading = across(text(str(index), 52, colour), text(tr(name), 20), gap=14)
    head = down(
        text(tr("Air quality index"), 14, "muted"), reading, scale, text(tr(advice), 14, width=308, lines=0), gap=8
    )
    shares = (("PM2.5", 0.38), ("PM10", 0.81), ("Ozone", 0.62), ("Nitrogen dioxide", 0.27))
    pollutants = [fact(label, f"{round(index * share) + 3} µg/m³", 308) for label, share in shares]
    coming = [
        fact(day_of(each["time"]), f"{each['air']} · {tr(air_band(each['air'])[1])}", 308, name="outlook")
        for each in days[1:5]
    ]
    rows = [gap(8), group(card(head), "index"), _heading("Pollutants"), card(down(*pollutants))]
    return page(
        context, bar(context.record["name"]), rows + [_heading("Coming days"), card(down(*coming))] * bool(coming)
    )


def warnings(context: Context) -> Node:
    def notice(warning: Record) -> Node:
        level, fill = _LEVELS[warning["level"]]
        hours = f"{day_of(warning['start_at'])} · {time_of_day(warning['start_at'])} – {time_of_day(warning['end_at'])}"
        badge = boxed(text(tr(level), 12, _ON_LEVEL, medium=True), fill, pad=(10, 4), radius=12)
        lines = (
            text(warning["title"], 20),
            badge,
            text(hours, 14, medium=True),
            text(warning["text"], 14, "muted", width=308, lines=0),
        )
        return group(card(down(*lines, gap=8)), "warning")

    rows = [*map(notice, warnings_of(context, context.record))] or [nothing_here("check-circle-outline", "No warnings")]
    return page(context, bar(context.record["name"]), [gap(8), *rows])
