"""The on-screen keyboard. Its keys take taps but, as on Android, are not in the accessibility list."""

from functools import cache

from farmdesk.sim.layout import WIDTH, Box, Event, Glyph, Node, Text
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, down, icon, text, touch

KEYBOARD_HEIGHT = 216
_ROWS = {
    "letters": ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    "capitals": ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"),
    "symbols": ("1234567890", "@#$_&-+()/", "*\"':;!?"),
}


@cache
def keyboard(mode: str) -> Node:
    erase = _key(54, Event("os:key", "\b"), icon="backspace-outline", fill="tonal")
    enter = _key(54, Event("os:enter"), icon="keyboard-return", fill="tonal")
    if mode == "digits":
        ends = (_character("-", 54), _character(" ", 54), erase, enter)
        groups = ("123", "456", "789", "+0.")
        rows = [[*(_character(key, 100) for key in group), end] for group, end in zip(groups, ends, strict=True)]
    else:
        rows = [[_character(key, 35.5) for key in group] for group in _ROWS[mode]]
        shifted = Event("os:keyboard", "letters" if mode == "capitals" else "capitals")
        rows[2] = [_key(52, shifted, icon="apple-keyboard-shift", fill="tonal"), *rows[2], erase]
        other, face = ("letters", "ABC") if mode == "symbols" else ("symbols", "?123")
        switch = _key(52, Event("os:keyboard", other), face, fill="tonal")
        rows.append([switch, _character(",", 35.5), _character(" ", 178), _character(".", 35.5), enter])
    placed = []
    for index, keys in enumerate(rows):
        x = (WIDTH - sum(key.w for key in keys)) / 2
        for key in keys:
            placed.append((x, 6 + 52.0 * index, key))
            x += key.w
    ink = (Box(0, 0, WIDTH, KEYBOARD_HEIGHT, "raised"),)
    return Node(WIDTH, KEYBOARD_HEIGHT, ink, tuple(placed), solid=True, mute=True)


@cached(64)
def with_clipboard(keys: Node, copied: str) -> Node:
    """Under a strip that offers to paste, if anything was copied."""
    if not copied:
        return keys
    offer = boxed(
        across(icon("content-paste", 16), text(copied, 13, most=240), gap=8), "surface", pad=(14, 0), h=30, radius=15
    )
    strip = boxed(touch(offer, "os:paste", role="button", title=tr("Paste")), "raised", w=WIDTH, h=38)
    return down(strip, keys)._replace(solid=True)


def _character(character: str, width: float) -> Node:
    return _key(width, Event("os:key", character), character)


def _key(width: float, event: Event, text: str = "", *, icon: str = "", fill: str = "surface") -> Node:
    size = 20 if len(text) == 1 else 14
    face = Glyph(width / 2, 26, icon, 20, "on_tonal") if icon else Text(width / 2, 25, text, size, align="centre")
    return Node(width, 52, (Box(2.5, 4, width - 5, 44, fill, 7), face), tap=event)
