"""The screens that show many pictures. Any of them can be in the midst of a selection."""

from itertools import groupby

from farmdesk.sim.apps.gallery.data import picked
from farmdesk.sim.formats import day_of, midnight
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, art, boxed, down, flow, grid, group, icon, over, space, text, touch
from farmdesk.sim.material.choices import chip
from farmdesk.sim.material.controls import button, gap, icon_button
from farmdesk.sim.material.pages import page, query_bar, tab_bar, top_bar
from farmdesk.sim.material.rows import nothing_here
from farmdesk.sim.navigation import Context, Record

TABS = (
    ("photos", "image-outline", "Pictures"),
    ("albums", "image-multiple-outline", "Albums"),
    ("favourites", "heart-outline", "Favourites"),
)
_SIDE = 116
Tool = tuple[str, str, str]
_FAVOUR, _ALBUM = ("favour", "heart-outline", "Favourite"), ("add", "playlist-plus", "Add to album")
DELETE = ("delete", "delete-outline", "Delete")


def count_of(count: int) -> str:
    return plural(count, "{n} picture", "{n} pictures")


@cached(1024)
def _tile(photo: Record, chosen: bool | None) -> Node:
    side = _SIDE - 20 * bool(chosen)
    face = art(photo["kind"], photo["id"], side, side, 10 * bool(chosen))
    face = boxed(face, "tonal", pad=10) if chosen else face
    if photo["favourite"]:
        face = over(face, icon("heart", 22, "#e0315f", on="#ffffff"), 1, 1, 5)
    if chosen is not None:
        face = over(
            face, icon("check-circle", 22, "primary") if chosen else icon("circle-outline", 22, "#ffffff"), 0, 0, 4
        )
    face = down(
        face, text(photo["title"], 11.5, "muted", width=_SIDE - 6, align="centre"), gap(3), gap=2, align="centre"
    )
    detail = ", ".join(filter(None, (photo["place"], day_of(photo["time"]), tr("Favourite") * photo["favourite"])))
    role = "item" if chosen is None else "checkbox"
    return touch(face, "photo", photo["id"], role=role, detail=detail, checked=chosen, hold="pick")


@cached(128)
def _rows(photos: list[Record], scope: str, key: str, selection: str | None) -> list[Node]:
    """By day, the newest first; only the main grid and a search have headings."""

    def fits(photo: Record) -> bool:
        if scope == "search":
            return key in f"{photo['title']}\n{photo['place']}\n{photo['caption']}".casefold()
        return key in photo["albums"] if scope == "album" else photo["favourite"] or scope != "favourites"

    shown = sorted(
        (each for each in photos if each["binned"] == (scope == "bin") and fits(each)), key=lambda each: -each["time"]
    )
    has_days, ids, rows = scope in ("photos", "search"), (selection or "").split(), []
    for day, alike in groupby(shown, lambda each: midnight(each["time"]) * has_days):
        taken = list(alike)
        if has_days:
            line = across(
                text(day_of(day), 15, medium=True), space, text(taken[0]["place"], 13, "muted", most=160), width=336
            )
            rows.append(group(boxed(line, pad=(0, 9)), "day"))
        rows += grid([_tile(each, None if selection is None else each["id"] in ids) for each in taken], 3, 354, 3)
    return rows


@cached(32)
def toolbar(tools: tuple[Tool, ...], fill: str = "card", colour: str = "ink") -> Node:
    share = WIDTH / len(tools)
    faces = [
        down(icon(picture, 22, colour), text(tr(title), 11, colour, most=share), gap=3, align="centre")
        for _, picture, title in tools
    ]
    return boxed(
        across(
            *(
                touch(boxed(face, w=share, h=64), tool[0], role="button")
                for face, tool in zip(faces, tools, strict=True)
            )
        ),
        fill,
    )


