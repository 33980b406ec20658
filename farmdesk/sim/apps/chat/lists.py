"""The lists of chats, friends and messages, and the picker of people."""

from farmdesk.sim.apps.chat.data import chosen, friends_of, is_open, thread, threads, title_of
from farmdesk.sim.apps.chat.parts import (
    WHITE,
    bar,
    bar_button,
    entry,
    face,
    foot,
    portrait,
    sender_of,
    shortcut,
    subtitle,
    summary,
    warning_row,
)
from farmdesk.sim.formats import date_of, midnight, when
from farmdesk.sim.layout import Many, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, boxed, down, icon, space, text, touch
from farmdesk.sim.material.choices import chip
from farmdesk.sim.material.controls import bare_field, button, floating_button
from farmdesk.sim.material.pages import matches_query, page, query_bar, sheet
from farmdesk.sim.material.rows import heading, nothing_here, row
from farmdesk.sim.navigation import Context, Record

_FILTERS = (("all", "All"), ("unread", "Unread"), ("group", "Groups"), ("friend", "Direct"))
_KINDS = (("all", "All"), ("image", "Photos"), ("file", "Files"), ("poll", "Polls"))


@cached(64)
def _pills(options: tuple[tuple[str, str], ...], current: str) -> Node:
    pills = [chip("filter", value, tr(label), value == current, radius=16) for value, label in options]
    return boxed(across(*pills, gap=6, width=328), pad=(0, 6))


@cached(64)
def _recent(chats: list[Record], messages: list[Record]) -> list[tuple[Record, Record | None]]:
    """Groups, and the friends with whom there are messages; each with its last message."""
    by_chat = threads(messages)
    pairs = [(chat, by_chat[chat["id"]][-1] if chat["id"] in by_chat else None) for chat in chats]
    pairs = [(chat, last) for chat, last in pairs if last or chat["kind"] == "group" or chat["pinned"]]
    return sorted(
        pairs, key=lambda pair: (not pair[0]["pinned"], -(pair[1]["time"] if pair[1] else pair[0]["created_at"]))
    )


@cached(1024)
def _chat_row(chat: Record, last: Record | None, today: int) -> Node:
    words = summary(last) if last else tr("No messages yet")
    if last and (chat["kind"] == "group" or not last["sender"]):
        words = f"{sender_of(last).split()[0]}: {words}"
    time, count, muted = when(last["time"], today) if last else "", chat["unread"], chat["muted"] != "off"
    badge = boxed(
        text(str(count), 12, "on_primary", medium=True), "outline" if muted else "primary", w=21, h=21, radius=11
    )
    top = across(
        lambda room: text(title_of(chat), 16.5, width=room, medium=True),
        text(time, 12, "primary" if count else "muted"),
        gap=8,
        width=264,
    )
    marks = (icon("bell-off", 17) if muted else None, icon("pin", 17) if chat["pinned"] else None)
    low = across(lambda room: text(words, 14, "muted", width=room), *marks, badge if count else None, gap=5, width=264)
    notes = (words, time, tr("{n} unread", n=count) * bool(count), tr("Pinned") * chat["pinned"], tr("Muted") * muted)
    body = boxed(across(face(chat, 50), down(top, low, gap=2), gap=14), pad=(16, 0), h=70)
    return touch(body, "chat", chat["id"], title=title_of(chat), detail=", ".join(filter(None, notes)), hold="menu")


def _rows(context: Context, pairs: list[tuple[Record, Record | None]], empty: str) -> Node | Many:
    today = midnight(context.now)
    return (
        Many(pairs, lambda pair: _chat_row(pair[0], pair[1], today)) if pairs else nothing_here("chat-outline", empty)
    )


