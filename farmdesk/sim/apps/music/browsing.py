"""Finding music: the home shelves, genres, search and the library."""

from collections.abc import Iterator
from itertools import chain

from farmdesk.sim.apps.music.parts import (
    counted,
    cover,
    entry,
    framed,
    look_up,
    section,
    song_rows,
    tile_of,
)
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, art, boxed, down, flow, grid, icon, over, space, text, touch
from farmdesk.sim.material.controls import icon_button
from farmdesk.sim.material.pages import Rows, page, query_bar, sheet, top_bar
from farmdesk.sim.material.rows import nothing_here, radio_row, row
from farmdesk.sim.navigation import Context, Record

_SHELVES = {
    "mixes": ("Made for you", "mix"),
    "new": ("New releases", "album"),
    "artists": ("Popular artists", "artist"),
    "suggested": ("Albums you may like", "album"),
}
_KINDS = {"song": "Songs", "artist": "Artists", "album": "Albums", "playlist": "Playlists"}
_ORDERS = {"added": "Recently added", "name": "Alphabetical", "size": "Most songs"}
Item = tuple[str, Record]
"""The screen that shows a record, and the record."""


@cached(64)
def _ranked(records: list[Record], field: str) -> list[Record]:
    return sorted(records, key=lambda record: -record[field])


def _shelf(context: Context, name: str) -> list[Record]:
    if name == "new":
        return _ranked(context.content["albums"], "year")[:9]
    if name == "artists":
        return _ranked(context.content["artists"], "listeners")
    return look_up(context, "albums", context.data["suggested"]) if name == "suggested" else context.all("mixes")


@cached()
def _shortcut(kind: str, record_id: str, title: str) -> Node:
    face = across(cover(kind, record_id, 52), text(title, 13, width=96, lines=2, medium=True), gap=8, width=160)
    return touch(boxed(face, "card", radius=4), kind, record_id)


@cached(1024)
def _three(kind: str, *records: Record) -> Node:
    return grid([tile_of(kind, record) for record in records], 3)[0]


def home(context: Context) -> Node:
    hour = context.now // 3600 % 24
    greeting = "Good morning" if 4 <= hour < 12 else "Good afternoon" if 12 <= hour < 18 else "Good evening"
    actions = (
        icon_button("history", "history", "Recently played", colour="ink"),
        icon_button("settings", "cog-outline", "Settings", colour="ink"),
    )
    shortcuts = [_shortcut("playlist", each["id"], each["name"]) for each in context.data["playlists"][:3]]
    rows = grid([_shortcut("liked", "", tr("Liked Songs")), *shortcuts], 2)
    for name, (title, kind) in _SHELVES.items():
        rows += [section(title, name), _three(kind, *_shelf(context, name)[:3])]
    return framed(context, top_bar(tr(greeting), *actions, up=False), rows)


def shelf(context: Context) -> Node:
    title, kind = _SHELVES[context.subject]
    return framed(
        context,
        top_bar(tr(title)),
        grid([tile_of(kind, each, 156) for each in _shelf(context, context.subject)], 2, gap=16),
    )


@cached(8)
def _genres(genres: list[Record]) -> list[Node]:
    tiles = []
    for genre in genres:
        card = over(
            boxed(space(), genre["colour"], w=160, h=88, radius=6), art("album", genre["id"], 48, 48, 4), 1, 1, 6
        )
        tiles.append(
            touch(over(card, text(genre["name"], 16, "#ffffff", medium=True, most=140), 0, 0, 10), "genre", genre["id"])
        )
    hint = across(
        icon("magnify", 24, "#121212"),
        text(tr("Songs, artists or albums"), 15, "#121212", width=268, medium=True),
        gap=10,
    )
    return [
        touch(boxed(hint, "#ffffff", w=328, h=48, radius=6), "search", role="button"),
        section("Browse all"),
        *grid(tiles, 2),
    ]


def browse(context: Context) -> Node:
    return framed(context, top_bar(tr("Search"), up=False), _genres(context.content["genres"]))


def top_songs(context: Context, field: str, name: str) -> list[Record]:
    return [song for song in _ranked(context.content["songs"], "plays") if song[field] == name][:5]


def genre(context: Context) -> Node:
    name = context.record["name"]
    rows: list[Node | Many] = [section("Top songs"), song_rows(context, top_songs(context, "genre", name))]
    for title, kind in (("Artists", "artist"), ("Albums", "album")):
        rows += [
            section(title),
            *grid([tile_of(kind, each) for each in context.all(f"{kind}s") if each["genre"] == name], 3),
        ]
    return framed(context, top_bar(name, fill=context.record["colour"]), rows)


