"""The pages that list songs: an artist, an album, a mix, a playlist, liked songs, downloads and history."""

from farmdesk.sim.apps.music import browsing
from farmdesk.sim.apps.music.parts import (
    entry,
    framed,
    header,
    length_of,
    look_up,
    play_button,
    section,
    shuffle_button,
    song_rows,
    tint,
)
from farmdesk.sim.layout import Many, Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import across, space, text
from farmdesk.sim.material.controls import button, icon_button
from farmdesk.sim.material.pages import top_bar
from farmdesk.sim.material.rows import nothing_here, row
from farmdesk.sim.navigation import Context, Record

KEPT_IN = {"album": "saved_albums", "mix": "saved_mixes", "artist": "following"}
_TITLES = {"liked": "Liked Songs", "downloads": "Downloads", "history": "Recently played", "search": "Search"}


def songs_of(context: Context) -> list[Record]:
    screen = context.frame["screen"]
    if screen == "search":
        return browsing.found_songs(context)
    if screen in ("artist", "genre"):
        return browsing.top_songs(context, screen, context.record["name"])
    return look_up(context, "songs", context.data[screen][::-1] if screen in _TITLES else context.record["songs"])


def title_of(context: Context) -> str:
    screen = context.frame["screen"]
    return tr(_TITLES[screen]) if screen in _TITLES else context.record.get("title") or context.record["name"]


def is_downloaded(context: Context) -> bool:
    songs = songs_of(context)
    return bool(songs) and all(song["id"] in context.data["downloads"] for song in songs)


def is_on_air(context: Context) -> bool:
    return bool(context.data["player"]["playing"] and context.data["player"]["source"] == title_of(context))


def _download_button(context: Context) -> Node:
    done = is_downloaded(context)
    return icon_button("download", "arrow-down-circle" if done else "arrow-down-circle-outline", "Download", done)


def _page(context: Context, lines: tuple[str, ...], actions: list[Node], *rows: Node | Many | None) -> Node:
    screen = context.frame["screen"]
    seed = screen if screen in _TITLES else context.subject
    controls = across(
        *actions, space, shuffle_button(context), play_button("play", is_on_air(context)), space(8), width=348
    )
    return framed(
        context, top_bar("", fill=tint(seed)), [header(screen, seed, title_of(context), *lines), controls, *rows]
    )


def _keepable(context: Context) -> list[Node]:
    kept = context.subject in context.data[KEPT_IN[context.frame["screen"]]]
    keep = icon_button("keep", "check-circle" if kept else "plus-circle-outline", "Save to library", kept)
    return [keep, _download_button(context), icon_button("share", "share-variant-outline", "Share")]


def album(context: Context) -> Node:
    record, songs = context.record, songs_of(context)
    about = f"{record['artist']} · {record['year']} · {length_of(songs)}"
    artist = entry("artist", record["artist_id"], record["artist"], tr("Artist"))
    return _page(context, (about,), _keepable(context), song_rows(context, songs), artist)


def mix(context: Context) -> Node:
    songs = songs_of(context)
    return _page(
        context, (context.record["description"], length_of(songs)), _keepable(context), song_rows(context, songs)
    )


def artist(context: Context) -> Node:
    record, follows = context.record, context.subject in context.data["following"]
    actions = [
        space(10),
        button("keep", "Following" if follows else "Follow", outlined=True, colour="primary" if follows else "ink"),
    ]
    albums = [
        entry("album", each["id"], each["title"], f"{each['year']} · {tr('Album')}")
        for each in context.all("albums")
        if each["artist_id"] == context.subject
    ]
    about = tr("From {city}. Making music since {year}.", city=record["city"], year=record["since"])
    return _page(
        context,
        (f"{record['genre']} · " + tr("{n} monthly listeners", n=f"{record['listeners']:,}"),),
        [*actions, icon_button("share", "share-variant-outline", "Share")],
        section("Popular"),
        song_rows(context, songs_of(context), with_plays=True),
        section("Albums"),
        *albums,
        section("About"),
        text(about, 14, "muted", width=328, lines=0, name="biography"),
    )


def playlist(context: Context) -> Node:
    record, songs = context.record, songs_of(context)
    about = f"{tr('Public' if record['public'] else 'Private')} · {length_of(songs)}"
    actions = [_download_button(context), icon_button("options", "dots-horizontal", "Playlist options")]
    add = row("add_songs", tr("Add songs"), icon="plus")
    return _page(context, (record["description"], about), actions, add, song_rows(context, songs))


def liked(context: Context) -> Node:
    songs = songs_of(context)
    return _page(context, (length_of(songs),), [_download_button(context)], song_rows(context, songs))


def downloads(context: Context) -> Node:
    songs = songs_of(context)
    if not songs:
        return framed(context, top_bar(tr("Downloads")), [nothing_here("download-outline", "No downloads yet")])
    return _page(
        context, (length_of(songs),), [button("remove_all", "Remove all", colour="ink")], song_rows(context, songs)
    )


def history(context: Context) -> Node:
    return framed(context, top_bar(tr("Recently played")), [song_rows(context, songs_of(context))])
