"""Picnook's settings, and the lists kept among them: their screens and edges."""

from farmdesk.sim.apps.social.data import AUDIENCES
from farmdesk.sim.apps.social.parts import RULE, bar, cards, person_line, pill, setting
from farmdesk.sim.layout import Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import icon, touch
from farmdesk.sim.material.pages import page, sheet
from farmdesk.sim.material.rows import heading, nothing_here, radio_row, row
from farmdesk.sim.navigation import BACK, Context, Edge, Record, View

_NOTICES = {"likes": "Likes", "comments": "Comments", "follows": "New followers"}


def _settings(context: Context) -> Node:
    values = context.data["settings"]

    def count(name: str) -> str:
        return str(sum(each[name] for each in context.data["accounts"]))

    rows = [
        heading("Privacy"),
        row("switch", tr("Private account"), value="private", on=values["private"]),
        row("switch", tr("Show when I am active"), value="status", on=values["status"]),
        setting("commenters", "comment-outline", "Who can comment", tr(AUDIENCES[values["commenters"]])),
        setting("close_friends", "star-circle-outline", "Close friends", count("close")),
        setting("blocked", "cancel", "Blocked accounts", count("blocked")),
        setting("archive", "archive-outline", "Archived posts"),
        RULE,
        heading("Notifications"),
        *(row("switch", tr(label), value=name, on=values[name]) for name, label in _NOTICES.items()),
    ]
    return page(context, bar(tr("Settings")), rows)


def _commenters(context: Context) -> Node:
    current = context.data["settings"]["commenters"]
    rows = [radio_row("choose", tr(label), code == current, value=code) for code, label in AUDIENCES.items()]
    return sheet(context, tr("Who can comment"), rows)


@cached()
def _close_row(account: Record) -> Node:
    mark = icon("star-circle", 26, "good") if account["close"] else icon("circle-outline", 26, "outline")
    return touch(person_line(account, mark), "pick", account["id"], role="checkbox", checked=account["close"])


def _close_friends(context: Context) -> Node:
    people = [
        each for each in context.data["accounts"] if each["close"] or (each["kind"] == "person" and not each["blocked"])
    ]
    return page(context, bar(tr("Close friends")), [Many(sorted(people, key=lambda each: each["name"]), _close_row)])


def _blocked(context: Context) -> Node:
    rows = [
        touch(person_line(each, pill("unblock", each["id"], "Unblock", each["name"])), "profile", each["id"])
        for each in context.data["accounts"]
        if each["blocked"]
    ]
    return page(context, bar(tr("Blocked accounts")), rows or [nothing_here("account-outline", "Nobody here")])


def _archive(context: Context) -> Node:
    return page(
        context, bar(tr("Archived posts")), [cards([post for post in context.data["posts"] if post["archived"]])]
    )


def _pick(context: Context) -> None:
    context.set(f"accounts.{context.value}.close", not context.find("accounts", context.value)["close"])


_PAGES = {
    "commenters": View(_commenters, sheet=True),
    "close_friends": View(_close_friends),
    "blocked": View(_blocked),
    "archive": View(_archive),
}
VIEWS = {"settings": View(_settings), **_PAGES}
EDGES = (
    *(Edge("settings", name, name) for name in _PAGES),
    Edge("settings", "switch", update=lambda c: c.set(f"settings.{c.value}", not c.data["settings"][c.value])),
    Edge("commenters", "choose", BACK, update=lambda c: c.set("settings.commenters", c.value)),
    Edge("close_friends", "pick", update=_pick, request=True),
    Edge("blocked", "unblock", update=lambda c: c.set(f"accounts.{c.value}.blocked", False), request=True),
)