@cached(64)
def _filters(chosen: str, *kinds: str) -> Node:
    pills = []
    for kind in kinds:
        fill, ink = ("primary", "on_primary") if kind == chosen else ("raised", "ink")
        face = boxed(text(tr(_KINDS[kind]), 13, ink), fill, pad=(12, 0), h=32, radius=16, margin=(0, 6))
        pills.append(touch(face, "kind", kind, role="checkbox", checked=kind == chosen))
    return boxed(flow(pills, gap=6), w=WIDTH)


def _name(item: Item) -> str:
    return str(item[1].get("title") or item[1]["name"])


def _entry(item: Item) -> Node:
    kind, record = item
    if kind == "artist":
        return entry(kind, record["id"], record["name"], tr("Artist"))
    detail = (
        f"{tr('Album')} · {record['artist']}"
        if kind == "album"
        else f"{tr('Playlist')} · {counted(len(record['songs']))}"
    )
    return entry(kind, record["id"], _name(item), detail)


@cached(1024)
def _searched(record: Record) -> str:
    return " ".join(record.get(field, "") for field in ("title", "name", "artist", "album")).casefold()


@cached()
def matches(records: list[Record], query: str) -> list[Record]:
    for word in query.casefold().split():
        records = [record for record in records if word in _searched(record)]
    return records


def found_songs(context: Context) -> list[Record]:
    return matches(context.content["songs"], context.form["query"]) if context.form["kind"] in ("", "song") else []


def _of_kind(context: Context, kind: str, records: list[Record]) -> Iterator[Item]:
    if context.form["kind"] in ("", "playlist" if kind == "mix" else kind):
        yield from ((kind, record) for record in records)


def search(context: Context) -> Node:
    query, bar = context.form["query"].strip(), query_bar(context, "Songs, artists or albums")
    # The keyboard takes the place of the mini player and the tabs.
    show = page if context.state["os"]["session"]["keyboard"] else framed
    if not query:
        recent = [row("recent", each, value=each, icon="history") for each in context.data["searches"]]
        return show(context, bar, [section("Recent searches"), *recent])
    sources = {"artist": "artists", "album": "albums", "playlist": "playlists", "mix": "mixes"}
    items = [
        item for kind, name in sources.items() for item in _of_kind(context, kind, matches(context.all(name), query))
    ]
    songs = found_songs(context)
    rows: Rows = [_filters(context.form["kind"], *_KINDS), Many(items, _entry), song_rows(context, songs)]
    return show(context, bar, [*rows, None if items or songs else nothing_here("magnify", "No results")])


def library(context: Context) -> Node:
    data, form = context.data, context.form
    items = list(
        chain(
            _of_kind(context, "playlist", _ranked(data["playlists"], "created_at")),
            _of_kind(context, "mix", look_up(context, "mixes", data["saved_mixes"][::-1])),
            _of_kind(context, "album", look_up(context, "albums", data["saved_albums"][::-1])),
            _of_kind(context, "artist", look_up(context, "artists", data["following"][::-1])),
        )
    )
    if form["order"] == "name":
        items.sort(key=lambda item: _name(item).casefold())
    elif form["order"] == "size":
        items.sort(key=lambda item: -len(item[1].get("songs", ())))
    order = across(
        icon("swap-vertical", 18, "ink"), text(tr(_ORDERS[form["order"]]), 13, width=302, medium=True), gap=8
    )
    pinned = [
        entry(kind, "", tr(title), counted(len(data[kind])))
        for kind, title in (("liked", "Liked Songs"), ("downloads", "Downloads"))
        if form["kind"] in ("", "playlist")
    ]
    bar = top_bar(tr("Your Library"), icon_button("create", "plus", "New playlist", colour="ink"), up=False)
    rows: Rows = [touch(boxed(order, h=40), "sort", role="button", detail=tr("Sort by")), *pinned, Many(items, _entry)]
    return framed(context, down(bar, _filters(form["kind"], "playlist", "album", "artist")), rows)


def sort(context: Context) -> Node:
    rows = [radio_row("option", tr(label), key == context.below["order"], value=key) for key, label in _ORDERS.items()]
    return sheet(context, tr("Sort by"), rows)
