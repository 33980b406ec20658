"""What can be done with a song, and with a page of them."""

from collections.abc import Iterator

from farmdesk.sim.apps.music import player, tracklists
from farmdesk.sim.apps.music.parts import caption, counted
from farmdesk.sim.apps.music.plans import is_premium
from farmdesk.sim.apps.music.tracklists import KEPT_IN, songs_of, title_of
from farmdesk.sim.formats import duration
from farmdesk.sim.layout import Node
from farmdesk.sim.look import tr
from farmdesk.sim.material.pages import confirmation, sheet
from farmdesk.sim.material.rows import fact, row
from farmdesk.sim.navigation import BACK, SHARE, Context, Edge, Record, View

_LINK = "https://tunewave.example.com/"
_SEARCHES_KEPT = 6
_MENU = (
    ("like", "heart-outline", "Add to Liked Songs"),
    ("unlike", "heart-off-outline", "Remove from Liked Songs"),
    ("add_to", "playlist-plus", "Add to playlist"),
    ("take_out", "playlist-minus", "Remove from this playlist"),
    ("enqueue", "playlist-play", "Add to queue"),
    ("download", "arrow-down-circle-outline", "Download"),
    ("undownload", "close-circle-outline", "Remove download"),
    ("share_song", "share-variant-outline", "Share"),
    ("album", "album", "Go to album"),
    ("artist", "account-music-outline", "Go to artist"),
    ("credits", "information-outline", "Song details"),
)


def _menu(context: Context) -> Node:
    song, data = context.record, context.data
    hidden = {
        "like" if song["id"] in data["liked"] else "unlike",
        "download" if song["id"] in data["downloads"] else "undownload",
        "" if context.form["playlist"] else "take_out",
    }
    rows = [row(name, tr(label), icon=symbol) for name, symbol, label in _MENU if name not in hidden]
    return sheet(context, song["title"], rows)


def _credits(context: Context) -> Node:
    song = context.record
    facts = {
        "Artist": song["artist"],
        "Album": song["album"],
        "Genre": song["genre"],
        "Released": str(song["year"]),
        "Length": duration(song["seconds"]).removeprefix("0"),
        "Plays": f"{song['plays']:,}",
    }
    return sheet(context, tr("Song details"), [caption(song), *(fact(*each, 312) for each in facts.items())])


def _remove_all(context: Context) -> Node:
    words = tr("{what} will no longer play offline.", what=counted(len(context.data["downloads"])))
    return confirmation(context, "Remove all downloads?", words, "Remove")


def remember_search(context: Context) -> None:
    if query := context.form.get("query", "").strip():
        context.set("searches", list(dict.fromkeys([query, *context.data["searches"]]))[:_SEARCHES_KEPT])
        context.focus = ""


def _play(context: Context) -> None:
    if not context.value and tracklists.is_on_air(context):
        player.pause(context)
    else:
        player.start(context, title_of(context), [song["id"] for song in songs_of(context)], context.value)
    remember_search(context)


def _download_page(context: Context) -> None:
    ids, is_done = [song["id"] for song in songs_of(context)], tracklists.is_downloaded(context)
    held = context.data["downloads"]
    context.set("downloads", [each for each in held if each not in ids] if is_done else list(dict.fromkeys(held + ids)))


def _download_refusal(context: Context) -> str:
    return tr("No songs yet" if is_premium(context) else "Downloads need Premium")


def _offer_song(context: Context) -> None:
    song = context.find("songs", context.value or context.subject)
    context.offer(song["title"], f"{song['title']} - {song['artist']} {_LINK}{song['id']}", record_id=song["id"])


def _offer_page(context: Context) -> None:
    context.offer(title_of(context), f"{title_of(context)} {_LINK}{context.subject}", record_id=context.subject)


def _toggling(name: str, collection: str, toast: str, asks: str = "") -> Edge:
    def update(context: Context) -> None:
        context.toggle(collection, context.subject)
        context.toast(tr(toast))

    def instruction(context: Context) -> str:
        song: Record = context.record
        return tr(asks, title=song["title"], artist=song["artist"])

    if name == "download":
        return Edge("song", name, BACK, is_premium, update, refusal=_download_refusal, request=True)
    if name == "enqueue":
        return Edge(
            "song",
            name,
            BACK,
            lambda c: c.subject not in c.data["queue"],
            update,
            refusal=lambda _: tr("Already in the queue"),
            asks=instruction,
        )
    return Edge("song", name, BACK, update=update, asks=instruction if asks else None)


def _go_to(kind: str) -> Edge:
    def update(context: Context) -> None:
        context.subject = context.record[f"{kind}_id"]

    return Edge("song", kind, kind, update=update, replace=True)


def _open_menu(context: Context) -> None:
    context.give(playlist=context.subject * (context.frame["screen"] == "playlist"))


def _page_edges(screen: str) -> Iterator[Edge]:
    yield Edge(screen, "song", update=_play)
    yield Edge(screen, "more", "song", update=_open_menu)
    if screen not in ("search", "genre", "history"):
        yield Edge(screen, "play", None, lambda c: bool(songs_of(c)), _play, refusal=lambda _: tr("No songs yet"))
        yield Edge(screen, "shuffle", update=lambda c: c.set("shuffle", not c.data["shuffle"]))
    if screen in ("album", "mix", "playlist", "liked"):
        yield Edge(
            screen,
            "download",
            None,
            lambda c: is_premium(c) and bool(songs_of(c)),
            _download_page,
            refusal=_download_refusal,
            request=True,
        )
    if screen in KEPT_IN:
        yield Edge(screen, "keep", update=lambda c: c.toggle(KEPT_IN[screen], c.subject), request=True)
        yield Edge(screen, "share", SHARE, update=_offer_page)


VIEWS = {
    "song": View(_menu, "songs", lambda _: {"playlist": ""}, sheet=True),
    "credits": View(_credits, "songs", sheet=True),
    "remove_all": View(_remove_all, dialog=True),
}
EDGES = (
    *(
        edge
        for screen in ("album", "mix", "artist", "playlist", "liked", "downloads", "history", "genre", "search")
        for edge in _page_edges(screen)
    ),
    Edge("player", "shuffle", update=lambda c: c.set("shuffle", not c.data["shuffle"])),
    Edge("player", "share_song", SHARE, update=_offer_song),
    _toggling("like", "liked", "Added to Liked Songs", "In Tunewave, like the song “{title}” by {artist}"),
    _toggling("unlike", "liked", "Removed from Liked Songs", "In Tunewave, remove “{title}” from my Liked Songs"),
    _toggling("enqueue", "queue", "Added to queue", "In Tunewave, add “{title}” by {artist} to the queue"),
    _toggling("download", "downloads", "Downloaded"),
    _toggling("undownload", "downloads", "Download removed"),
    Edge("song", "take_out", BACK, update=lambda c: c.toggle(f"playlists.{c.form['playlist']}.songs", c.subject)),
    *(Edge("song", name, name, replace=True) for name in ("add_to", "credits")),
    Edge("song", "share_song", SHARE, update=_offer_song, replace=True),
    *map(_go_to, ("album", "artist")),
    Edge("downloads", "remove_all", "remove_all"),
    Edge("remove_all", "enter", BACK, update=lambda c: c.set("downloads", [])),
)
