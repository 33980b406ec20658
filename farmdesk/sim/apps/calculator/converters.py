"""The unit converter and the tip calculator."""

from fractions import Fraction

from farmdesk.sim.apps.calculator.arithmetic import number_in, written
from farmdesk.sim.apps.calculator.views import modes
from farmdesk.sim.formats import cents_in, money
from farmdesk.sim.layout import Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import across, boxed, down, group, icon, space, text, touch
from farmdesk.sim.material.choices import chips, stepper
from farmdesk.sim.material.controls import field, gap, icon_button
from farmdesk.sim.material.pages import page, sheet
from farmdesk.sim.material.rows import fact, radio_row
from farmdesk.sim.navigation import Context

FIRST_UNITS = {"length": ("km", "mi"), "weight": ("kg", "lb"), "volume": ("l", "gal"), "temperature": ("c", "f")}
_TIPS = {str(percent): f"{percent}%" for percent in (0, 10, 15, 18, 20, 25)}
_CONVERTED_DECIMALS = 4


def converted(context: Context) -> str:
    """Empty until a number is typed."""
    if (value := number_in(context.form["value"])) is None:
        return ""
    source, target = (context.find("units", context.form[end]) for end in ("source", "target"))
    base = (value + Fraction(source["offset"])) * Fraction(source["size"])
    return written(base / Fraction(target["size"]) - Fraction(target["offset"]), _CONVERTED_DECIMALS)


def convert(context: Context) -> Node:
    kinds = chips("kind", {kind: kind.capitalize() for kind in FIRST_UNITS}, context.form["kind"])
    swap = icon_button("swap", "swap-horizontal", "Swap units", colour="primary")
    rows = [
        gap(8),
        kinds,
        gap(8),
        across(_unit(context, "source", "From"), swap, _unit(context, "target", "To")),
        gap(8),
        field(context, "value", "Value", 328),
        _outcome("Result", converted(context) or "0"),
    ]
    return page(context, modes("convert"), rows)


def _unit(context: Context, end: str, title: str) -> Node:
    name = tr(context.find("units", context.form[end])["name"])
    body = down(
        across(text(tr(title), 12, "muted"), space, icon("menu-down", 18), width=120), text(name, 15, width=120)
    )
    return touch(boxed(body, "card", pad=10, radius=14), end, role="button", title=name, detail=tr(title))


def _outcome(title: str, value: str) -> Node:
    figure = text(value, 34 if len(value) < 12 else 18, "primary", width=244)
    words = group(down(text(tr(title), 13, "muted"), figure), "result", title=value)
    return boxed(across(words, icon_button("copy", "content-copy", "Copy")), "card", pad=(18, 12), radius=20)


def units(context: Context) -> Node:
    form, end = context.below, context.frame["screen"]
    rows = [
        radio_row("unit", tr(unit["name"]), unit["id"] == form.get(end), value=unit["id"])
        for unit in context.all("units")
        if unit["code"] == form.get("kind")
    ]
    return sheet(context, tr("Choose a unit"), rows)


def split(context: Context) -> tuple[int, int, int]:
    """The tip, the total and one share, in cents. A share is rounded up, so that the shares cover the total."""
    bill = cents_in(context.form["bill"])
    extra = (bill * int(context.form["percent"]) + 50) // 100
    return extra, bill + extra, -(-(bill + extra) // int(context.form["people"]))


def tip(context: Context) -> Node:
    extra, total, share = split(context)
    rows = [
        gap(8),
        field(context, "bill", "Bill", 328),
        chips("percent", _TIPS, context.form["percent"]),
        across(text(tr("People")), space, stepper(int(context.form["people"]), tr("People")), width=328),
        gap(4),
        _outcome("Each pays", money(share)),
        gap(8),
        fact("Tip", money(extra)),
        fact("Total", money(total)),
    ]
    return page(context, modes("tip"), rows)
