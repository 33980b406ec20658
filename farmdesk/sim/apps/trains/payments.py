"""The ways to pay. A ticket's later charges and its refund go the way that it was paid."""

from farmdesk.sim.formats import money
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import Context

METHODS = {"card": "credit-card-outline", "credit": "ticket-percent-outline"}


def name_of(context: Context, method: str) -> str:
    return tr("Card ending {digits}", digits=context.data["card"]) if method == "card" else tr("Travel credit")


def note_on(context: Context, method: str) -> str:
    return tr("Saved card") if method == "card" else tr("{amount} available", amount=money(context.data["credit"]))


def covers(context: Context, method: str, cents: int) -> bool:
    return method == "card" or context.data["credit"] >= cents


def charge(context: Context, method: str, cents: int) -> None:
    """Less than nothing is a refund."""
    if method == "credit":
        context.set("credit", context.data["credit"] - cents)
