"""The screens of Notes."""

from farmdesk.sim.apps.notes import cards
from farmdesk.sim.apps.notes.data import COLOURS
from farmdesk.sim.formats import date_of, time_of_day
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, flow, grid, icon, over, space, text, touch
from farmdesk.sim.material.choices import chip, chips
from farmdesk.sim.material.controls import bare_field, button, field, floating_button, gap, icon_button
from farmdesk.sim.material.pages import confirmation, dialog, page, query_bar, search_bar, sheet, top_bar
from farmdesk.sim.material.rows import nothing_here, radio_row, row
from farmdesk.sim.navigation import Context, Record


def home(context: Context) -> Node:
    names = [folder["name"] for folder in context.all("folders")]
    chosen = context.form["folder"] if context.form["folder"] in names else ""
    filters = _filters(context.all("folders"), chosen)
    wall = cards.wall(context, cards.kept(context.all("notes"), chosen), filters.h)
    rows = [filters, wall or nothing_here("lightbulb-outline", "Notes that you add appear here")]
    return page(context, search_bar("Search your notes"), rows, bottom=_tools())


@cached(64)
def _filters(folders: list[Record], chosen: str) -> Node:
    named = [chip("filter", each["name"], each["name"], each["name"] == chosen, radius=16) for each in folders]
    return flow([chip("filter", "", tr("All"), not chosen, radius=16), *named], 336, 5)


@cached(8)
def _tools() -> Node:
    tools = across(
        icon_button("new", "checkbox-marked-outline", "New checklist", value="list"),
        icon_button("folders", "folder-outline", "Folders"),
        icon_button("bin", "delete-outline", "Bin"),
        space,
        floating_button("new", "plus", "New note"),
        width=WIDTH - 24,
    )
    return boxed(tools, "card", w=WIDTH, h=72)


def _swatch(colour: str, chosen: bool, size: float) -> Node:
    disc = boxed(space(), colour, w=size, h=size, radius=size / 2, outline="primary" if chosen else "faint")
    return over(disc, icon("check", size / 2, "ink")) if chosen else disc


@cached(32)
def _colour_filter(chosen: str) -> Node:
    def choice(code: str) -> Node:
        face = boxed(_swatch(code, code == chosen, 34), pad=6)
        return touch(face, "colour", code, role="checkbox", title=tr(COLOURS[code]), checked=code == chosen)

    return across(*map(choice, COLOURS))


def search(context: Context) -> Node:
    form, kinds = context.form, {"text": "Text notes", "list": "Checklists"}
    filters = down(gap(4), chips("kind", kinds, form["kind"]), _colour_filter(form["colour"]), align="centre")
    found = cards.found(context.all("notes"), form["query"].strip().casefold(), form["kind"], form["colour"])
    wall = cards.wall(context, found, filters.h) or nothing_here("magnify", "No matching notes")
    return page(context, query_bar(context, "Search your notes"), [filters, wall])


@cached()
def _item(item: str, done: bool) -> Node:
    words = text(item, 16, "muted" if done else "ink", width=218, lines=3, struck=done)
    line = across(icon("checkbox-marked" if done else "checkbox-blank-outline", 22), words, gap=14)
    cross = touch(boxed(icon("close", 18), pad=12), "remove_item", item, role="button", title=item, detail=tr("Remove"))
    return across(touch(boxed(line, pad=(4, 8), h=44), "item", item, role="checkbox", checked=done), cross)


def note(context: Context) -> Node:
    record = context.record
    bar = top_bar(
        "",
        icon_button("pin", "pin" if record["pinned"] else "pin-outline", "Pin", record["pinned"]),
        icon_button("share", "share-variant-outline", "Share"),
        icon_button("edit", "pencil-outline", "Edit"),
    )
    lines: list[Node | None] = [text(cards.name_of(record), 22, width=304, lines=3, name="title"), gap(10)]
    if record["kind"] == "list":
        entry = across(icon_button("add_item", "plus", "Add"), bare_field(context, "item", "List item", 256))
        ticked = text(plural(len(record["done"]), "{n} ticked item", "{n} ticked items"), 13, "muted")
        lines += [*(_item(item, False) for item in record["todo"]), entry]
        lines += [block(304, 1), gap(10), ticked] * bool(record["done"]) + [
            _item(item, True) for item in record["done"]
        ]
    else:
        lines += [text(record["text"], 16, width=304, lines=0, name="text"), gap(48)]
    folder = chip("move", "", record["folder"] or tr("No folder"), leading="folder-outline")
    edited = tr("Edited {date}, {time}", date=date_of(record["edited_at"]), time=time_of_day(record["edited_at"]))
    foot = across(
        icon_button("colour", "palette-outline", "Colour"),
        icon_button("copy", "content-copy", "Copy text"),
        lambda room: text(edited, 12, "muted", width=room, align="centre", name="edited"),
        icon_button("delete", "delete-outline", "Delete"),
        width=WIDTH - 8,
    )
    body = cards.paper(down(*lines, gap(8), folder), record["colour"], 16)
    return page(context, bar, [body], bottom=boxed(foot, pad=4))