def chats(context: Context) -> Node:
    pairs, wanted = _recent(context.data["chats"], context.data["messages"]), context.form["filter"]
    away = sum(chat["archived"] for chat, _ in pairs)
    shown = [
        (chat, last)
        for chat, last in pairs
        if not chat["archived"] and (wanted in ("all", chat["kind"]) or (wanted == "unread" and chat["unread"]))
    ]
    actions = bar_button("search", "magnify", "Search"), bar_button("new_group", "account-multiple-plus", "New group")
    rows = [_pills(_FILTERS, wanted), _archive_row(away) if away else None, _rows(context, shown, "No chats here")]
    floating = floating_button("new_chat", "message-plus", "New chat")
    return page(context, bar("Chatwick", *actions, up=False), rows, bottom=foot("chats"), floating=floating)


@cached(32)
def _archive_row(count: int) -> Node:
    line = across(
        space(), icon("archive-arrow-down-outline"), space(), text(tr("Archived"), 15, medium=True), space,
        text(str(count), 13, "primary"), gap=13, width=328,
    )  # fmt: skip
    return touch(boxed(line, pad=(16, 0), h=44), "archive")


def archive(context: Context) -> Node:
    pairs = [pair for pair in _recent(context.data["chats"], context.data["messages"]) if pair[0]["archived"]]
    return page(context, bar("Archived"), [_rows(context, pairs, "No archived chats")])


def menu(context: Context) -> Node:
    chat = context.record
    rows = [
        row("pin", tr("Unpin" if chat["pinned"] else "Pin to top"), icon="pin-outline"),
        row("mute", tr("Mute notifications"), icon="bell-off-outline"),
        row("put_away", tr("Unarchive" if chat["archived"] else "Archive chat"), icon="archive-outline"),
        row("mark", tr("Mark as read" if chat["unread"] else "Mark as unread"), icon="message-badge-outline"),
        warning_row("clear", "broom", "Clear chat"),
    ]
    return sheet(context, title_of(chat), rows)


@cached(1024)
def person_row(name: str, chat: Record) -> Node:
    return touch(entry(face(chat, 42), title_of(chat), subtitle(chat)), name, chat["id"])


def friends(context: Context) -> Node:
    waiting, people = sum(each["status"] == "waiting" for each in context.data["requests"]), friends_of(context)
    actions = bar_button("search", "magnify", "Search"), bar_button("add_friend", "account-plus", "Add friend")
    rows = [
        shortcut("requests", "account-clock", "Friend requests", tr("{n} new", n=waiting) * bool(waiting)),
        shortcut("groups", "account-group", "My groups"),
        heading(plural(len(people), "{n} friend", "{n} friends")),
    ]
    everyone = Many(people, lambda chat: person_row("person", chat))
    return page(context, bar("Friends", *actions, up=False), [*rows, everyone], bottom=foot("friends"))


def groups(context: Context) -> Node:
    mine = sorted((chat for chat in context.data["chats"] if chat["kind"] == "group" and is_open(chat)), key=title_of)
    rows = Many(mine, lambda chat: person_row("chat", chat))
    return page(context, bar("My groups"), [shortcut("new_group", "account-multiple-plus", "New group"), rows])


def new_chat(context: Context) -> Node:
    rows = [
        shortcut("new_group", "account-multiple-plus", "New group"),
        shortcut("add_friend", "account-plus", "Add friend"),
    ]
    everyone = Many(friends_of(context), lambda chat: person_row("chat", chat))
    return page(context, bar("New chat"), [*rows, heading("Friends"), everyone])


@cached(1024)
def _found_row(message: Record, chat: Record, hold: str) -> Node:
    origin = sender_of(message)
    origin += f" · {title_of(chat)}" * (origin != chat["name"])
    top = across(
        lambda room: text(origin, 13, "muted", width=room), text(date_of(message["time"]), 12, "muted"), width=278
    )
    lines = down(top, text(summary(message), 15, width=278, lines=2), gap=2)
    body = boxed(across(face(chat, 36), lines, gap=14, align="top"), pad=(16, 10))
    return touch(body, "found", message["id"], title=summary(message), hold=hold)


def _found(context: Context, messages: list[Record], hold: str = "") -> list[Node]:
    by_id = {chat["id"]: chat for chat in context.data["chats"]}
    newest = sorted(messages, key=lambda each: -each["time"])
    return [_found_row(each, by_id[each["chat"]], hold) for each in newest if each["chat"] in by_id]


