"""What several of Phone's screens show."""

from farmdesk.sim.apps.phone.numbers import caller_name
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, down, grid, icon, space, text, touch
from farmdesk.sim.material.controls import avatar, icon_button
from farmdesk.sim.material.pages import Rows, page, tab_bar
from farmdesk.sim.navigation import Context, Record

TABS = (
    ("favorites", "star", "Favorites"),
    ("recents", "clock-time-four", "Recents"),
    ("keypad", "dialpad", "Keypad"),
    ("voicemail", "voicemail", "Voicemail"),
)
KINDS = {
    "incoming": ("phone-incoming", "Incoming"),
    "outgoing": ("phone-outgoing", "Outgoing"),
    "missed": ("phone-missed", "Missed"),
}
GREEN, RED, WHITE = "#1a9c4b", "#e0372f", "#ffffff"
_LETTERS = dict(zip("234567890", ("ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ", "+"), strict=True))


def title_of(context: Context, number: str) -> str:
    return caller_name(context, number) or number


@cached(256)
def newest_first(records: list[Record]) -> list[Record]:
    return sorted(records, key=lambda record: record["time"])[::-1]


def face(name: str, size: float) -> Node:
    return Node(size, size, avatar(name, size / 2, size / 2, size))


def tab_page(context: Context, title: str, rows: Rows, *, below: Node | None = None) -> Node:
    top = down(_ongoing() if context.data["line"]["call"] else None, _head(title) if title else None, below)
    return page(context, top, rows, bottom=tab_bar(TABS, context.frame["screen"], pills=False))


@cached(32)
def _head(title: str) -> Node:
    actions = icon_button("search", "magnify", "Search"), icon_button("menu", "dots-vertical", "More options")
    line = across(space(20), text(tr(title), 28, medium=True, name="title"), space, *actions, space(4), width=WIDTH)
    return boxed(line, h=64)


@cached(8)
def _ongoing() -> Node:
    words = across(icon("phone-in-talk", 18, WHITE), text(tr("Return to call"), 14, WHITE, medium=True), gap=8)
    return touch(boxed(words, GREEN, w=WIDTH, h=36), "resume", role="button")


@cached(64)
def disc(name: str, mark: str, description: str, colour: str, size: float = 68) -> Node:
    return touch(icon(mark, size, WHITE, on=colour), name, role="button", detail=tr(description))


@cached(32)
def dial_pad(size: float, fill: str = "card", colour: str = "ink", soft: str = "muted") -> Node:
    keys = []
    for key in "123456789*0#":
        letters = text(_LETTERS[key], 9, soft) if key in _LETTERS and size >= 64 else None
        body = boxed(down(text(key, 28, colour), letters, gap=-5, align="centre"), fill, w=76, h=size, radius=size / 2)
        keys.append(touch(body, "key", key, role="button", detail=""))
    return down(*grid(keys, 3, 276, 8))


@cached(64)
def action_tile(name: str, mark: str, title: str) -> Node:
    body = down(icon(mark, 22, "primary"), text(tr(title), 12, "primary", medium=True), gap=4, align="centre")
    return touch(boxed(body, "card", w=104, h=62, radius=14), name, role="button")
