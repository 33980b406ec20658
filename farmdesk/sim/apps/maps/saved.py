"""Home, work and lists of places."""

from farmdesk.sim.apps.maps import parts
from farmdesk.sim.layout import Node
from farmdesk.sim.look import plural, tr
from farmdesk.sim.material.boxes import boxed
from farmdesk.sim.material.choices import check_row
from farmdesk.sim.material.controls import button, field, icon_button
from farmdesk.sim.material.pages import confirmation, dialog, page, sheet, top_bar
from farmdesk.sim.material.rows import nothing_here
from farmdesk.sim.navigation import Context, Record

_MARKS = {"l0": ("heart", "#d93c3c"), "l1": ("flag", "#2c8c46")}


def _size(record: Record) -> str:
    return plural(len(record["places"]), "{n} place", "{n} places")


def saved(context: Context) -> Node:
    rows = []
    for key, label, change, mark in (
        ("home", "Home", "Change home", "home"),
        ("work", "Work", "Change work", "briefcase"),
    ):
        edit = icon_button("label", "pencil-outline", change, value=key)
        rows.append(parts.line("go", context.data[key], mark, tr(label), context.data[key], action=edit))
    rows += [parts.RULE, parts.section("Your lists"), boxed(button("new_list", "New list", outlined=True, width=328))]
    for each in context.data["lists"]:
        mark, colour = _MARKS.get(each["id"], ("format-list-bulleted", "#128a9c"))
        rows.append(parts.line("list", each["id"], mark, each["name"], _size(each), colour))
    return page(context, top_bar(tr("Saved"), up=False), rows, bottom=parts.foot(context))


def one_list(context: Context) -> Node:
    record, rows = context.record, []
    by_name = {each["name"]: each for each in context.data["places"]}
    for place in filter(None, map(by_name.get, record["places"])):
        kind = parts.kind_of(context, place)
        drop = icon_button("drop", "close", tr("Remove {name}", name=place["name"]), value=place["name"])
        detail = f"{kind['one']} · {tr('Rated {rating}', rating=place['rating'])}"
        rows.append(parts.line("place", place["id"], kind["icon"], place["name"], detail, kind["colour"], action=drop))
    tools = [icon_button("share", "share-variant-outline", "Share")]
    if not record["built_in"]:
        tools += [
            icon_button("rename", "pencil-outline", "Rename list"),
            icon_button("delete", "trash-can-outline", "Delete list"),
        ]
    shown = rows or [nothing_here("bookmark-outline", "No places yet")]
    return page(context, top_bar(record["name"], *tools), shown, bottom=parts.action("add", "Add a place"))


def save(context: Context) -> Node:
    name = context.record["name"]
    rows = [
        check_row("tick", each["id"], each["name"], name in each["places"], _size(each))
        for each in context.data["lists"]
    ]
    new = parts.line("new_list", "", "plus", tr("New list"))
    return sheet(context, tr("Save to a list"), [new, *rows], parts.action("done", "Done"))


def naming(context: Context) -> Node:
    is_new = context.frame["screen"] == "new_list"
    name = field(context, "name", "List name", 264, fill="card")
    return dialog(context, tr("New list" if is_new else "Rename list"), [name], "Create" if is_new else "Save")


def objection(context: Context) -> str:
    name = context.form["name"].strip().casefold()
    if not name:
        return tr("Give the list a name")
    own = context.subject if context.frame["screen"] == "rename" else ""
    is_taken = any(each["name"].casefold() == name and each["id"] != own for each in context.data["lists"])
    return tr("You already have a list of that name") if is_taken else ""


def delete_list(context: Context) -> Node:
    words = tr('"{name}" and what is saved in it will be gone for good.', name=context.record["name"])
    return confirmation(context, "Delete this list?", words, "Delete")
