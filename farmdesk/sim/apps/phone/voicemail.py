"""Voicemail, with its transcripts."""

import re
from zlib import crc32

from farmdesk.sim.apps.phone.numbers import contact_with
from farmdesk.sim.apps.phone.parts import action_tile, newest_first, tab_page, title_of
from farmdesk.sim.formats import day_of, duration, time_of_day, when
from farmdesk.sim.layout import Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, space, text, touch
from farmdesk.sim.material.choices import chip
from farmdesk.sim.material.controls import gap, icon_button, label
from farmdesk.sim.material.pages import confirmation, page, top_bar
from farmdesk.sim.material.rows import heading, nothing_here
from farmdesk.sim.navigation import Context, Record

_BARS = 30
_NUMBER = re.compile(r"[0-9]{3}-[0-9]{3}-[0-9]{4}")


def inbox(context: Context) -> Node:
    cards = [
        _card(each, title_of(context, each["number"]), when(each["time"], context.now))
        for each in newest_first(context.data["voicemails"])
    ]
    return tab_page(context, "Voicemail", cards or [nothing_here("voicemail", "No voicemail")])


@cached()
def _card(voicemail: Record, title: str, moment: str) -> Node:
    is_new = not voicemail["heard"]
    dot = block(8, 8, "primary", 4) if is_new else None
    head = across(dot, text(title, 16, most=200, medium=True), space, text(moment, 12, "muted"), gap=6, width=300)
    opening = voicemail["transcript"][: 36 if voicemail["transcript"].isascii() else 16].rstrip() + "…"
    body = down(head, text(opening, 14, "muted", width=300), gap=4)
    detail = ", ".join([tr("New")] * is_new + [moment, opening])
    return touch(boxed(body, "card", pad=(14, 12), margin=(0, 4), radius=16), "message", voicemail["id"], detail=detail)


def played(context: Context) -> int:
    """Seconds into the message; 0 if it is not playing."""
    since = context.now - int(context.form["playing"] or context.now)
    return since if since < context.record["seconds"] else 0


def message(context: Context) -> Node:
    voicemail, position = context.record, played(context)
    bar = top_bar(
        "", icon_button("share", "share-variant-outline", "Share"), icon_button("delete", "trash-can-outline", "Delete")
    )
    play = icon_button("play", *(("stop", "Stop") if position else ("play", "Play")), colour="primary")
    length = text(duration(voicemail["seconds"] - position), 13, "muted", name="length")
    wave = _wave(voicemail["id"], _BARS * position // max(1, voicemail["seconds"]))
    title, known = title_of(context, voicemail["number"]), contact_with(context, voicemail["number"])
    person = ("contact", "account", "Contact") if known else ("save", "account-plus", "Add contact")
    tiles = action_tile("dial", "phone", "Call back"), action_tile("text", "message", "Message"), action_tile(*person)
    rows = [
        label("title", title, 24, "ink", 312),
        label("number", voicemail["number"], width=312) if title != voicemail["number"] else None,
        label("date", f"{day_of(voicemail['time'])} · {time_of_day(voicemail['time'])}", width=312),
        boxed(across(play, wave, length, gap=10), "tonal", w=328, h=60, margin=(0, 12), radius=30),
        heading("Transcript"),
        label("transcript", voicemail["transcript"], 16, "ink", 312),
        *(chip("link", number, number, leading="phone-outline") for number in _NUMBER.findall(voicemail["transcript"])),
        gap(20),
        across(*tiles, gap=8),
    ]
    return page(context, bar, rows)


@cached(128)
def _wave(seed: str, done: int) -> Node:
    heights = [6 + crc32(f"{index}{seed}".encode()) % 23 for index in range(_BARS)]
    return across(*(block(3, h, "primary" if i < done else "outline", 1.5) for i, h in enumerate(heights)), gap=3)


def confirm_delete(context: Context) -> Node:
    return confirmation(context, "Delete voicemail?", tr("The recording and its transcript will be lost."), "Delete")
