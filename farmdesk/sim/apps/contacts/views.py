"""The screens of Contacts."""

from collections.abc import Iterable

from farmdesk.sim.layout import WIDTH, Box, Glyph, Meaning, Node, Text, column
from farmdesk.sim.look import tr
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
)


def _rows(people: Iterable[Record]) -> list[Node]:
    rows = [
        row("person", person["name"], value=person["id"], person=True, trailing="star" if person["starred"] else "")
        for person in sorted(people, key=lambda person: person["name"].casefold())
    ]
    return rows or [nothing_here("account-search-outline", "No contacts")]


def people(context: Context) -> Node:
    create = floating_button("create", "plus", "Create contact")
    return page(context, search_bar("Search contacts"), _rows(context.data["people"]), floating=create)


def search(context: Context) -> Node:
    found = (
        item for item in context.data["people"] if matches_query(context, item["name"], item["company"], item["phone"])
    )
    return page(context, query_bar(context, "Search contacts"), _rows(found))


def person(context: Context) -> Node:
    record = context.record
    bar = top_bar(
        "",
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
    rows += [gap(12), button("text", "Send message", filled=True, enabled=context.can("text")), gap(16)]
    details = [
        row(name, record[name], tr(kind), value=None, icon=icon, width=336)
        for name, kind, icon in (("phone", "Mobile", "phone-outline"), ("email", "Email", "email-outline"))
        if record[name]
    ]
    if details:
        title = Node(
            336,
            48,
            (Text(24, 28, tr("Contact info"), 16, medium=True),),
            meaning=Meaning("text", "heading", tr("Contact info")),
        )
        card = column([title, *details, gap(8)], 336)
        rows.append(card._replace(ink=(Box(0, 0, 336, card.h, "card", 20),)))
    return page(context, bar, rows)


def editor(context: Context) -> Node:
    title = "Create contact" if context.frame["screen"] == "create" else "Edit contact"
    rows = [
        Node(WIDTH, 74, (Glyph(30, 37, icon),) if icon else (), ((60, 2, field(context, name, hint, 280)),))
        for name, hint, icon in _FIELDS
    ]
    return page(context, top_bar(tr(title), button("save", "Save", filled=True, enabled=context.can("save"))), rows)


def delete(context: Context) -> Node:
    return confirmation(
        context, "Delete contact?", tr("{name} will be removed from this phone.", name=context.record["name"]), "Delete"
    )
