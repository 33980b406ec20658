"""Buttons, switches, fields and the like. Their labels, descriptions and hints are translated."""

from zlib import crc32

from farmdesk.sim.layout import Box, Event, Glyph, Ink, Meaning, Node, Text
from farmdesk.sim.look import cached, tr
from farmdesk.sim.navigation import Context
from farmdesk.sim.typeset import fitting, scaled, width_of, wrapped

_AVATARS = ("#d9534f", "#e07b1a", "#2f9e5b", "#1e9bb5", "#4a76e0", "#9059d6", "#d64f9b", "#6b7f2a")


def avatar(name: str, x: float, y: float, size: float = 40) -> tuple[Ink, ...]:
    """A coloured disc with an initial, centred on a point."""
    disc = Box(x - size / 2, y - size / 2, size, size, _AVATARS[crc32(name.encode()) % len(_AVATARS)], size / 2)
    if name[:1].isalpha():
        return disc, Text(x, y, name[0].upper(), size * 0.48, "#ffffff", align="centre")
    return disc, Glyph(x, y, "account", size * 0.6, "#ffffff")


def switch_ink(on: bool, x: float, y: float) -> tuple[Ink, ...]:
    """A switch whose left end is at `x`, centred on `y`."""
    if on:
        return Box(x, y - 16, 52, 32, "primary", 16), Box(x + 24, y - 12, 24, 24, "on_primary", 12)
    return Box(x, y - 16, 52, 32, "raised", 16, "outline"), Box(x + 8, y - 8, 16, 16, "outline", 8)


@cached(1024)
def switch(event: Event, name: str, on: bool) -> Node:
    return Node(68, 48, switch_ink(on, 8, 24), meaning=Meaning("switch", event.name, "", name, on), tap=event)


@cached(2048)
def icon_button(
    name: str, icon: str, description: str, checked: bool | None = None, colour: str = "muted", value: str = ""
) -> Node:
    """Sends the event `name` with `value`."""
    role = "button" if checked is None else "checkbox"
    meaning = Meaning(role, name.removeprefix("os:"), "", tr(description), checked)
    ink = Glyph(24, 24, icon, 24, "primary" if checked and colour == "muted" else colour)
    return Node(48, 48, (ink,), meaning=meaning, tap=Event(name, value))


@cached(1024)
def button(
    name: str,
    label: str,
    *,
    filled: bool = False,
    outlined: bool = False,
    enabled: bool = True,
    value: str = "",
    width: float = 0,
    radius: float = 20,
    colour: str = "primary",
) -> Node:
    label = tr(label)
    width = width or round(width_of(label, 14, medium=True)) + (48 if filled or outlined else 28)
    face = "outline" if not enabled else "on_primary" if filled else colour
    ink: tuple[Ink, ...] = (Text(width / 2, 24, label, 14, face, True, "centre", width - 8),)
    if filled or outlined:
        fill = "surface" if outlined else colour if enabled else "raised"
        ink = (Box(0, 4, width, 40, fill, radius, "faint" * outlined), *ink)
    return Node(width, 48, ink, meaning=Meaning("button", name.removeprefix("os:"), label), tap=Event(name, value))


@cached(64)
def floating_button(name: str, icon: str, description: str, *, extended: bool = False) -> Node:
    description = tr(description)
    width = 72 + round(width_of(description, 14, medium=True)) if extended else 56
    ink: tuple[Ink, ...] = (Box(0, 0, width, 56, "tonal", 16), Glyph(28, 28, icon, 24, "on_tonal"))
    if extended:
        ink += (Text(52, 28, description, 14, "on_tonal", True),)
    meaning = Meaning("button", name, description) if extended else Meaning("button", name, "", description)
    return Node(width, 56, ink, meaning=meaning, tap=Event(name))


