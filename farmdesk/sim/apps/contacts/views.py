"""The list of people, a person's page and its form."""

import re
from calendar import timegm
from collections.abc import Iterable
from datetime import date

from farmdesk.sim.apps.contacts.names import by_name
from farmdesk.sim.formats import date_of
from farmdesk.sim.layout import WIDTH, Box, Glyph, Meaning, Node, Text, column
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, down, group, icon, over, space, text, touch
from farmdesk.sim.material.controls import avatar, button, field, floating_button, gap, icon_button, label
from farmdesk.sim.material.pages import confirmation, matches_query, page, query_bar, search_bar, top_bar
from farmdesk.sim.material.rows import nothing_here, row
from farmdesk.sim.navigation import Context, Record

_FIELDS = (
    ("first_name", "First name", "account-outline"),
    ("last_name", "Last name", ""),
    ("company", "Company", "domain"),
    ("phone", "Phone", "phone-outline"),
    ("email", "Email", "email-outline"),
    ("address", "Address", "map-marker-outline"),
    ("birthday", "Birthday (YYYY-MM-DD)", "cake-variant-outline"),
    ("note", "Note", "note-text-outline"),
)
_SEARCHED = ("name", "company", "phone", "email", "address", "note")


def date_in(typed: str) -> date | None:
    """Year first, with any marks between the parts."""
    match = re.fullmatch(r"((?:19|20)[0-9]{2})[-/. 年]([0-9]{1,2})[-/. 月]([0-9]{1,2})日?", typed.strip())
    try:
        return date(int(match[1]), int(match[2]), int(match[3])) if match else None
    except ValueError:
        return None


def birthday_of(person: Record) -> str:
    if not (born := date_in(person["birthday"])):
        return str(person["birthday"])
    # Windows has no dates before 1970, and a leap year has every day.
    return tr("{date}, {year}", date=date_of(timegm((2000, born.month, born.day, 0, 0, 0))), year=born.year)


def people_rows(people: Iterable[Record]) -> list[Node]:
    rows = [
        row("person", person["name"], value=person["id"], person=True, trailing="star" if person["starred"] else "")
        for person in people
    ]
    return rows or [nothing_here("account-search-outline", "No contacts")]


def people(context: Context) -> Node:
    create = floating_button("create", "plus", "Create contact")
    bar = over(
        search_bar("Search contacts"),
        icon_button("labels", "label-outline", "Favorites, labels and birthdays"),
        1,
        0.5,
        20,
    )
    return page(context, bar, people_rows(by_name(context.data["people"])), floating=create)


def search(context: Context) -> Node:
    found = (
        each for each in by_name(context.data["people"]) if matches_query(context, *map(each.__getitem__, _SEARCHED))
    )
    return page(context, query_bar(context, "Search contacts"), people_rows(found))


def person(context: Context) -> Node:
    record = context.record
    bar = top_bar(
        "",
        icon_button("share", "share-variant-outline", "Share"),
        icon_button("edit", "pencil-outline", "Edit contact"),
        icon_button("star", "star" if record["starred"] else "star-outline", "Favorite", record["starred"]),
        icon_button("delete", "trash-can-outline", "Delete"),
    )
    rows = [
        Node(WIDTH, 168, avatar(record["name"], WIDTH / 2, 80, 144)),
        label("title", record["name"], 28, "ink", centred=True),
    ]
    if record["company"]:
        rows.append(label("company", record["company"], 16, centred=True))
    actions = across(
        _action("call", "phone-outline", "Call", bool(record["phone"])),
        button("text", "Send message", filled=True, enabled=context.can("text")),
        _action("mail", "email-outline", "Send email", bool(record["email"])),
        gap=8,
    )
    return page(context, bar, [*rows, gap(12), actions, gap(16), *_cards(record)])


@cached(32)
def _action(name: str, mark: str, description: str, enabled: bool) -> Node:
    disc = icon(mark, 40, "on_tonal", on="tonal") if enabled else icon(mark, 40, "outline", on="raised")
    return touch(boxed(disc, pad=4), name, role="button", detail=tr(description))


@cached(256)
def _cards(record: Record) -> list[Node]:
    ways = [
        _detail(name, record[name], kind, mark, copies=True)
        for name, kind, mark in (
            ("phone", "Mobile", "phone-outline"),
            ("email", "Email", "email-outline"),
            ("address", "Address", "map-marker-outline"),
        )
        if record[name]
    ]
    about = [_detail("birthday", birthday_of(record), "Birthday", "cake-variant-outline")] if record["birthday"] else []
    about += [_detail("note", record["note"], "Note", "note-text-outline")] if record["note"] else []
    held = ", ".join(record["labels"]) or tr("None")
    about.append(row("assign", tr("Labels"), held, icon="label-outline", trailing="chevron-right", width=336))
    return [*([_card("Contact info", ways), gap(12)] if ways else []), _card("About", about)]


def _detail(name: str, value: str, kind: str, mark: str, *, copies: bool = False) -> Node:
    words = down(text(value, 17 if len(value) < 22 else 14, width=216, lines=0), text(tr(kind), 14, "muted"))
    line = group(boxed(across(space(24), icon(mark), space(24), words), pad=(0, 8), h=68), name)
    copy = icon_button("copy", "content-copy", tr("Copy {what}", what=tr(kind)), value=name) if copies else None
    return across(line, copy, width=336)


def _card(title: str, rows: list[Node]) -> Node:
    head = Node(336, 48, (Text(24, 28, tr(title), 16, medium=True),), meaning=Meaning("text", "heading", tr(title)))
    card = column([head, *rows, gap(8)], 336)
    return card._replace(ink=(Box(0, 0, 336, card.h, "card", 20),))


def editor(context: Context) -> Node:
    title = "Create contact" if context.frame["screen"] == "create" else "Edit contact"
    rows = [
        Node(WIDTH, 74, (Glyph(30, 37, mark),) if mark else (), ((60, 2, field(context, name, hint, 280)),))
        for name, hint, mark in _FIELDS
        # A form that was stored open by an earlier release has fewer.
        if name in context.form
    ]
    return page(context, top_bar(tr(title), button("save", "Save", filled=True, enabled=context.can("save"))), rows)


def delete(context: Context) -> Node:
    words = tr("{name} will be removed from this phone.", name=context.record["name"])
    return confirmation(context, "Delete contact?", words, "Delete")
