"""What several of Chatwick's screens are made of."""

from zlib import crc32

from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, art, boxed, down, icon, text, touch
from farmdesk.sim.material.controls import icon_button
from farmdesk.sim.material.pages import tab_bar, top_bar
from farmdesk.sim.navigation import Record

WHITE = "#ffffff"
_GROUP_COLOURS = ("#2f8f83", "#d9822b", "#5b6fd6", "#c2508b", "#5f9440", "#8a5cc7")
_TABS = (("chats", "chat", "Chats"), ("friends", "account-multiple", "Friends"), ("me", "account-circle", "Me"))


def bar(title: str, *actions: Node, up: bool = True) -> Node:
    return top_bar(tr(title), *actions, up=up, fill="brand", colour=WHITE)


def bar_button(name: str, glyph: str, description: str) -> Node:
    return icon_button(name, glyph, description, colour=WHITE)


def foot(current: str) -> Node:
    return tab_bar(_TABS, current)


def portrait(name: str, size: float) -> Node:
    return art("portrait", name, size, size, size / 2)


def face(chat: Record, size: float) -> Node:
    if chat["kind"] == "friend":
        return portrait(chat["name"], size)
    return icon(chat["icon"], size, WHITE, on=_GROUP_COLOURS[crc32(chat["id"].encode()) % len(_GROUP_COLOURS)])


def picture(message: Record, w: float, h: float, radius: float = 0) -> Node:
    kind, _, seed = (message["picture"] or "landscape/0").partition("/")
    return art(kind, seed, w, h, radius)


def sender_of(message: Record) -> str:
    return str(message["sender"]) or tr("You")


def summary(message: Record) -> str:
    form = {"image": "Photo: {text}", "file": "File: {text}", "poll": "Poll: {text}"}.get(message["kind"])
    return tr(form, text=message["text"]) if form else str(message["text"])


def subtitle(chat: Record) -> str:
    if chat["kind"] == "friend":
        return str(chat["about"] or chat["phone"])
    return plural(len(chat["members"]) + (not chat["left"]), "{n} member", "{n} members")


def entry(leading: Node, title: str, detail: str, trailing: Node | None = None) -> Node:
    def lines(room: float) -> Node:
        return down(text(title, 16, width=room), text(detail, 13, "muted", width=room) if detail else None)

    return boxed(across(leading, lines, trailing, gap=14, width=WIDTH - 32), pad=(16, 0), h=62)


@cached(256)
def shortcut(name: str, glyph: str, title: str, note: str = "") -> Node:
    trailing = text(note, 13, "primary", medium=True) if note else None
    return touch(entry(icon(glyph, 42, WHITE, on="accent"), tr(title), "", trailing), name)


@cached(64)
def warning_row(name: str, glyph: str, title: str) -> Node:
    line = across(icon(glyph, 24, "danger"), text(tr(title), 17, "danger"), gap=24, width=WIDTH - 48)
    return touch(boxed(line, pad=(24, 0), h=54), name)
