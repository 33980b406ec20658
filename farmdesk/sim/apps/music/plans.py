"""Premium: choosing a plan, paying for it, its receipts, and cancelling."""

from farmdesk.sim.apps.music.parts import framed, section
from farmdesk.sim.apps.music.seeding import PERIOD_DAYS
from farmdesk.sim.formats import DAY_S, date_of, midnight, money
from farmdesk.sim.layout import Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, boxed, down, group, icon, space, text, touch
from farmdesk.sim.material.controls import button, field
from farmdesk.sim.material.pages import confirmation, page, top_bar
from farmdesk.sim.material.rows import fact, nothing_here, radio_row, row
from farmdesk.sim.navigation import Context, Edge, Record, View

_PRICES = {"month": "{price} a month", "year": "{price} a year"}
_REASONS = {
    "price": "It costs too much",
    "unused": "I do not use it enough",
    "switching": "I am switching to another app",
    "faults": "I have technical problems",
}


def is_premium(context: Context) -> bool:
    return bool(context.data["plan"]["code"] != "free")


def _price(plan: Record, period: str) -> str:
    return tr(_PRICES[period], price=money(plan[period]))


def _card_name(digits: str) -> str:
    return tr("Card ending {digits}", digits=digits)


@cached()
def _offer(plan: Record) -> Node:
    accounts = plural(plan["accounts"], "{n} account", "{n} accounts")
    words = down(
        text(plan["name"], 20, plan["colour"], width=264, medium=True),
        text(f"{_price(plan, 'month')} · {_price(plan, 'year')}", 14, width=264, lines=2),
        text(f"{accounts} · {plan['note']}", 13, "muted", width=264, lines=2),
        gap=2,
    )
    return touch(
        boxed(across(words, icon("chevron-right"), gap=8), "card", pad=16, margin=(0, 5), radius=10), "plan", plan["id"]
    )


def _premium(context: Context) -> Node:
    held = context.data["plan"]
    if plan := context.get("plans", held["code"]):
        title = tr("Premium {name}", name=plan["name"])
        note = tr("Renews on {date}" if held["renews"] else "Ends on {date}", date=date_of(held["renews_at"]))
        note = f"{_price(plan, held['period'])} · {note}"
    else:
        title, note = tr("Tunewave Free"), tr("Go Premium for downloads, lossless sound and no ads.")
    words = down(
        text(title, 22, "#ffffff", width=288, medium=True), text(note, 14, "#ffffff", width=288, lines=3), gap=4
    )
    rows = [
        group(boxed(words, "#4630b8", fade="#0d6e5c", pad=20, radius=12), "current"),
        space(0, 6),
        row("receipts", tr("Receipts"), icon="receipt-text-outline"),
        row("cancel", tr("Cancel Premium"), icon="close-circle-outline") if held["renews"] else None,
        row("resume", tr("Keep Premium"), icon="autorenew") if plan and not held["renews"] else None,
        section("Other plans" if plan else "Pick your plan"),
        *(_offer(each) for each in context.all("plans") if each is not plan),
    ]
    return framed(context, top_bar(tr("Premium"), up=False), rows)


def _voucher(context: Context, typed: str) -> Record | None:
    return next((each for each in context.content["vouchers"] if each["code"] == typed.strip().upper()), None)


