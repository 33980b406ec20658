"""The screens for saved cities and settings."""

from farmdesk.sim.apps.weather.forecast import at_hour, days_of, warnings_of
from farmdesk.sim.apps.weather.parts import SKIES, TEMPERATURES, WHITE, WINDS, degrees, extremes
from farmdesk.sim.apps.weather.views import bar
from farmdesk.sim.formats import DAY_S
from farmdesk.sim.layout import Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, down, icon, text, touch
from farmdesk.sim.material.controls import floating_button, gap
from farmdesk.sim.material.pages import confirmation, matches_query, page, query_bar, sheet
from farmdesk.sim.material.rows import heading, nothing_here, radio_row, row
from farmdesk.sim.navigation import Context, Record

NOTICES = {"warnings": "Weather warnings", "rain": "Rain alerts", "morning": "Morning forecast"}


@cached(128)
def _city(city: Record, day: Record, hour: int, unit: str, is_default: bool, is_warned: bool) -> Node:
    temperature, _, sky = at_hour(day, hour)
    marks = " · ".join(filter(None, (tr("Default") * is_default, tr(SKIES[sky][0]), tr("Warning") * is_warned)))
    words = down(
        text(city["name"], 19, WHITE, width=196, medium=True),
        text(marks, 12, WHITE, width=196, lines=2),
        text(extremes(day, unit), 12, WHITE),
        gap=1,
    )
    face = boxed(across(words, text(degrees(temperature, unit), 34, WHITE, width=76, align="right")), pad=(8, 12))
    more = touch(
        boxed(icon("dots-vertical", 22, WHITE), pad=(7, 13)),
        "options",
        city["id"],
        role="button",
        title=city["name"],
        detail=tr("More options"),
    )
    return boxed(
        across(touch(face, "city", city["id"], hold="options"), more),
        "sky",
        fade=SKIES[sky][3],
        pad=(6, 0),
        margin=(0, 4),
        radius=20,
    )


def cities(context: Context) -> Node:
    hour, unit = context.now % DAY_S // 3600, context.data["units"]["temperature"]
    rows = [
        _city(
            city,
            days_of(context, city)[0],
            hour,
            unit,
            city["name"] == context.data["default"],
            bool(warnings_of(context, city)),
        )
        for city in context.all("cities")
    ]
    return page(context, bar(tr("Cities")), [gap(8), *rows], floating=floating_button("add", "plus", "Add city"))


def add(context: Context) -> Node:
    saved = {city["id"] for city in context.all("cities")}
    towns = sorted(
        (town for town in context.all("towns") if matches_query(context, town["name"], town["region"])),
        key=lambda town: town["id"],
    )

    def result(town: Record) -> Node:
        return row(
            "town",
            town["name"],
            town["region"],
            value=town["id"],
            icon="map-marker-outline",
            trailing="check" if town["id"] in saved else "plus",
        )

    return page(
        context,
        query_bar(context, "Search for a city"),
        [Many(towns, result) if towns else nothing_here("map-search-outline", "No matching cities")],
    )


def options(context: Context) -> Node:
    rows = [
        row("default", tr("Set as default"), icon="home-outline"),
        row("remove", tr("Remove"), icon="delete-outline"),
    ]
    return sheet(context, context.record["name"], rows)


def remove(context: Context) -> Node:
    warning = tr("{name} will leave your saved cities.", name=context.record["name"])
    return confirmation(context, "Remove this city?", warning, "Remove")


def settings(context: Context) -> Node:
    units = context.data["units"]
    rows = [heading("Temperature")]
    rows += [
        radio_row("temperature", tr(title), code == units["temperature"], value=code)
        for code, title in TEMPERATURES.items()
    ]
    rows += [
        heading("Wind speed"),
        *(radio_row("wind", tr(title), code == units["wind"], value=code) for code, (title, _) in WINDS.items()),
    ]
    rows += [
        heading("Notifications"),
        *(row("notify", tr(title), value=code, on=context.data["notify"][code]) for code, title in NOTICES.items()),
    ]
    return page(context, bar(tr("Settings")), rows)