@cached(256)
def round_button(event: Event, description: str, size: float, *, icon: str = "", strong: bool = False) -> Node:
    """A disc that shows an icon or, without one, its description."""
    colour, half, description = "on_primary" if strong else "ink", size / 2, tr(description)
    face = (
        Glyph(half, half, icon, size * 0.4, colour)
        if icon
        else Text(half, half, description, 28, colour, align="centre")
    )
    meaning = Meaning("button", event.name, "", description) if icon else Meaning("button", event.name, description)
    return Node(
        size, size, (Box(0, 0, size, size, "primary" if strong else "card", half), face), meaning=meaning, tap=event
    )


@cached(2048)
def label(
    name: str, text: str, size: float = 14, colour: str = "muted", width: float = 328, centred: bool = False
) -> Node:
    """Text that wraps. It is not translated."""
    lines, leading = wrapped(text, size, width), scaled(size) * 1.4
    ink = tuple(
        Text(
            width / 2 if centred else 0,
            leading * (index + 0.5),
            line,
            size,
            colour,
            False,
            "centre" if centred else "left",
        )
        for index, line in enumerate(lines)
    )
    return Node(width, leading * len(lines), ink, meaning=Meaning("text", name, text))


@cached(64)
def gap(height: float) -> Node:
    return Node(0, height)


def field(
    context: Context, name: str, hint: str, width: float, *, fill: str = "surface", secret: bool = False, lines: int = 1
) -> Node:
    """An outlined text field, bound to the screen's form. With `lines` it is that high at least, and its text wraps."""
    value, focused, hint = context.form[name], context.frame["focus"] == name, tr(hint)
    shown = "•" * len(value) if secret else value
    inner = _editable(name, hint, shown, focused, width, lines, "" if focused else hint, secret)
    ink: tuple[Ink, ...] = (Box(0, 8, width, inner.h + 6, fill, 5, "primary" if focused else "outline"),)
    if value or focused:
        notch = Box(11, 6, width_of(hint, 12) + 10, 6, fill)
        ink += (notch, Text(16, 8, hint, 12, "primary" if focused else "muted"))
    return Node(width, inner.h + 22, ink, ((0, 11, inner),), tap=inner.tap)


def bare_field(context: Context, name: str, hint: str, width: float, *, fill: str = "", lines: int = 1) -> Node:
    """A field with no outline, for a search bar, a message or a note."""
    inner = _editable(name, tr(hint), context.form[name], context.frame["focus"] == name, width, lines, tr(hint))
    return inner._replace(ink=(Box(0, 0, width, inner.h, fill, 24), *inner.ink)) if fill else inner


@cached(1024)
def _editable(
    name: str, hint: str, value: str, focused: bool, width: float, lines: int, placeholder: str, secret: bool = False
) -> Node:
    room, leading = width - (64 if (focused and value) or lines > 1 else 32), scaled(16) * 1.4
    # While typing, the end of the text stays in view.
    end = value[len(value) - fitting(value[::-1], 16, room - 1) :] if focused else value
    shown = wrapped(value, 16, room) if lines > 1 else (end,)
    colour = "ink" if value else "muted"
    ink: list[Ink] = [
        Text(16, 24 + leading * index, line if value else placeholder, 16, colour, room=room)
        for index, line in enumerate(shown)
    ]
    if focused:
        ink.append(
            Box(13 + width_of(shown[-1], 16) + 4 * bool(value), 13 + leading * (len(shown) - 1), 2, 22, "primary")
        )
    clear = ((width - 48, 0, icon_button("os:clear", "close-circle-outline", "Clear text")),) * (
        focused and value != ""
    )
    meaning = Meaning("field", name, value, hint, focused=focused, password=secret)
    height = 48 + leading * (max(lines, len(shown)) - 1)
    return Node(width, height, tuple(ink), clear, meaning, Event("os:focus", name), Event("os:paste", name))


@cached(256)
def slider(name: str, description: str, percent: int, width: float) -> Node:
    x = width * min(max(percent, 0), 100) / 100
    ink = (Box(0, 14, width, 12, "tonal", 6), Box(0, 14, x, 12, "primary", 6), Box(x - 2, 4, 4, 32, "primary", 2))
    meaning = Meaning("slider", name.removeprefix("os:"), f"{percent}%", tr(description))
    return Node(width, 40, ink, meaning=meaning, slide=Event(name))
