"""Money in and out. Other apps pay through `charge`, once `why_not` has nothing to say."""

from time import gmtime
from zlib import crc32

from farmdesk.sim.formats import midnight, money
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import Context, Record

INCOMING = ("received", "top_up", "refund", "from_pot")
SPENDING = ("payment", "sent", "bill")


def why_not(context: Context, cents: int, card: str = "") -> str:
    """The refusal of another app's `charge`, in the phone's language, or "" if it would go through."""
    if not context.of("wallet")["settings"]["online_payments"]:
        return tr("Online payments are turned off in Coinfold")
    return shortfall(context, cents, card)


def charge(context: Context, name: str, cents: int, note: str = "", category: str = "shopping", card: str = "") -> str:
    """Pay the merchant `name` from the balance, or with the card of those last four digits. Negative cents refund.

    `category` is an id among the categories of `world.yaml`. Returns the id of the new transaction.
    """
    return enter(context, "payment" if cents >= 0 else "refund", name, abs(cents), note, category, card)


def enter(
    context: Context, kind: str, name: str, cents: int, note: str = "", category: str = "", card: str = ""
) -> str:
    wallet = context.of("wallet")
    if not card or kind in ("top_up", "withdrawal"):
        context.set("wallet/balance", wallet["balance"] + (cents if kind in INCOMING else -cents))
    number = crc32(f"{context.state['os']['seed']}/{len(wallet['transactions'])}".encode())
    fields = transaction(kind, name, cents, note, category, card, context.now, number)
    made = context.add("wallet/transactions", **fields)
    if wallet["settings"]["payment_alerts"] and kind in (*SPENDING, "refund"):
        words = "{amount} refunded by {name}" if kind == "refund" else "{amount} paid to {name}"
        context.notify(tr("Coinfold"), tr(words, amount=money(cents), name=name), "wallet/transaction", made)
    return made


def transaction(
    kind: str, name: str, cents: int, note: str, category: str, card: str, time: int, number: int
) -> Record:
    return {
        "kind": kind,
        "name": name,
        "amount": cents,
        "note": note,
        "category": category or "account",
        "card": card,
        "time": time,
        "month": gmtime(time).tm_mon,
        "reference": f"CF{10**7 + number % (9 * 10**7)}",
    }


def shortfall(context: Context, cents: int, card: str = "") -> str:
    wallet = context.of("wallet")
    if card:
        found = next((each for each in wallet["cards"] if each["last4"] == card), None)
        return tr("Choose a card") if not found else tr("That card is frozen") if found["frozen"] else ""
    return (
        tr("Your Coinfold balance is only {amount}", amount=money(wallet["balance"]))
        if cents > wallet["balance"]
        else ""
    )


def why_not_send(context: Context, cents: int, card: str = "") -> str:
    settings = context.data["settings"]
    if cents > settings["transfer_limit"]:
        return tr("That is over your limit of {amount} a transfer", amount=money(settings["transfer_limit"]))
    if sent_today(context) + cents > settings["daily_limit"]:
        return tr("That is over your limit of {amount} a day", amount=money(settings["daily_limit"]))
    return shortfall(context, cents, card)


def sent_today(context: Context) -> int:
    today = midnight(context.now)
    return sum(
        each["amount"] for each in context.all("transactions") if each["kind"] == "sent" and each["time"] >= today
    )
