"""Labels, which group people, and the lists of favourites and birthdays. A person holds the names of their labels."""

from farmdesk.sim.apps.contacts.names import by_name
from farmdesk.sim.apps.contacts.views import birthday_of, people_rows
from farmdesk.sim.formats import iso_date
from farmdesk.sim.layout import Node
from farmdesk.sim.look import plural, tr
from farmdesk.sim.material.choices import check_row
from farmdesk.sim.material.controls import button, field, icon_button
from farmdesk.sim.material.pages import confirmation, dialog, page, sheet, top_bar
from farmdesk.sim.material.rows import heading, nothing_here, row
from farmdesk.sim.navigation import BACK, Context, Edge, Record, View


def _members(context: Context, label: Record) -> list[Record]:
    return [person for person in by_name(context.data["people"]) if label["name"] in person["labels"]]


def _labels(context: Context) -> Node:
    rows = [
        row("favorites", tr("Favorites"), icon="star-outline"),
        row("birthdays", tr("Birthdays"), icon="cake-variant-outline"),
        heading("Labels"),
    ]
    for each in context.data["labels"]:
        count = plural(len(_members(context, each)), "{n} contact", "{n} contacts")
        rows.append(row("label", each["name"], count, value=each["id"], icon="label-outline"))
    return page(context, top_bar(tr("Organize")), [*rows, row("new_label", tr("Create label"), icon="plus")])


def _label(context: Context) -> Node:
    add = icon_button("members", "account-multiple-plus-outline", "Choose members")
    bar = top_bar(context.record["name"], add, icon_button("delete", "trash-can-outline", "Delete label"))
    return page(context, bar, people_rows(_members(context, context.record)))


def _choose_members(context: Context) -> Node:
    name = context.record["name"]
    rows = [
        check_row("member", each["id"], each["name"], name in each["labels"])
        for each in by_name(context.data["people"])
    ]
    return page(context, top_bar(name, button("done", "Done", filled=True)), rows)


def _assign(context: Context) -> Node:
    held = context.record["labels"]
    rows = [check_row("label", each["name"], each["name"], each["name"] in held) for each in context.data["labels"]]
    return sheet(context, tr("Labels"), rows, button("done", "Done", filled=True, width=312))


def _new_label(context: Context) -> Node:
    return dialog(context, tr("Create label"), [field(context, "name", "Label name", 264, fill="card")], "OK")


def _confirm_delete(context: Context) -> Node:
    return confirmation(context, "Delete label?", tr("Its contacts will be kept."), "Delete")


def _favorites(context: Context) -> Node:
    starred = (person for person in by_name(context.data["people"]) if person["starred"])
    return page(context, top_bar(tr("Favorites")), people_rows(starred))


def _birthdays(context: Context) -> Node:
    today = iso_date(context.now)[5:]
    people = [person for person in context.data["people"] if person["birthday"]]
    rows = [
        row("person", each["name"], birthday_of(each), value=each["id"], person=True)
        for each in sorted(people, key=lambda each: (each["birthday"][5:] < today, each["birthday"][5:]))
    ]
    empty = nothing_here("cake-variant-outline", "No birthdays")
    return page(context, top_bar(tr("Birthdays")), [heading("Next first"), *rows] if rows else [empty])


def _is_new_name(context: Context) -> bool:
    name = context.form["name"].strip().casefold()
    return bool(name) and all(each["name"].casefold() != name for each in context.data["labels"])


def _create(context: Context) -> None:
    context.subject = context.add("labels", name=context.form["name"].strip())


def _delete(context: Context) -> None:
    for person in _members(context, context.record):
        context.toggle(f"people.{person['id']}.labels", context.record["name"])
    context.remove("labels", context.subject)


def _asks_label(person: Record, label: str) -> str:
    words = 'Take the label "{label}" off {name}' if label in person["labels"] else 'Give {name} the label "{label}"'
    return tr(words, label=label, name=person["name"])


VIEWS = {
    "labels": View(_labels),
    "label": View(_label, "labels"),
    "members": View(_choose_members, "labels"),
    "assign": View(_assign, "people", sheet=True),
    "new_label": View(_new_label, form=lambda _: {"name": ""}, focus="name", dialog=True),
    "delete_label": View(_confirm_delete, "labels", dialog=True),
    "favorites": View(_favorites),
    "birthdays": View(_birthdays),
}
EDGES = (
    *(Edge("labels", screen, screen) for screen in ("label", "favorites", "birthdays", "new_label")),
    *(Edge(source, "person", "person") for source in ("label", "favorites", "birthdays")),
    *(Edge(source, "done", BACK) for source in ("members", "assign")),
    Edge("label", "members", "members"),
    Edge("label", "delete", "delete_label"),
    Edge("members", "member", update=lambda c: c.toggle(f"people.{c.value}.labels", c.record["name"])),
    Edge(
        "assign",
        "label",
        update=lambda c: c.toggle(f"people.{c.subject}.labels", c.value),
        asks=lambda c: _asks_label(c.record, c.value),
    ),
    Edge(
        "new_label",
        "enter",
        "label",
        guard=_is_new_name,
        refusal=lambda c: tr("That label already exists" if c.form["name"].strip() else "Enter a name"),
        update=_create,
        replace=True,
        asks=lambda c: tr('In Contacts, create the label "{label}"', label=c.form["name"]),
    ),
    Edge(
        "delete_label",
        "enter",
        BACK,
        update=_delete,
        asks=lambda c: tr('In Contacts, delete the label "{label}"', label=c.record["name"]),
    ),
)