def editor(context: Context) -> Node:
    is_list = context.form["kind"] == "list"
    save = button("save", "Save", filled=True, enabled=context.can("save"))
    body = bare_field(context, "text", "One item on each line" if is_list else "Note", 344, lines=7)
    rows = [bare_field(context, "title", "Title", 344), block(312, 1), body]
    return page(context, top_bar(tr("Checklist" if is_list else "Text note"), save, space(4)), rows)


def colour(context: Context) -> Node:
    chosen, swatches = context.record["colour"], []
    for code, name in COLOURS.items():
        face = down(_swatch(code, code == chosen, 52), text(tr(name), 12), gap=4, align="centre")
        swatches.append(touch(face, "colour", code, role="radio", checked=code == chosen))
    return sheet(context, tr("Colour"), grid(swatches, 4, gap=12))


def move(context: Context) -> Node:
    current = context.record["folder"]
    rows = [radio_row("folder", each["name"], each["name"] == current) for each in context.all("folders")]
    return sheet(context, tr("Move to folder"), [*rows, radio_row("folder", tr("No folder"), not current, value="")])


def folders(context: Context) -> Node:
    def line(folder: Record) -> Node:
        name = folder["name"]
        count = sum(each["folder"] == name and not each["binned"] for each in context.all("notes"))
        tools = (
            touch(boxed(icon(picture), pad=12), event, folder["id"], role="button", title=name, detail=tr(label))
            for event, picture, label in (
                ("rename", "pencil-outline", "Rename"),
                ("delete", "delete-outline", "Delete"),
            )
        )
        count_line = plural(count, "{n} note", "{n} notes")
        return across(row("folder", name, count_line, value=name, icon="folder", width=256), *tools, width=WIDTH)

    add = floating_button("new", "folder-plus-outline", "New folder", extended=True)
    return page(context, top_bar(tr("Folders")), map(line, context.all("folders")), floating=add)


def name_folder(context: Context) -> Node:
    title = "Rename folder" if context.frame["screen"] == "rename_folder" else "New folder"
    return dialog(context, tr(title), [field(context, "name", "Folder name", 264, fill="card")], "Save")


def delete_folder(context: Context) -> Node:
    warning = tr("The notes in {name} are kept, with no folder.", name=context.record["name"])
    return confirmation(context, "Delete this folder?", warning, "Delete")


def bin_(context: Context) -> Node:
    wall = cards.wall(context, cards.binned(context.all("notes")))
    bar = top_bar(tr("Bin"), button("empty", "Empty bin", enabled=bool(wall)))
    return page(context, bar, [wall or nothing_here("delete-outline", "No notes in the bin")])


def binned(context: Context) -> Node:
    record = context.record
    body = text(
        "\n".join((record["text"], *record["todo"], *record["done"])).strip(), 15, width=288, lines=0, name="text"
    )
    rows = [
        row("restore", tr("Restore"), icon="restore"),
        row("erase", tr("Delete forever"), icon="delete-forever-outline"),
    ]
    return sheet(context, cards.name_of(record), [cards.paper(body, record["colour"], 16), gap(8), *rows])


def erase(context: Context) -> Node:
    warning = tr("{title} cannot be brought back.", title=cards.name_of(context.record))
    return confirmation(context, "Delete forever?", warning, "Delete")


def empty(context: Context) -> Node:
    warning = tr("Every note in the bin will be deleted forever.")
    return confirmation(context, "Empty the bin?", warning, "Empty bin")