def search(context: Context) -> Node:
    kind, typed = context.form["filter"], context.form["query"].strip()
    rows: list[Node | Many] = []
    if typed and kind == "all":
        named = [chat for chat in context.data["chats"] if matches_query(context, chat["name"], chat["nickname"])]
        rows += [heading("Friends and groups"), Many(named, lambda chat: person_row("chat", chat))] * bool(named)
    if typed or kind != "all":
        fitting = [each for each in context.data["messages"] if kind in ("all", each["kind"])]
        found = _found(context, [each for each in fitting if matches_query(context, each["text"])])
        rows += [heading("Chat history"), *found] * bool(found)
    empty = nothing_here("magnify", "No results" if typed or kind != "all" else "Find people, groups and messages")
    return page(context, down(query_bar(context, "Search"), _pills(_KINDS, kind), align="centre"), rows or [empty])


def starred(context: Context) -> Node:
    rows = _found(context, [each for each in context.data["messages"] if each["starred"]], "bubble")
    return page(context, bar("Starred messages"), rows or [nothing_here("star-outline", "No starred messages")])


def media(context: Context) -> Node:
    rows = _found(
        context, [each for each in thread(context, context.below["chat"]) if each["kind"] != "text"], "bubble"
    )
    return page(context, bar("Media and files"), rows or [nothing_here("image-outline", "Nothing shared yet")])


@cached(1024)
def _pick_row(chat: Record, ticked: bool) -> Node:
    mark = icon("check-circle", 24, "primary") if ticked else icon("checkbox-blank-circle-outline", 24, "outline")
    line = entry(face(chat, 42), title_of(chat), subtitle(chat), mark)
    return touch(line, "pick", chat["id"], role="checkbox", checked=ticked)


def _picker(context: Context, title: str, offered: list[Record], action: str, about: str = "") -> Node:
    ticked = chosen(context.form)
    shown = [chat for chat in offered if matches_query(context, chat["name"], chat["nickname"])]
    preview = boxed(text(about, 13, WHITE, width=328, name="preview"), "brand", pad=(16, 5)) if about else None
    top = down(bar(title), preview, boxed(bare_field(context, "query", "Search", 336, fill="card"), pad=(12, 6)))
    names = ", ".join(title_of(chat) for chat in offered if chat["id"] in ticked) or tr("Nobody selected")
    go = button("confirm", action, filled=True, enabled=bool(ticked))
    line = across(lambda room: text(names, 13, "muted", width=room, lines=2, name="selected"), go, gap=8, width=328)
    rows = Many(shown, lambda chat: _pick_row(chat, chat["id"] in ticked))
    bottom = boxed(line, "card", pad=(16, 4))
    return page(context, top, [rows if shown else nothing_here("magnify", "No results")], bottom=bottom)


def _recipients(context: Context) -> list[Record]:
    recent = [chat for chat, _ in _recent(context.data["chats"], context.data["messages"]) if is_open(chat)]
    listed = {chat["id"] for chat in recent}
    return recent + [chat for chat in friends_of(context) if chat["id"] not in listed]


def forward(context: Context) -> Node:
    return _picker(context, "Forward to", _recipients(context), "Send", summary(context.record))


def share(context: Context) -> Node:
    return _picker(context, "Send to", _recipients(context), "Send", context.shared["title"])


def new_group(context: Context) -> Node:
    return _picker(context, "New group", friends_of(context), "Next")


def add_members(context: Context) -> Node:
    outside = [chat for chat in friends_of(context) if chat["name"] not in context.record["members"]]
    return _picker(context, "Add members", outside, "Add")


def founders(context: Context) -> list[Node]:
    names = [chat["name"] for chat in context.data["chats"] if chat["id"] in chosen(context.below)]
    return [down(portrait(name, 52), text(name.split()[0], 12, most=72), gap=4, align="centre") for name in names]
