"""Notes as coloured cards, in two columns."""

from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, down, icon, text, touch
from farmdesk.sim.navigation import Context, Record

_CARD, _GAP, _ROOM, _ITEMS = 164, 8, 140, 4
Wall = tuple[float, list[tuple[float, float, Node]]]


def name_of(note: Record) -> str:
    return str(note["title"] or tr("Untitled"))


def paper(node: Node, colour: str, pad: float | tuple[float, float], h: float = 0) -> Node:
    return boxed(node, colour, pad=pad, radius=12, h=h, outline="faint" if colour == "plain" else "")


@cached()
def _card(note: Record) -> Node:
    lines: list[Node | None] = [text(name_of(note), 15, width=_ROOM, lines=2, medium=True)]
    if note["text"]:
        lines.append(text(note["text"], 13, "muted", width=_ROOM, lines=3))
    for item in note["todo"][:_ITEMS]:
        lines.append(across(icon("checkbox-blank-outline", 15), text(item, 13, "muted", width=_ROOM - 21), gap=6))
    if more := len(note["todo"][_ITEMS:]) + len(note["done"]):
        lines.append(text(tr("+ {n} more", n=more), 12, "muted"))
    if note["folder"]:
        lines.append(across(icon("folder-outline", 13), text(note["folder"], 11, "muted", most=_ROOM - 17), gap=4))
    return touch(paper(down(*lines, gap=5), note["colour"], 12), "note", note["id"])


def _laid(sections: list[tuple[str, list[Record]]]) -> Wall:
    top, placed = 4.0, []
    for title, notes in sections:
        if title and notes:
            placed.append((20.0, top, name := boxed(text(title, 12, "muted", medium=True, name="heading"), pad=(0, 8))))
            top += name.h
        feet = [top, top]
        for card in map(_card, sorted(notes, key=lambda note: -note["edited_at"])):
            side = feet[1] < feet[0]
            placed.append((12 + (_CARD + _GAP) * side, feet[side], card))
            feet[side] += card.h + _GAP
        top = max(feet)
    return top, placed


@cached(64)
def kept(notes: list[Record], folder: str) -> Wall:
    shown = [note for note in notes if not note["binned"] and folder in ("", note["folder"])]
    pinned, others = ([note for note in shown if note["pinned"] == side] for side in (True, False))
    return _laid([(tr("Pinned"), pinned), (tr("Others") if pinned else "", others)])


@cached(64)
def found(notes: list[Record], query: str, kind: str, colour: str) -> Wall:
    def fits(note: Record) -> bool:
        words = "\n".join((note["title"], note["text"], *note["todo"], *note["done"])).casefold()
        return not note["binned"] and query in words and kind in ("", note["kind"]) and colour in ("", note["colour"])

    return _laid([("", [*filter(fits, notes)])])


@cached(16)
def binned(notes: list[Record]) -> Wall:
    return _laid([("", [note for note in notes if note["binned"]])])


def wall(context: Context, laid: Wall, above: float = 0) -> Node | None:
    """Only the cards that can show. `above` is the height of the rows before it."""
    (height, placed), scroll = laid, context.frame["scroll"]
    top, foot = min(scroll, height - context.height) - above, scroll + context.height
    shown = tuple(each for each in placed if top < each[1] + each[2].h and each[1] < foot)
    return Node(WIDTH, height, (), shown) if placed else None
