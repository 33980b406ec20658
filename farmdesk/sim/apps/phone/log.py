"""The call log, favourites, search and blocked numbers."""

from farmdesk.sim.apps.contacts.names import by_name
from farmdesk.sim.apps.phone.numbers import contact_with, digits_of, is_blocked
from farmdesk.sim.apps.phone.parts import KINDS, action_tile, face, newest_first, tab_page, title_of
from farmdesk.sim.formats import day_of, duration, time_of_day, when
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, grid, group, icon, space, text, touch
from farmdesk.sim.material.choices import tabs
from farmdesk.sim.material.controls import field, gap, label
from farmdesk.sim.material.pages import confirmation, dialog, matches_query, page, query_bar, sheet, top_bar
from farmdesk.sim.material.rows import heading, nothing_here, row
from farmdesk.sim.navigation import Context, Record

_FILTERS = {"all": "All", **{kind: KINDS[kind][1] for kind in ("missed", "incoming", "outgoing")}}


def recents(context: Context) -> Node:
    chosen = context.form["filter"]
    calls = [call for call in newest_first(context.data["calls"]) if chosen in ("all", call["kind"])]

    def build(call: Record) -> Node:
        number = call["number"]
        return _call_row(call, title_of(context, number), when(call["time"], context.now), is_blocked(context, number))

    rows = Many(calls, build) if calls else nothing_here("phone-outline", "No calls")
    return tab_page(context, "Recents", [rows], below=tabs("filter", _FILTERS, chosen))


@cached(2048)
def _call_row(call: Record, title: str, moment: str, blocked: bool) -> Node:
    mark, kind = KINDS.get(call["kind"], KINDS["outgoing"])
    colour = "danger" if call["kind"] == "missed" else "ink"
    status = tr("Blocked" if blocked else "Suspected spam" if call["spam"] else kind)
    words = down(text(title, 16, colour, width=172, medium=True), text(status, 13, "muted", width=172))
    sign = icon("cancel" if blocked else "alert-octagon" if call["spam"] else mark, 20, colour.replace("ink", "muted"))
    again = touch(boxed(icon("phone-outline", 22, "primary"), pad=12), "dial", call["number"], role="button",
                  title="", detail=tr("Call {name}", name=title))  # fmt: skip
    line = across(space(18), sign, space(14), words, space, text(moment, 12, "muted"), again, space(6), width=WIDTH)
    return touch(down(boxed(line, h=62), block(308, 1), align="right"), "details", call["id"])


def details(context: Context) -> Node:
    call = context.record
    number, known = call["number"], bool(contact_with(context, call["number"]))
    title, blocked = title_of(context, number), is_blocked(context, number)
    person = ("contact", "account", "Contact") if known else ("save", "account-plus", "Add contact")
    tiles = action_tile("dial", "phone", "Call"), action_tile("text", "message", "Message"), action_tile(*person)
    history = [each for each in newest_first(context.data["calls"]) if each["number"] == number]
    rows = [
        face(title, 80),
        gap(8),
        label("title", title, 24, "ink", centred=True),
        label("number", number, 15, centred=True) if title != number else None,
        label("warning", tr("Suspected spam"), 14, "danger", centred=True) if call["spam"] else None,
        gap(14),
        across(*tiles, gap=8),
        heading("Call history"),
        *(_past_call(each, each is call) for each in history),
        gap(8),
        None if known else row("attach", tr("Add to existing contact"), icon="account-edit-outline"),
        row("copy", tr("Copy number"), icon="content-copy"),
        row("unblock" if blocked else "block", tr("Unblock number" if blocked else "Block number"), icon="cancel"),
        row("delete", tr("Delete this call"), icon="trash-can-outline"),
    ]
    return page(context, top_bar(""), rows)


