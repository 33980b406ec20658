"""Tunewave, for music. The user's lists hold the ids of songs, albums, artists and mixes, oldest first."""

from collections.abc import Iterator

from farmdesk.sim.apps.music import browsing, plans, player, playlists, preferences, seeding, songs, tracklists
from farmdesk.sim.apps.music.parts import TABS
from farmdesk.sim.navigation import BACK, App, Context, Edge, View

_LINKS = {
    "home": ("liked", "playlist", "mix", "album", "artist", "shelf", "history", "settings"),
    "shelf": ("mix", "album", "artist"),
    "browse": ("search", "genre"),
    "genre": ("album", "artist"),
    "library": ("liked", "downloads", "playlist", "mix", "album", "artist", "sort"),
    "artist": ("album",),
    "album": ("artist",),
}
_FRAMED = (*_LINKS, "search", "mix", "playlist", "liked", "downloads", "history", "premium")


def _like_playing(context: Context) -> None:
    context.toggle("liked", context.data["player"]["song"])


def _filter(context: Context) -> None:
    context.fill(kind="" if context.form["kind"] == context.value else context.value)
    context.scroll, context.focus = 0, ""


def _frame_edges(screen: str) -> Iterator[Edge]:
    yield Edge(screen, "pause", update=player.pause)
    yield Edge(screen, "like_playing", update=_like_playing)
    if screen != "player":
        yield Edge(screen, "player", "player")
        yield from (Edge(screen, tab, tab, root=True) for tab, _, _ in TABS)


def _both(colour: str) -> tuple[str, str]:
    return colour, colour


APP = App(
    name="music",
    label="Tunewave",
    package="com.example.music",
    icon="waveform",
    colour="#0e9f5f",
    hue=150,
    always_dark=True,
    tones={
        "surface": _both("#111113"),
        "card": _both("#232326"),
        "raised": _both("#303034"),
        "primary": _both("#25d983"),
        "on_primary": _both("#07130d"),
        "ink": _both("#fafafa"),
        "muted": _both("#b4b4b8"),
    },
    online=True,
    alerts=(
        ("New releases are here", "Hear what came out this week"),
        ("Your mixes have been refreshed", "Press play on something new"),
    ),
    seed=seeding.seed,
    records={"playlists": seeding.PLAYLIST, "receipts": seeding.RECEIPT},
    ignored=("player", "history", "searches"),
    example={"apps.music.downloads": ["s1", "s8"], "apps.music.queue": ["s20", "s31"]},
    views={
        "home": View(browsing.home),
        "shelf": View(browsing.shelf),
        "browse": View(browsing.browse),
        "genre": View(browsing.genre, "genres"),
        "search": View(
            browsing.search,
            form=lambda _: {"query": "", "kind": ""},
            focus="query",
            fields=("query",),
            example=lambda c: {"query": c.content["artists"][0]["name"]},
        ),
        "library": View(browsing.library, form=lambda _: {"kind": "", "order": "added"}),
        "sort": View(browsing.sort, sheet=True),
        "artist": View(tracklists.artist, "artists"),
        "album": View(tracklists.album, "albums"),
        "mix": View(tracklists.mix, "mixes"),
        "playlist": View(tracklists.playlist, "playlists"),
        "liked": View(tracklists.liked),
        "downloads": View(tracklists.downloads),
        "history": View(tracklists.history),
        **songs.VIEWS,
        **player.VIEWS,
        **playlists.VIEWS,
        **plans.VIEWS,
        **preferences.VIEWS,
    },
    edges=(
        *(Edge(source, target, target) for source, targets in _LINKS.items() for target in targets),
        *(edge for screen in (*_FRAMED, "player") for edge in _frame_edges(screen)),
        *(Edge("search", kind, kind, update=songs.remember_search) for kind in ("artist", "album", "playlist", "mix")),
        Edge("search", "enter", update=songs.remember_search),
        Edge("search", "recent", update=lambda c: c.fill(query=c.value)),
        *(Edge(screen, "kind", update=_filter) for screen in ("search", "library")),
        Edge("sort", "option", BACK, update=lambda c: c.give(order=c.value)),
        *songs.EDGES,
        *player.EDGES,
        *playlists.EDGES,
        *plans.EDGES,
        *preferences.EDGES,
    ),
)
