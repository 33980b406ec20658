"""What the screens share: the catalogue's index, rows, covers, headers, the mini player and the tabs."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from farmdesk.sim.formats import duration, span
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import Align, across, art, block, boxed, down, group, icon, over, space, text, touch
from farmdesk.sim.material.controls import icon_button
from farmdesk.sim.material.pages import Rows, page, tab_bar
from farmdesk.sim.navigation import Context, Record

TABS = (
    ("home", "home-variant", "Home"),
    ("browse", "magnify", "Search"),
    ("library", "bookshelf", "Library"),
    ("premium", "crown-outline", "Premium"),
)
_TINTS = ("#4a2f6b", "#1f4f5f", "#6b2f3d", "#2f5236", "#62441e", "#2c3e73")


@cached(32)
def _by_id(records: list[Record]) -> dict[str, Record]:
    return {record["id"]: record for record in records}


def look_up(context: Context, collection: str, ids: Iterable[str]) -> list[Record]:
    known = _by_id(context.content[collection])
    return [known[each] for each in ids if each in known]


def playing(context: Context) -> Record:
    return _by_id(context.content["songs"])[context.data["player"]["song"]]


def position(context: Context) -> int:
    """The track never changes by itself, as only the user may change an app's data."""
    player = context.data["player"]
    return int(
        (player["position"] + (context.now - player["started"]) * player["playing"]) % playing(context)["seconds"]
    )


def tint(seed: str) -> str:
    return _TINTS[crc32(seed.encode()) % len(_TINTS)]


def counted(count: int) -> str:
    return plural(count, "{n} song", "{n} songs")


def length_of(songs: Sequence[Record]) -> str:
    return f"{counted(len(songs))} · {span(sum(song['seconds'] for song in songs) // 60)}"


@cached(1024)
def cover(kind: str, record_id: str, size: float) -> Node:
    """`kind` is the screen that it opens."""
    if kind in ("liked", "downloads"):
        symbol, top, foot = ("heart", "#5b3df0", "#7fb8c9") if kind == "liked" else ("download", "#0b7a52", "#0d4a3a")
        return boxed(icon(symbol, size * 0.42, "#ffffff"), top, fade=foot, w=size, h=size, radius=4)
    if kind == "artist":
        return art("portrait", record_id, size, size, size / 2)
    scenery = ("city", "sea", "landscape", "flowers", "album")[sum(record_id.encode()) % 5]
    return art("album" if kind == "album" else scenery, record_id, size, size, 4)


@cached(2048)
def entry(kind: str, record_id: str, title: str, detail: str) -> Node:
    words = down(text(title, 16, width=260), text(detail, 13, "muted", width=260))
    return touch(boxed(across(cover(kind, record_id, 56), words, gap=12), pad=(16, 6)), kind, record_id)


@cached(1024)
def tile(kind: str, record_id: str, title: str, detail: str, size: float = 104) -> Node:
    align: Align = "centre" if kind == "artist" else "left"
    words = [
        text(each, 12, colour, width=size, medium=colour == "ink", align=align)
        for each, colour in ((title, "ink"), (detail, "muted"))
    ]
    return touch(down(cover(kind, record_id, size), space(0, 6), *words), kind, record_id)


def tile_of(kind: str, record: Record, size: float = 104) -> Node:
    detail = (
        record["artist"] if kind == "album" else record["genre"] if kind == "artist" else counted(len(record["songs"]))
    )
    return tile(kind, record["id"], record.get("title") or record["name"], detail, size)


@cached()
def section(title: str, more: str = "") -> Node:
    """With `more`, it offers the whole of that shelf."""
    title = tr(title)
    link = touch(
        boxed(text(tr("Show all"), 13, "muted", medium=True), pad=(0, 12)), "shelf", more, role="button", detail=title
    )
    line = across(
        lambda room: text(title, 19, width=room, medium=True, name="heading"), link if more else None, width=328
    )
    return down(space(0, 8), boxed(line, h=44))


