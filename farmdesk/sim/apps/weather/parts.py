"""How the weather is written and pictured."""

from farmdesk.sim.formats import DAY_S, day_of
from farmdesk.sim.layout import Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import boxed, icon
from farmdesk.sim.navigation import Record

WHITE = "#ffffff"
# Its name, its icon with that icon's colour, and the colour to which the sky fades.
SKIES = {
    "clear": ("Clear", "white-balance-sunny", "#f0a000", "#4a9fe8"),
    "partly": ("Partly cloudy", "weather-partly-cloudy", "#d99a2b", "#5a92cc"),
    "cloudy": ("Overcast", "cloud", "#8a9bb0", "#6b84a3"),
    "rain": ("Rain", "weather-pouring", "#3d8be0", "#4a6484"),
    "storm": ("Stormy", "weather-lightning-rainy", "#8465d6", "#453f73"),
    "snow": ("Snow", "snowflake", "#4fb0d9", "#7594b8"),
}
TEMPERATURES = {"celsius": "Celsius (°C)", "fahrenheit": "Fahrenheit (°F)"}
WINDS = {"kmh": ("km/h", 1.0), "mph": ("mph", 0.6214), "ms": ("m/s", 1 / 3.6)}
AIR = (
    (50, "Good", "#2f9e5b", "A fine day to be outdoors."),
    (100, "Moderate", "#c99700", "Fine for most people."),
    (150, "Poor", "#e07b1a", "People with asthma should take it easy outdoors."),
    (500, "Unhealthy", "#d9534f", "Keep windows shut, and exercise indoors."),
)


def degrees(celsius: int, unit: str) -> str:
    return f"{celsius if unit == 'celsius' else round(celsius * 1.8 + 32)}°"


def speed(kmh: int, unit: str) -> str:
    return f"{round(kmh * WINDS[unit][1])} {tr(WINDS[unit][0])}"


def extremes(day: Record, unit: str) -> str:
    return tr("High {high}, low {low}", high=degrees(day["high"], unit), low=degrees(day["low"], unit))


def air_band(index: int) -> tuple[int, str, str, str]:
    return next((band for band in AIR if index <= band[0]), AIR[-1])


def sky_icon(sky: str, size: float, day: Record | None = None, hour: int = 12, colour: str = "") -> Node:
    is_night = day and not day["sunrise_at"] % DAY_S <= hour * 3600 + 1800 < day["sunset_at"] % DAY_S
    if is_night and sky in ("clear", "partly"):
        return icon("weather-night" if sky == "clear" else "weather-night-partly-cloudy", size, colour or "#7c8fd0")
    return icon(SKIES[sky][1], size, colour or SKIES[sky][2])


def card(node: Node, pad: float | tuple[float, float] = 14) -> Node:
    return boxed(node, "card", pad=pad, margin=(0, 4), radius=20)


def summary(day: Record, unit: str) -> str:
    rain = tr("{n}% chance of rain", n=day["rain"])
    return " · ".join((day["city"], day_of(day["time"]), tr(SKIES[day["sky"]][0]), extremes(day, unit), rain))
