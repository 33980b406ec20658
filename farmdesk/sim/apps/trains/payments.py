"""The ways to pay. A ticket's later charges and its refund go the way that it was paid."""

from farmdesk.sim.apps.wallet import ledger
from farmdesk.sim.formats import money
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import Context

METHODS = {"card": "credit-card-outline", "wallet": "wallet-outline", "credit": "ticket-percent-outline"}


def name_of(context: Context, method: str) -> str:
    if method == "card":
        return tr("Card ending {digits}", digits=context.data["card"])
    return tr("Coinfold balance" if method == "wallet" else "Travel credit")


def note_on(context: Context, method: str) -> str:
    if method == "card":
        return tr("Saved card")
    cents = context.of("wallet")["balance"] if method == "wallet" else context.data["credit"]
    return tr("{amount} available", amount=money(cents))


def why_not(context: Context, method: str, cents: int) -> str:
    if method == "wallet":
        return ledger.why_not(context, cents)
    return tr("The balance is too low") if method == "credit" and context.data["credit"] < cents else ""


def charge(context: Context, method: str, cents: int) -> None:
    """Less than nothing is a refund."""
    if method == "wallet":
        ledger.charge(context, tr("Railbird"), cents, tr("Train ticket"), "travel")
    elif method == "credit":
        context.set("credit", context.data["credit"] - cents)
