"""Playing: the full player, the queue and the sleep timer."""

from random import Random

from farmdesk.sim.apps.music.parts import (
    cover,
    look_up,
    play_button,
    playing,
    position,
    section,
    shuffle_button,
    song_button,
    song_face,
    tint,
)
from farmdesk.sim.formats import duration, span
from farmdesk.sim.layout import WIDTH, Event, Many, Meaning, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, group, space, text, touch
from farmdesk.sim.material.controls import button, gap, icon_button
from farmdesk.sim.material.pages import page, sheet, top_bar
from farmdesk.sim.material.rows import radio_row
from farmdesk.sim.navigation import BACK, Context, Edge, Record, View

_REPEATS = {
    "off": ("repeat", "Repeat off", "all"),
    "all": ("repeat", "Repeat all", "one"),
    "one": ("repeat-once", "Repeat one", "off"),
}
"""Each with its icon, its label and the one that follows it."""
_SLEEP_MINUTES = (5, 10, 15, 30, 45, 60)
_HISTORY_KEPT, _RESTART_AFTER_S = 20, 5


def _set(context: Context, **fields: object) -> None:
    context.set("player", context.data["player"] | {"position": position(context), "started": context.now} | fields)


def _begin(context: Context, song: str, **fields: object) -> None:
    _set(context, song=song, playing=True, position=0, **fields)
    context.set("history", [*(each for each in context.data["history"] if each != song), song][-_HISTORY_KEPT:])


def start(context: Context, source: str, order: list[str], first: str = "") -> None:
    if context.data["shuffle"]:
        order = sorted(Random(context.now).sample(order, len(order)), key=lambda song: song != first)
    place = order.index(first) if first else 0
    _begin(context, order[place], source=source, order=order, place=place)


def pause(context: Context) -> None:
    _set(context, playing=not context.data["player"]["playing"])


def _go_to(context: Context, place: int) -> None:
    order = context.data["player"]["order"]
    _begin(context, order[place % len(order)], place=place % len(order))


def _next(context: Context) -> None:
    if queue := context.data["queue"]:
        context.set("queue", queue[1:])
        _begin(context, queue[0])
    else:
        _go_to(context, context.data["player"]["place"] + 1)


def _previous(context: Context) -> None:
    if position(context) > _RESTART_AFTER_S:
        _set(context, position=0)
    else:
        _go_to(context, context.data["player"]["place"] - 1)