@cached(1024)
def song_button(
    name: str, symbol: str, label: str, song: Record, colour: str = "muted", checked: bool | None = None
) -> Node:
    """Has the song as its title, by which a row's own is told."""
    face, role = boxed(icon(symbol, 22, colour), w=44, h=48), "button" if checked is None else "checkbox"
    return touch(face, name, song["id"], role=role, title=song["title"], detail=tr(label), checked=checked)


def song_face(song: Record, width: float, detail: str = "", colour: str = "ink") -> Node:
    words = down(
        text(song["title"], 16, colour, width=width - 56), text(detail or song["artist"], 13, "muted", width=width - 56)
    )
    return across(cover("album", song["album_id"], 44), words, gap=12)


@cached(4096)
def _song_row(song: Record, current: bool, liked: bool, downloaded: bool, with_plays: bool) -> Node:
    marks = [icon(symbol, 15, "primary") for symbol, on in (("arrow-down-circle", downloaded), ("heart", liked)) if on]
    right = across(*marks, text(duration(song["seconds"]).removeprefix("0"), 12, "muted"), gap=4)
    under = tr("{n} plays", n=f"{song['plays']:,}") if with_plays else song["artist"]
    face = across(song_face(song, 290 - right.w, under, "primary" if current else "ink"), right, gap=6)
    notes = [under, duration(song["seconds"]).removeprefix("0"), tr("Liked") * liked, tr("Downloaded") * downloaded]
    line = touch(
        across(space(16), boxed(face, pad=(0, 7))),
        "song",
        song["id"],
        detail=", ".join(filter(None, notes)),
        hold="more",
    )
    return across(line, song_button("more", "dots-vertical", "More options", song), width=WIDTH)


def song_rows(context: Context, songs: Sequence[Record], *, with_plays: bool = False) -> Many:
    current, liked, downloads = context.data["player"]["song"], context.data["liked"], context.data["downloads"]
    return Many(songs, lambda s: _song_row(s, s["id"] == current, s["id"] in liked, s["id"] in downloads, with_plays))


@cached()
def header(kind: str, record_id: str, title: str, *lines: str) -> Node:
    picture = boxed(cover(kind, record_id, 132), tint(record_id), fade="surface", w=WIDTH, h=144)
    words = [text(title, 24, width=328, lines=2, medium=True, name="title")]
    words += [text(line, 13, "muted", width=328, lines=3, name="about") for line in lines if line]
    return down(picture, *words, gap=2, align="centre")


@cached(64)
def play_button(name: str, is_playing: bool, size: float = 52, fill: str = "primary") -> Node:
    face = icon("pause" if is_playing else "play", size, "on_primary", on=fill)
    return touch(face, name, role="button", title="", detail=tr("Pause" if is_playing else "Play"))


def shuffle_button(context: Context) -> Node:
    return icon_button("shuffle", "shuffle-variant", "Shuffle", context.data["shuffle"])


@cached(1024)
def _mini_player(song: Record, is_playing: bool, liked: bool) -> Node:
    title = touch(boxed(song_face(song, 236), pad=(6, 4)), "player", detail=f"{tr('Now playing')}, {song['artist']}")
    heart = icon_button(
        "like_playing", "heart" if liked else "heart-outline", "Like", liked, "primary" if liked else "ink"
    )
    pause = icon_button("pause", "pause" if is_playing else "play", "Pause" if is_playing else "Play", colour="ink")
    return boxed(across(title, heart, pause), tint(song["album_id"]), radius=8, margin=(8, 2))


def framed(context: Context, top: Node, rows: Rows) -> Node:
    """A page above the mini player and the tabs."""
    song, stack = playing(context), context.state["os"]["session"]["stacks"].get("music") or [context.frame]
    mini = _mini_player(song, context.data["player"]["playing"], song["id"] in context.data["liked"])
    progress = across(block(1 + 327 * position(context) // song["seconds"], 2, "ink"), width=328)
    tabs = tab_bar(TABS, stack[0]["screen"], pills=False, fill="surface")
    return page(context, top, rows, bottom=down(over(mini, progress, y=1, inset=2), tabs))


def caption(song: Record) -> Node:
    """At the head of a sheet about a song."""
    return group(boxed(song_face(song, 312, f"{song['artist']} · {song['album']}"), pad=(0, 6)), "about")