def _pictures(
    context: Context,
    top: Node,
    tools: tuple[Tool, ...],
    key: str = "",
    *,
    bottom: Node | None = None,
    lead: Node | None = None,
) -> Node:
    selection = context.form["picked"] if context.form["selecting"] else None
    rows = _rows(context.all("photos"), context.frame["screen"], key, selection)
    if selection is not None:
        count = text(tr("{n} selected", n=len(picked(context.form))), 20, name="title")
        top, bottom = (
            boxed(across(icon_button("unselect", "close", "Cancel"), count, gap=8, width=352), h=top.h, w=WIDTH),
            toolbar(tools),
        )
    return page(context, top, [lead, *(rows or [nothing_here("image-off-outline", "No pictures here")])], bottom=bottom)


def _select() -> Node:
    return icon_button("select", "checkbox-multiple-marked-outline", "Select")


def tab(context: Context) -> Node:
    screen = context.frame["screen"]
    top = top_bar(
        tr("Pictures" if screen == "photos" else "Favourites"),
        icon_button("search", "magnify", "Search"),
        _select(),
        up=False,
    )
    favour = _FAVOUR if screen == "photos" else ("favour", "heart-off-outline", "Unfavourite")
    return _pictures(context, top, (favour, _ALBUM, DELETE), bottom=tab_bar(TABS, screen))


def album(context: Context) -> Node:
    name = context.record["name"]
    top = top_bar(name, _select(), icon_button("delete_album", "folder-remove-outline", "Delete album"))
    return _pictures(context, top, (_FAVOUR, _ALBUM, ("take_out", "playlist-minus", "Take out"), DELETE), name)


def bin_(context: Context) -> Node:
    tools = (("restore", "restore", "Restore"), ("erase", "delete-forever-outline", "Delete forever"))
    return _pictures(context, top_bar(tr("Bin"), button("empty", "Empty bin", enabled=context.can("empty"))), tools)


@cached(32)
def _places(photos: list[Record]) -> Node:
    places = sorted({each["place"] for each in photos if each["place"] and not each["binned"]})
    return down(
        gap(16),
        text(tr("Places"), 15, medium=True),
        gap(6),
        flow(chip("place", each, each, None, "map-marker-outline", 16) for each in places),
    )


def search(context: Context) -> Node:
    top, query = query_bar(context, "Titles, places and captions"), context.form["query"].strip().casefold()
    return (
        _pictures(context, top, (_FAVOUR, _ALBUM, DELETE), query)
        if query
        else page(context, top, [_places(context.all("photos"))])
    )


def cover(photos: list[Record], name: str, side: float, radius: float) -> tuple[Node, str]:
    """An album's newest picture, and how many it has."""
    held = [each for each in photos if name in each["albums"] and not each["binned"]]
    if not held:
        return icon("image-outline", side, "outline", on="raised", radius=radius), count_of(0)
    newest = max(held, key=lambda each: each["time"])
    return art(newest["kind"], newest["id"], side, side, radius), count_of(len(held))


@cached(32)
def _shelf(photos: list[Record], albums: list[Record]) -> list[Node]:
    def card(album: Record) -> Node:
        face, count = cover(photos, album["name"], 156, 18)
        return touch(
            down(face, gap(6), text(album["name"], 15, width=156, medium=True), text(count, 12, "muted")),
            "album",
            album["id"],
        )

    line = across(
        icon("delete-outline"),
        text(tr("Bin"), 16),
        space,
        text(count_of(sum(each["binned"] for each in photos)), 13, "muted"),
        gap=14,
        width=296,
    )
    return [touch(boxed(line, "card", pad=16, radius=18), "bin"), gap(16), *grid([*map(card, albums)], 2, gap=16)]


def albums(context: Context) -> Node:
    top = top_bar(tr("Albums"), icon_button("new_album", "plus", "New album"), up=False)
    return page(context, top, _shelf(context.all("photos"), context.all("albums")), bottom=tab_bar(TABS, "albums"))
