"""The rows of lists. A row is one element: its first line is the text, and its second the detail."""

from farmdesk.sim.layout import WIDTH, Box, Event, Glyph, Ink, Meaning, Node, Text
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, group, text
from farmdesk.sim.material.controls import avatar, switch_ink


@cached(8192)
def row(
    name: str,
    title: str,
    detail: str = "",
    *,
    value: str | None = "",
    icon: str = "",
    person: bool = False,
    trailing: str = "",
    on: bool | None = None,
    width: float = WIDTH,
) -> Node:
    """Sends the event `name` with `value`, or takes no touch if that is None. With `on`, it is a switch."""
    height, left = 68 if detail else 56, 72 if icon or person else 24
    middle, room = height / 2, width - left - (84 if on is not None else 56 if trailing else 20)
    ink: tuple[Ink, ...] = (Text(left, middle - 10 * bool(detail), title, 17, room=room),)
    if detail:
        ink += (Text(left, middle + 12, detail, 14, "muted", room=room),)
    if icon or person:
        ink += avatar(title, 36, middle) if person else (Glyph(36, middle, icon),)
    if trailing:
        ink += (Glyph(width - 32, middle, trailing, 20),)
    if on is not None:
        ink += switch_ink(on, width - 72, middle)
    role = "text" if value is None else "item" if on is None else "switch"
    tap = None if value is None else Event(name, value)
    return Node(width, height, ink, meaning=Meaning(role, name, title, detail, on), tap=tap)


@cached(1024)
def radio_row(name: str, title: str, chosen: bool, width: float = WIDTH, value: str | None = None) -> Node:
    """Sends `value`, or else its title."""
    dot = Glyph(36, 26, "radiobox-marked" if chosen else "radiobox-blank", 24, "primary" if chosen else "muted")
    ink = (dot, Text(68, 26, title, room=width - 84))
    tap = Event(name, title if value is None else value)
    return Node(width, 52, ink, meaning=Meaning("radio", name, title, "", chosen), tap=tap)


@cached(64)
def main_switch(name: str, title: str, on: bool) -> Node:
    """The switch at the head of a settings page."""
    title = tr(title)
    ink = (Box(0, 8, 328, 68, "tonal" if on else "raised", 28), Text(24, 42, title, 19), *switch_ink(on, 256, 42))
    return Node(328, 84, ink, meaning=Meaning("switch", name, title, "", on), tap=Event(name))


@cached(128)
def heading(text: str) -> Node:
    text = tr(text)
    return Node(WIDTH, 40, (Text(24, 26, text, 14, "primary", True),), meaning=Meaning("text", "heading", text))


@cached(64)
def nothing_here(icon: str, text: str) -> Node:
    text = tr(text)
    ink = (Glyph(180, 110, icon, 88, "faint"), Text(180, 180, text, 16, "muted", align="centre"))
    return Node(WIDTH, 210, ink, meaning=Meaning("text", "empty", text))


@cached(2048)
def fact(label: str, value: str, width: float = WIDTH - 32, *, colour: str = "ink", name: str = "fact") -> Node:
    """A label, which is translated, with its value at the right."""

    def right(room: float) -> Node:
        return text(value, 14, colour, width=room, lines=3, medium=True, align="right")

    line = across(text(tr(label), 14, "muted"), right, gap=16, width=width, align="top")
    return group(boxed(line, pad=(0, 6)), name)
