"""Texts from businesses: charges, bills and codes. They are kept apart from the inbox, and take no reply."""

from random import Random
from typing import Any

from farmdesk.sim.apps.messages.views import bubbles, thread_row
from farmdesk.sim.formats import DAY_S, date_of, midnight, money, when
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import boxed, text
from farmdesk.sim.material.pages import page, top_bar
from farmdesk.sim.material.rows import nothing_here
from farmdesk.sim.navigation import Context, Record

# The fields after `kind` repeat what the text says, for tasks to draw on.
BLANK: Record = {
    "name": "", "phone": "", "text": "", "time": 0, "kind": "", "code": "", "cents": 0, "shop": "", "due_at": 0,
}  # fmt: skip


def seeded(rng: Random, content: Record, now: int) -> list[Record]:
    made: list[Record] = []
    card, times = rng.randrange(1000, 10_000), rng.sample(range(now - 6 * DAY_S, now - 600, 300), 12)

    def add(sender: str, kind: str, **facts: Any) -> None:
        notice = {"id": f"b{len(made)}", **BLANK, **content["senders"][sender], "time": times.pop(), "kind": kind}
        notice |= facts
        shown = {"amount": money(notice["cents"]), "date": date_of(notice["due_at"]), "locker": card % 40 + 1}
        made.append(notice | {"text": content["texts"][kind].format(**notice, **shown, card=card)})

    *shops, other = rng.sample(content["shops"], 4)
    for shop in shops:
        add("bank", "charge", shop=shop, cents=rng.randrange(450, 9000, 5))
    add("bank", "refund", shop=other, cents=rng.randrange(450, 4000, 5))
    add("parcel", "pickup", code=str(rng.randrange(100_000, 1_000_000)))
    for sender in ("cab", "cab", "vault", "vault", "vault"):
        add(sender, "sign_in", code=str(rng.randrange(100_000, 1_000_000)))
    add("carrier", "bill", cents=rng.randrange(1800, 6000, 50), due_at=midnight(now) + rng.randint(4, 20) * DAY_S)
    return sorted(made, key=lambda notice: notice["time"])


def senders(context: Context) -> Node:
    last = {notice["phone"]: notice for notice in context.data["notices"]}
    rows = [
        thread_row(each["phone"], each["name"], each["text"], when(each["time"], context.now), False, "sender")
        for each in sorted(last.values(), key=lambda notice: -notice["time"])
    ]
    return page(context, top_bar(tr("Business texts")), rows or [nothing_here("domain", "No conversations")])


def sender(context: Context) -> Node:
    notices = [notice for notice in context.data["notices"] if notice["phone"] == context.subject]
    foot = boxed(text(tr("This sender takes no replies"), 13, "muted"), "card", w=WIDTH, h=48)
    bar = top_bar(notices[0]["name"] if notices else context.subject)
    return page(context, bar, bubbles(context, notices, apart=0), bottom=foot, from_end=True)
