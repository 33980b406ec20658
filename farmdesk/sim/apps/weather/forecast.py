"""Forecasts, in °C and km/h. Saving a city fetches its ten days, which follow from the phone and the date."""

from math import cos, pi
from random import Random
from time import gmtime

from farmdesk.sim.formats import DAY_S, midnight
from farmdesk.sim.navigation import Context, Record

DAY: Record = {
    "city": "", "time": 0, "sky": "clear", "high": 0, "low": 0, "rain": 0, "wettest_hour": 0, "wind": 0, "humidity": 0,
    "uv": 0, "air": 0, "sunrise_at": 0, "sunset_at": 0,
}  # fmt: skip
"""`city` is a name, `time` a midnight, `rain` a chance in percent, and `air` an air quality index."""
WARNING: Record = {"city": "", "title": "", "text": "", "level": "yellow", "start_at": 0, "end_at": 0}
_RAIN = {"clear": (0, 5), "partly": (5, 20), "cloudy": (15, 40), "rain": (55, 90), "storm": (75, 95)}
_SKIES = ("clear",) * 5 + ("partly",) * 4 + ("cloudy",) * 3 + ("rain",) * 4 + ("storm",)


def _fetched(town: Record, salt: int, now: int, content: Record) -> tuple[list[Record], list[Record]]:
    today = midnight(now)
    rng, summer = Random(f"{salt}/{town['id']}/{today}"), -cos((gmtime(today).tm_yday - 15) * 2 * pi / 365)
    days, warnings, drift = [], [], rng.uniform(-3, 3)
    for index in range(10):
        sky, time, drift = rng.choice(_SKIES), today + index * DAY_S, drift * 0.6 + rng.uniform(-4, 4)
        high, daylight = round(town["mean"] + 9 * summer + drift), round(360 + 110 * summer) + rng.randrange(3)
        day = {
            "id": f"{town['id']}-{index}",
            "city": town["name"],
            "time": time,
            "sky": "snow" if high < 3 and sky in ("rain", "storm") else sky,
            "high": high,
            "low": high - rng.randint(5, 11),
            "rain": rng.randint(*_RAIN[sky]),
            "wettest_hour": rng.randrange(7, 21),
            "wind": rng.randrange(45, 70) if rng.random() < 0.06 else rng.randrange(4, 36),
            "humidity": rng.randrange(35, 60) + _RAIN[sky][0] // 2,
            "uv": max(1, round((5 + 3 * summer) * (1 - _RAIN[sky][0] / 100)) + rng.randint(-1, 1)),
            "air": rng.randrange(14, 165),
            "sunrise_at": time + (735 + 3 * town["mean"] - daylight) * 60,
            "sunset_at": time + (735 + 3 * town["mean"] + daylight) * 60,
        }
        days.append(day)
        cause = "wind" if day["wind"] >= 45 else "heat" if high >= 35 else day["sky"]
        if 0 < index < 5 and cause in content["warnings"]:
            start = time + (11 if cause == "heat" else day["wettest_hour"] - 3) * 3600
            warning = {"id": day["id"], "city": town["name"], **content["warnings"][cause]}
            warnings.append(
                warning
                | {
                    "level": rng.choice(("yellow", "orange")),
                    "start_at": start,
                    "end_at": start + rng.randint(4, 6) * 3600,
                }
            )
    return days, warnings


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    towns, salt = rng.sample(world["weather"]["towns"], rng.randint(4, 5)), rng.getrandbits(30)
    fetched = [_fetched(town, salt, now, world["weather"]) for town in towns]
    return {
        "cities": [{key: town[key] for key in ("id", "name", "region")} for town in towns],
        "default": towns[0]["name"],
        "days": [day for days, _ in fetched for day in days],
        "warnings": [warning for _, warnings in fetched for warning in warnings],
        "units": {"temperature": "celsius", "wind": "kmh"},
        "notify": {"warnings": rng.random() < 0.7, "rain": rng.random() < 0.4, "morning": rng.random() < 0.3},
        "salt": salt,
    }


def add_city(context: Context) -> None:
    town = context.find("towns", context.value)
    context.set("cities.+", {key: town[key] for key in ("id", "name", "region")})
    for name, records in zip(
        ("days", "warnings"), _fetched(town, context.data["salt"], context.now, context.content), strict=True
    ):
        context.set(name, [*context.all(name), *records])


def remove_city(context: Context) -> None:
    city = context.record["name"]
    for name in ("days", "warnings"):
        context.set(name, [each for each in context.all(name) if each["city"] != city])
    context.remove("cities", context.subject)


def days_of(context: Context, city: Record) -> list[Record]:
    """From today, and never none: a city that a patch saved has no stored forecast, and a stored one can run out."""
    days = [day for day in context.all("days") if day["city"] == city["name"] and day["time"] > context.now - DAY_S]
    town = context.get("towns", city["id"]) or city | {"mean": 15}
    return days or _fetched(town, context.data["salt"], context.now, context.content)[0]


def store_days(context: Context, city: Record) -> None:
    """So that a day's page finds its record."""
    others = [day for day in context.all("days") if day["city"] != city["name"]]
    context.set("days", [*others, *days_of(context, city)])


def warnings_of(context: Context, city: Record) -> list[Record]:
    return [each for each in context.all("warnings") if each["city"] == city["name"] and each["end_at"] > context.now]


def at_hour(day: Record, hour: int) -> tuple[int, int, str]:
    """The temperature, the chance of rain and the sky. It is coldest at 03:00 and warmest at 15:00."""
    warmth = (1 + cos((hour - 15) * pi / 12)) / 2
    rain = round(day["rain"] * max(0.1, 1 - abs(hour - day["wettest_hour"]) / 8))
    sky = "cloudy" if day["rain"] >= 55 and rain < 40 else day["sky"]
    return round(day["low"] + (day["high"] - day["low"]) * warmth), rain, sky