def _total(context: Context, form: dict[str, str]) -> int:
    voucher = _voucher(context, form["voucher"])
    return int(context.record[form["period"]] * (100 - (voucher["percent"] if voucher else 0)) // 100)


def _checkout(context: Context) -> Node:
    form, plan, voucher = context.form, context.record, _voucher(context, context.form["voucher"])
    rows = [
        section("Billing"),
        *(radio_row("period", _price(plan, period), period == form["period"], value=period) for period in _PRICES),
        section("Pay with"),
        *(radio_row("card", _card_name(card), card == form["card"], value=card) for card in context.data["cards"]),
        field(context, "voucher", "Promo code", 328),
        fact("Discount", f"{voucher['percent']}%", colour="primary") if voucher else None,
    ]
    foot = down(
        fact("Total today", money(_total(context, form)), name="total"),
        button("buy", "Buy now", filled=True, width=328),
    )
    return page(
        context, top_bar(tr("Premium {name}", name=plan["name"])), rows, bottom=boxed(foot, "card", pad=(16, 4))
    )


def _confirm(context: Context) -> Node:
    form = context.below
    words = tr(
        "{total} will be charged to the card ending {digits}. Then {price} until you cancel.",
        total=money(_total(context, form)),
        digits=form["card"],
        price=_price(context.record, form["period"]),
    )
    return confirmation(context, "Confirm your purchase", words, "Pay")


def _buy(context: Context) -> None:
    form, cents = context.below, _total(context, context.below)
    terms = {key: form[key] for key in ("period", "card")} | {"voucher": form["voucher"].strip().upper()}
    context.add("receipts", plan=context.subject, cents=cents, time=context.now, **terms)
    ends = midnight(context.now) + PERIOD_DAYS[form["period"]] * DAY_S
    context.set(
        "plan", {"code": context.subject, "period": form["period"], "renews": True, "renews_at": ends, "reason": ""}
    )
    context.notify(tr("Welcome to Premium"), tr("You paid {total}", total=money(cents)), "receipts")
    context.toast(tr("Welcome to Premium"))


def _receipts(context: Context) -> Node:
    rows = [
        row(
            "receipt",
            f"{money(each['cents'])} · {context.find('plans', each['plan'])['name']}",
            f"{date_of(each['time'])} · {_card_name(each['card'])}",
            value=None,
            icon="receipt-text-outline",
        )
        for each in reversed(context.data["receipts"])
    ]
    return page(context, top_bar(tr("Receipts")), rows or [nothing_here("receipt-text-outline", "No payments yet")])


def _cancel(context: Context) -> Node:
    reasons = [
        radio_row("reason", tr(label), key == context.form["reason"], value=key) for key, label in _REASONS.items()
    ]
    foot = button("continue", "Continue", filled=True, enabled=context.can("continue"), width=328)
    return page(
        context,
        top_bar(tr("Cancel Premium")),
        [section("Why are you leaving?"), *reasons],
        bottom=boxed(foot, pad=(16, 8)),
    )


def _confirm_cancel(context: Context) -> Node:
    words = tr(
        "You keep Premium until {date}, and are not charged again.", date=date_of(context.data["plan"]["renews_at"])
    )
    return confirmation(context, "Cancel Premium?", words, "Yes, cancel")


def _checkout_form(context: Context) -> dict[str, str]:
    return {"period": "month", "card": context.data["cards"][0], "voucher": ""}


def _can_buy(context: Context) -> bool:
    return not context.form["voucher"].strip() or bool(_voucher(context, context.form["voucher"]))


VIEWS = {
    "premium": View(_premium),
    "checkout": View(
        _checkout,
        "plans",
        _checkout_form,
        fields=("voucher",),
        example=lambda c: {"voucher": c.content["vouchers"][0]["code"]},
    ),
    "confirm": View(_confirm, "plans", dialog=True),
    "receipts": View(_receipts),
    "cancel": View(_cancel, form=lambda _: {"reason": ""}),
    "confirm_cancel": View(_confirm_cancel, dialog=True),
}
EDGES = (
    Edge("premium", "plan", "checkout"),
    *(Edge("premium", name, name) for name in ("receipts", "cancel")),
    Edge(
        "premium",
        "resume",
        update=lambda c: c.set("plan", c.data["plan"] | {"renews": True, "reason": ""}),
        request=True,
    ),
    Edge("checkout", "period", update=lambda c: c.fill(period=c.value)),
    Edge("checkout", "card", update=lambda c: c.fill(card=c.value)),
    Edge("checkout", "buy", "confirm", _can_buy, refusal=lambda _: tr("That promo code is not valid")),
    Edge("confirm", "enter", "premium", update=_buy, request=True),
    Edge("cancel", "reason", update=lambda c: c.fill(reason=c.value)),
    Edge(
        "cancel",
        "continue",
        "confirm_cancel",
        lambda c: bool(c.form["reason"]),
        refusal=lambda _: tr("Choose a reason"),
    ),
    Edge(
        "confirm_cancel",
        "enter",
        "premium",
        update=lambda c: c.set("plan", c.data["plan"] | {"renews": False, "reason": c.below["reason"]}),
        request=True,
    ),
)
