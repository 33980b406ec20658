"""How a phone is named and described, wherever it shows."""

from farmdesk.service.views import PhoneView

_SLOW_MS, _LOW_BATTERY, _HOT_C = 500, 15, 45


def short_name(phone: PhoneView) -> str:
    """Without a name of the user's, an address tells phones apart where their model would not."""
    return phone.name or phone.id.removeprefix(f"{phone.holder}/")


def state_of(phone: PhoneView) -> str:
    return "taken over" if phone.taken_over and answers(phone) else phone.state


def answers(phone: PhoneView) -> bool:
    return phone.state in ("ready", "busy")


def is_drivable(phone: PhoneView) -> bool:
    return answers(phone) and not phone.view_only and (phone.taken_over or not phone.holder)


def vitals(phone: PhoneView) -> list[tuple[str, str, bool]]:
    """Each that is known: its icon, its figure, and whether it needs a look."""
    known = []
    if phone.latency_ms is not None:
        known.append(("swap-vertical", f"{phone.latency_ms}ms", phone.latency_ms >= _SLOW_MS))
    if phone.battery is not None:
        known.append(("battery-70", f"{phone.battery}%", phone.battery <= _LOW_BATTERY))
    if phone.temperature_c is not None:
        known.append(("thermometer", f"{phone.temperature_c:.0f}°", phone.temperature_c >= _HOT_C))
    return known if answers(phone) else []


def vitals_in_words(phone: PhoneView) -> str:
    words = {"swap-vertical": "Latency {}", "battery-70": "Battery {}", "thermometer": "{}C"}
    return " · ".join(words[symbol].format(figure) for symbol, figure, _ in vitals(phone))
