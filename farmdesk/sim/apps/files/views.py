"""One file, and the sheets and dialogs that act on files."""

from farmdesk.sim.apps.files.lists import KINDS, ORDERS, location, size_of, thumbnail
from farmdesk.sim.formats import day_of, duration, time_of_day
from farmdesk.sim.layout import WIDTH, Node, spread
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import art, boxed, down, text
from farmdesk.sim.material.controls import field, gap, icon_button
from farmdesk.sim.material.pages import confirmation, dialog, page, sheet, top_bar
from farmdesk.sim.material.rows import fact, radio_row, row
from farmdesk.sim.navigation import Context, Record

_KB_A_SECOND = {"video": 900, "audio": 16}


def preview(context: Context) -> Node:
    file = context.record
    copy = (icon_button("copy_text", "content-copy", "Copy text"),) * bool(file["text"])
    top = top_bar(file["name"], *copy, icon_button("details", "information-outline", "Details"))
    tools = [icon_button(name, picture, title) for name, title, picture in _actions(file) if name != "details"]
    foot = boxed(spread(tools), "card", h=56)
    if file["text"]:
        lines = [text(line, 15, "#202124", width=280, lines=0, name="line") for line in file["text"].split("\n")]
        paper = down(*lines, gap=10)
        return page(
            context,
            top,
            [boxed(down(paper, gap(max(0, 380 - paper.h))), "#ffffff", pad=24, radius=4, outline="faint")],
            bottom=foot,
        )
    face = (
        art(file["art"], file["art_seed"], WIDTH, 203 if file["kind"] == "video" else 270)
        if file["art"]
        else thumbnail(file, 144)
    )
    rate = _KB_A_SECOND.get(file["kind"])
    words = size_of(file["size_kb"]) + (f" · {duration(file['size_kb'] // rate)}" if rate else "")
    return page(context, top, [gap(64), face, gap(16), text(words, 14, "muted", name="summary")], bottom=foot)


def _actions(file: Record) -> tuple[tuple[str, str, str], ...]:
    return (
        ("share", "Share", "share-variant-outline"),
        ("star", "Remove star" if file["starred"] else "Add star", "star" if file["starred"] else "star-outline"),
        ("move", "Move to", "folder-move-outline"),
        ("copy", "Copy to", "file-multiple-outline"),
        ("rename", "Rename", "pencil-outline"),
        ("details", "Details", "information-outline"),
        ("delete", "Move to bin", "delete-outline"),
    )


def options(context: Context) -> Node:
    file = context.record
    return sheet(context, file["name"], [row(name, tr(title), icon=picture) for name, title, picture in _actions(file)])


def binned(context: Context) -> Node:
    rows = [
        row("restore", tr("Restore"), location(context.record["folder"]), icon="restore"),
        row("erase", tr("Delete forever"), icon="delete-forever-outline"),
    ]
    return sheet(context, context.record["name"], rows)


def details(context: Context) -> Node:
    file = context.record
    facts = {
        "Category": tr(KINDS[file["kind"]][0]),
        "Size": size_of(file["size_kb"]),
        "Location": location(file["folder"]),
        "Modified": f"{day_of(file['time'])} · {time_of_day(file['time'])}",
    }
    rows = [thumbnail(file, 96), gap(12), text(file["name"], 18, lines=3, medium=True, name="name"), gap(16)]
    return page(context, top_bar(tr("Details")), [*rows, *(fact(label, value) for label, value in facts.items())])


def sort(context: Context) -> Node:
    rows = [
        radio_row("order", tr(title), code == context.data["order"], value=code) for code, (title, _) in ORDERS.items()
    ]
    return sheet(context, tr("Sort by"), rows)


def name(context: Context) -> Node:
    title = "Rename" if context.frame["screen"] == "rename" else "New folder"
    return dialog(context, tr(title), [field(context, "name", "Name", 264, fill="card")], "OK")


def erase(context: Context) -> Node:
    warning = tr("{name} cannot be brought back.", name=context.record["name"])
    return confirmation(context, "Delete forever?", warning, "Delete")


def delete_folder(context: Context) -> Node:
    return confirmation(context, "Delete this folder?", location(context.record["path"]), "Delete")


def empty(context: Context) -> Node:
    warning = tr("Every file in the bin will be deleted forever.")
    return confirmation(context, "Empty the bin?", warning, "Empty bin")