@cached()
def _past_call(call: Record, is_open: bool) -> Node:
    mark, kind = KINDS.get(call["kind"], KINDS["outgoing"])
    words = down(text(tr(kind), 15), text(f"{day_of(call['time'])} · {time_of_day(call['time'])}", 13, "muted"))
    length = text(duration(call["seconds"]), 14, "muted") if call["seconds"] else None
    sign = icon(mark, 20, "danger" if call["kind"] == "missed" else "muted")
    line = across(sign, words, space, length, gap=12, width=300)
    return group(boxed(line, "card" * is_open, pad=(14, 8), radius=14), "past_call")


def favorites(context: Context) -> Node:
    tiles = [_favorite(each) for each in by_name(context.all("contacts/people")) if each["starred"] and each["phone"]]
    empty = None if tiles else nothing_here("star-outline", "No favorites yet")
    add = row("add_favorite", tr("Add a favorite"), icon="plus-circle-outline")
    return tab_page(context, "Favorites", [gap(8), *grid(tiles, 3), empty, add])


@cached()
def _favorite(person: Record) -> Node:
    name = text(person["name"], 13, width=100, lines=2, align="centre")
    return touch(
        boxed(down(face(person["name"], 76), name, gap=6, align="centre"), pad=(0, 6)), "dial", person["phone"]
    )


def _people(people: list[Record]) -> Node | Many:
    if not people:
        return nothing_here("account-search-outline", "No contacts")
    return Many(
        people,
        lambda each: row("person", each["name"], each["phone"] or tr("No number"), value=each["id"], person=True),
    )


def add_favorite(context: Context) -> Node:
    people = [each for each in by_name(context.all("contacts/people")) if each["phone"] and not each["starred"]]
    return page(context, top_bar(tr("Add a favorite")), [_people(people)])


def attach(context: Context) -> Node:
    return page(context, top_bar(tr("Choose a contact")), [_people(by_name(context.all("contacts/people")))])


def search(context: Context) -> Node:
    found = [
        each
        for each in (*by_name(context.all("contacts/people")), *context.content["businesses"])
        if each["phone"] and matches_query(context, each["name"], each["phone"], digits_of(each["phone"]))
    ]
    rows = Many(found, lambda each: row("result", each["name"], each["phone"], value=each["phone"], person=True))
    empty = nothing_here("account-search-outline", "No contacts")
    return page(context, query_bar(context, "Search names and numbers"), [rows if found else empty])


def menu(context: Context) -> Node:
    rows = [
        row("blocked", tr("Blocked numbers"), icon="cancel"),
        row("clear", tr("Clear call history"), icon="delete-sweep-outline"),
    ]
    return sheet(context, tr("Phone"), rows)


def blocked(context: Context) -> Node:
    rows = [
        row("block_unknown", tr("Unknown"), tr("Block hidden callers"), on=context.data["block_unknown"]),
        label("hint", tr("You will get no calls or texts from blocked numbers."), width=312),
        gap(8),
        row("add_number", tr("Add a number"), icon="plus"),
        *(
            row("number", each["number"], value=each["id"], icon="cancel", trailing="close")
            for each in context.data["blocked"]
        ),
    ]
    return page(context, top_bar(tr("Blocked numbers")), rows)


def add_number(context: Context) -> Node:
    return dialog(context, tr("Add a number"), [field(context, "number", "Phone number", 264, fill="card")], "Block")


def confirm_block(context: Context) -> Node:
    words = tr("You will get no calls or texts from {number}.", number=context.record["number"])
    return confirmation(context, "Block this number?", words, "Block")


def confirm_unblock(context: Context) -> Node:
    words = tr("{number} will be able to call and text you.", number=context.record["number"])
    return confirmation(context, "Unblock this number?", words, "Unblock")


def confirm_delete(context: Context) -> Node:
    return confirmation(context, "Delete this call?", tr("It will leave your call history."), "Delete")


def confirm_clear(context: Context) -> Node:
    return confirmation(context, "Clear call history?", tr("All calls will be deleted for good."), "Clear")
