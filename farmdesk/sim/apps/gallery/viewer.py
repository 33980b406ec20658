"""One picture, and the sheets and dialogs that act on pictures."""

from farmdesk.sim.apps.gallery.data import picked, targets
from farmdesk.sim.apps.gallery.grids import DELETE, count_of, cover, toolbar
from farmdesk.sim.formats import day_of, iso_date, time_of_day
from farmdesk.sim.layout import WIDTH, Box, Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import across, art, boxed, down, icon, space, text, touch
from farmdesk.sim.material.controls import button, field, gap, icon_button
from farmdesk.sim.material.pages import confirmation, dialog, page, sheet, top_bar
from farmdesk.sim.material.rows import fact
from farmdesk.sim.navigation import Context, Record

BLACK, WHITE = "#000000", "#ffffff"


def neighbour(context: Context, step: int) -> Record | None:
    """In the order of the main grid."""
    shown = sorted((each for each in context.all("photos") if not each["binned"]), key=lambda each: -each["time"])
    index = next((index + step for index, each in enumerate(shown) if each["id"] == context.subject), -1)
    return shown[index] if 0 <= index < len(shown) else None


def taken_at(photo: Record) -> str:
    return f"{day_of(photo['time'])} · {time_of_day(photo['time'])}"


def viewer(context: Context) -> Node:
    photo = context.record
    heart = icon_button(
        "favour", "heart" if photo["favourite"] else "heart-outline", "Favourite", photo["favourite"], WHITE
    )
    top = top_bar(
        photo["title"], heart, icon_button("details", "information-outline", "Details", colour=WHITE), colour=WHITE
    )
    tools = toolbar(
        (
            ("share", "share-variant-outline", "Share"),
            ("edit", "pencil-outline", "Edit"),
            ("add", "playlist-plus", "Add to album"),
            DELETE,
        ),
        "",
        WHITE,
    )
    before, after = (
        icon_button(name, picture, label, colour=WHITE) if neighbour(context, step) else space(48, 48)
        for name, picture, label, step in (
            ("newer", "chevron-left", "Previous picture", -1),
            ("older", "chevron-right", "Next picture", 1),
        )
    )
    where = down(
        text(taken_at(photo), 13, "#c8c8c8", name="taken"),
        text(photo["place"], 13, "#c8c8c8", most=250, name="place"),
        align="centre",
    )
    caption = text(photo["caption"], 15, WHITE, lines=2, align="centre", name="caption") if photo["caption"] else None
    middle = down(
        art(photo["kind"], photo["id"], WIDTH, 270),
        across(before, space, where, space, after, width=WIDTH),
        caption,
        gap=6,
        align="centre",
    )
    body = down(top, boxed(middle, h=context.height - top.h - tools.h), tools)
    return body._replace(ink=(Box(0, 0, WIDTH, context.height, BLACK),))


def details(context: Context) -> Node:
    photo = context.record
    name = f"IMG_{iso_date(photo['time']).replace('-', '')}_{time_of_day(photo['time']).replace(':', '')}.jpg"
    facts = {
        "Taken": taken_at(photo),
        "Place": photo["place"],
        "Caption": photo["caption"],
        "Albums": ", ".join(photo["albums"]),
        "File": name,
        "Size": f"{photo['size_kb'] / 1000:.1f} MB",
        "Resolution": f"{photo['width']} × {photo['height']}",
    }
    return sheet(context, photo["title"], [fact(label, value, 320) for label, value in facts.items() if value])


def edit(context: Context) -> Node:
    photo, save = context.record, button("enter", "Save", filled=True, enabled=context.can("enter"))
    fields = (
        field(context, name, hint, 328)
        for name, hint in (("title", "Title"), ("caption", "Caption"), ("place", "Place"))
    )
    return page(
        context,
        top_bar(tr("Edit picture"), save, space(4)),
        [art(photo["kind"], photo["id"], 160, 120, 14), gap(12), *fields],
    )


def add(context: Context) -> Node:
    def line(face: Node, title: str, detail: str, name: str, value: str) -> Node:
        words = down(text(title, width=252), text(detail, 13, "muted") if detail else None)
        return touch(boxed(across(face, words, gap=16), pad=(20, 5)), name, value)

    rows = [line(icon("plus", 52, "on_tonal", on="tonal", radius=10), tr("New album"), "", "new_album", "")]
    for album in context.all("albums"):
        face, count = cover(context.all("photos"), album["name"], 52, 10)
        rows.append(line(face, album["name"], count, "album", album["name"]))
    return sheet(context, tr("Add to album"), rows)


def new_album(context: Context) -> Node:
    return dialog(context, tr("New album"), [field(context, "name", "Album name", 264, fill="card")], "Create")


def delete(context: Context) -> Node:
    warning = tr("{count} can be restored from the bin.", count=count_of(len(targets(context))))
    return confirmation(context, "Move to the bin?", warning, "Move to bin")


def erase(context: Context) -> Node:
    count = len(picked(context.below)) or sum(each["binned"] for each in context.all("photos"))
    warning = tr("{count} will be gone for good.", count=count_of(count))
    return confirmation(context, "Delete forever?", warning, "Delete")


def delete_album(context: Context) -> Node:
    warning = tr("The pictures in {name} stay in your gallery.", name=context.record["name"])
    return confirmation(context, "Delete this album?", warning, "Delete")