def _seek(context: Context) -> None:
    _set(context, position=(playing(context)["seconds"] - 1) * int(context.value) // 100)


def _seek_bar(at: int, length: int) -> Node:
    x = 300 * at / length
    line = across(block(x, 4, "ink", 2), block(12, 12, "ink", 6), block(300 - x, 4, "faint", 2))
    bar = boxed(line, h=32)._replace(
        meaning=Meaning("slider", "seek", f"{100 * at // length}%", tr("Position")), slide=Event("seek")
    )
    times = [text(duration(each).removeprefix("0"), 12, "muted") for each in (at, length)]
    return down(bar, group(across(times[0], space, times[1], width=312), "times"))


@cached()
def _sleeve(song: Record, liked: bool, size: float) -> Node:
    picture = boxed(
        cover("album", song["album_id"], size), tint(song["album_id"]), fade="surface", w=WIDTH, h=size + 36
    )
    words = down(text(song["title"], 22, width=264, medium=True), text(song["artist"], 15, "muted", width=264))
    heart = icon_button("like_playing", "heart" if liked else "heart-outline", "Like", liked)
    return down(picture, across(touch(words, "artist", song["artist_id"]), heart), align="centre")


def _player(context: Context) -> Node:
    data, song = context.data, playing(context)
    symbol, label, _ = _REPEATS[data["repeat"]]
    controls = across(
        shuffle_button(context),
        icon_button("previous", "skip-previous", "Previous", colour="ink"),
        play_button("pause", data["player"]["playing"], 64, "ink"),
        icon_button("next", "skip-next", "Next", colour="ink"),
        icon_button("repeat", symbol, label, data["repeat"] != "off"),
        gap=18,
    )
    extras = across(
        icon_button("sleep", "timer-outline", "Sleep timer", bool(data["sleep"])),
        text(span(data["sleep"]), 12, "primary", name="timer") if data["sleep"] else None,
        space,
        icon_button("share_song", "share-variant-outline", "Share", value=song["id"]),
        icon_button("queue", "playlist-play", "Queue"),
        width=328,
    )
    more = icon_button("more", "dots-vertical", "More options", colour="ink", value=song["id"])
    bar = top_bar(data["player"]["source"], more, fill=tint(song["album_id"]), centred=True)
    sleeve = _sleeve(song, song["id"] in data["liked"], max(96, min(296, context.height - 368)))
    return page(
        context, bar, [sleeve, gap(8), _seek_bar(position(context), song["seconds"]), gap(8), controls, gap(8), extras]
    )


@cached(1024)
def movable(song: Record) -> Node:
    """A row that sends `raise`, `lower` and `remove`."""
    buttons = (
        ("raise", "arrow-up", "Move up"),
        ("lower", "arrow-down", "Move down"),
        ("remove", "minus-circle-outline", "Remove"),
    )
    return boxed(
        across(group(song_face(song, 204), "track"), *(song_button(*each, song) for each in buttons)), pad=(12, 5)
    )


def moved(songs: list[str], song: str, event: str) -> list[str]:
    place, others = songs.index(song), [each for each in songs if each != song]
    if event != "remove":
        others.insert(max(0, place + (1 if event == "lower" else -1)), song)
    return others


@cached(1024)
def _upcoming(song: Record) -> Node:
    return touch(boxed(song_face(song, 328), pad=(16, 6)), "jump", song["id"])


def _queue(context: Context) -> Node:
    player, queued = context.data["player"], look_up(context, "songs", context.data["queue"])
    later = look_up(context, "songs", player["order"][player["place"] + 1 :])
    rows = [
        section("Now playing"),
        group(song_face(playing(context), 328, colour="primary"), "playing"),
        section("Next in queue") if queued else None,
        Many(queued, movable),
        section("Up next") if later else None,
        Many(later, _upcoming),
    ]
    return page(context, top_bar(tr("Queue"), *[button("clear", "Clear queue")] * bool(queued)), rows)


def _sleep(context: Context) -> Node:
    options = {minutes: span(minutes) for minutes in _SLEEP_MINUTES} | {0: tr("Timer off")}
    rows = [radio_row("option", label, n == context.data["sleep"], value=str(n)) for n, label in options.items()]
    return sheet(context, tr("Stop audio in"), rows)


def _rearrange(event: str) -> Edge:
    return Edge("queue", event, update=lambda c: c.set("queue", moved(c.data["queue"], c.value, event)))


VIEWS = {"player": View(_player), "queue": View(_queue), "sleep": View(_sleep, sheet=True)}
EDGES = (
    Edge("player", "next", update=_next),
    Edge("player", "previous", update=_previous),
    Edge("player", "seek", update=_seek),
    Edge("player", "repeat", update=lambda c: c.set("repeat", _REPEATS[c.data["repeat"]][2])),
    Edge("player", "artist", "artist", replace=True),
    *(Edge("player", name, name) for name in ("queue", "sleep")),
    Edge("player", "more", "song"),
    *map(_rearrange, ("raise", "lower", "remove")),
    Edge("queue", "clear", update=lambda c: c.set("queue", []), asks=lambda _: tr("Clear my queue in Tunewave")),
    Edge("queue", "jump", update=lambda c: _go_to(c, c.data["player"]["order"].index(c.value))),
    Edge(
        "sleep",
        "option",
        BACK,
        update=lambda c: c.set("sleep", int(c.value)),
        asks=lambda c: tr("Set Tunewave's sleep timer to {time}", time=span(int(c.value))),
    ),
)
