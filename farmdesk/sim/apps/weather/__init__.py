"""Weather."""

from farmdesk.sim.apps.weather import forecast, manage, parts, views
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import BACK, SHARE, App, Context, Edge, Record, View


def _share(context: Context, day: Record) -> None:
    title = tr("Weather in {city}", city=day["city"])
    context.offer(title, parts.summary(day, context.data["units"]["temperature"]), record_id=day["id"])


def _show(context: Context) -> None:
    context.give(city=context.value)


def _is_not_default(context: Context) -> bool:
    return bool(context.record["name"] != context.data["default"])


def _asks_to_notify(context: Context) -> str:
    phrase = "In Weather, turn off {name}" if context.data["notify"][context.value] else "In Weather, turn on {name}"
    return tr(phrase, name=tr(manage.NOTICES[context.value]))


APP = App(
    name="weather",
    label="Weather",
    package="com.example.weather",
    icon="weather-partly-cloudy",
    colour="#2b8be6",
    hue=210,
    tones={
        "sky": ("#1c66c4", "#12305c"),
        "surface": ("#e9f2fc", "#0b1422"),
        "card": ("#ffffff", "#18263b"),
        "raised": ("#d8e4f2", "#263850"),
    },
    bar=("sky", parts.WHITE),
    online=True,
    alerts=(
        ("Your forecast is ready", "See what the next ten days will bring."),
        ("Going out?", "Check the hourly forecast first."),
    ),
    seed=forecast.seed,
    records={"cities": {"name": "", "region": ""}, "days": forecast.DAY, "warnings": forecast.WARNING},
    # Forecasts come and go with their cities.
    ignored=("days", "warnings"),
    views={
        "today": View(views.today, form=lambda _: {"city": ""}, permission="location"),
        "hourly": View(views.hourly, "cities"),
        "day": View(views.day, "days"),
        "air": View(views.air, "cities"),
        "warnings": View(views.warnings, "cities"),
        "cities": View(manage.cities),
        "add": View(manage.add, form=lambda _: {"query": ""}, focus="query", bar=("surface", "ink")),
        "options": View(manage.options, "cities", sheet=True),
        "remove": View(manage.remove, "cities", dialog=True),
        "settings": View(manage.settings),
    },
    edges=(
        *(Edge("today", name, name) for name in ("hourly", "air", "warnings", "cities", "settings")),
        Edge("today", "day", "day", update=lambda c: forecast.store_days(c, views.shown_city(c))),
        Edge("today", "share", SHARE, update=lambda c: _share(c, forecast.days_of(c, views.shown_city(c))[0])),
        Edge("day", "share", SHARE, update=lambda c: _share(c, c.record)),
        Edge("cities", "city", BACK, update=_show),
        *(Edge("cities", name, name) for name in ("add", "options")),
        Edge(
            "add",
            "town",
            BACK,
            lambda c: not c.get("cities", c.value),
            forecast.add_city,
            refusal=lambda _: tr("That city is already saved"),
            request=True,
            asks=lambda c: tr("In Weather, add {city} to my cities", city=c.find("towns", c.value)["name"]),
        ),
        Edge(
            "options",
            "default",
            BACK,
            _is_not_default,
            lambda c: c.set("default", c.record["name"]),
            refusal=lambda _: tr("It is already the default"),
            asks=lambda c: tr("In Weather, make {city} the default city", city=c.record["name"]),
        ),
        Edge(
            "options",
            "remove",
            "remove",
            _is_not_default,
            replace=True,
            refusal=lambda _: tr("Make another city the default first"),
        ),
        Edge(
            "remove",
            "enter",
            BACK,
            update=forecast.remove_city,
            asks=lambda c: tr("In Weather, remove {city} from my cities", city=c.record["name"]),
        ),
        Edge(
            "settings",
            "temperature",
            update=lambda c: c.set("units.temperature", c.value),
            asks=lambda c: tr("In Weather, show temperatures in {unit}", unit=tr(parts.TEMPERATURES[c.value])),
        ),
        Edge(
            "settings",
            "wind",
            update=lambda c: c.set("units.wind", c.value),
            asks=lambda c: tr("In Weather, show wind speeds in {unit}", unit=tr(parts.WINDS[c.value][0])),
        ),
        Edge(
            "settings",
            "notify",
            update=lambda c: c.set(f"notify.{c.value}", not c.data["notify"][c.value]),
            asks=_asks_to_notify,
        ),
    ),
)
