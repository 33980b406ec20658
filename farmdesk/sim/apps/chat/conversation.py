"""A conversation, and what can be done with its messages."""

from farmdesk.sim.apps.chat.data import is_open, thread, title_of
from farmdesk.sim.apps.chat.parts import (
    WHITE,
    bar,
    bar_button,
    face,
    picture,
    sender_of,
    subtitle,
    summary,
    warning_row,
)
from farmdesk.sim.formats import day_of, midnight, time_of_day
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, group, icon, over, space, text, touch
from farmdesk.sim.material.controls import bare_field, button, field, gap, icon_button
from farmdesk.sim.material.pages import confirmation, page, sheet, top_bar, up_button
from farmdesk.sim.material.rows import heading, row
from farmdesk.sim.navigation import Context, Record

MOST_OPTIONS = 5
_BUBBLE = 248


@cached(256)
def _head(chat: Record) -> Node:
    lines = down(text(title_of(chat), 17, WHITE, width=200, medium=True), text(subtitle(chat), 12, WHITE, width=200))
    who = touch(across(face(chat, 40), lines, gap=10), "info")
    head = boxed(
        across(up_button(WHITE), who, space, bar_button("info", "dots-vertical", "Chat info"), width=352),
        "brand",
        w=WIDTH,
        h=64,
    )
    if not chat["announcement"]:
        return head
    line = across(icon("bullhorn-outline", 18, "primary"), text(chat["announcement"], 13, width=300), gap=10)
    return down(head, touch(boxed(line, "theirs", pad=(16, 9)), "announcement", detail=tr("Announcement")))


@cached(256)
def _day(time: int) -> Node:
    return group(boxed(text(day_of(time), 12, "muted"), "theirs", pad=(10, 4), margin=(0, 6), radius=8), "day")


def _quoted(message: Record, width: float) -> Node:
    lines = down(
        text(sender_of(message), 12, "primary", width=width - 20, medium=True),
        text(summary(message), 13, "muted", width=width - 20),
    )
    return boxed(across(block(3, lines.h + 8, "primary", 1.5), lines, gap=8, width=width), "card", radius=6)


def _options(poll: Record) -> Node:
    counts = [each["votes"] + (each["text"] == poll["vote"]) for each in poll["options"]]
    nodes = []
    for number, (option, count) in enumerate(zip(poll["options"], counts, strict=True)):
        mine = option["text"] == poll["vote"]
        votes = text(plural(count, "{n} vote", "{n} votes"), 12, "muted")
        line = across(text(option["text"], 14, width=216 - votes.w), votes)
        gauge = block(216, 5, "raised", 2.5)
        gauge = over(gauge, block(216 * count / sum(counts), 5, "primary", 2.5), x=0) if count else gauge
        mark = icon("check-circle", 22, "primary") if mine else icon("checkbox-blank-circle-outline", 22)
        body = boxed(across(mark, down(line, gauge, gap=3), gap=10), pad=(0, 6))
        nodes.append(touch(body, "vote", f"{poll['id']} {number}", role="radio", checked=mine))
    return down(*nodes)


@cached(2048)
def _bubble(message: Record, linked: Record | None, in_group: bool, found: bool) -> Node:
    """`linked` is its poll, or the message that it quotes."""
    kind, mine = message["kind"], not message["sender"]
    words = text(message["text"], 15, most=_BUBBLE - 48 * (kind == "file"), lines=0, medium=kind == "poll")
    if kind == "file":
        words = across(icon("file-document", 38, WHITE, on="#d9534f", radius=8), words, gap=10)
    quoted = linked if message["quote"] else None
    body = down(
        text(message["sender"], 13, "primary", most=_BUBBLE, medium=True) if in_group and not mine else None,
        across(icon("share", 14), text(tr("Forwarded"), 12, "muted"), gap=3) if message["forwarded"] else None,
        _quoted(quoted, _BUBBLE) if quoted else None,
        picture(message, 200, 132, 8) if kind == "image" else None,
        words,
        gap=3,
    )
    stamp = across(
        icon("star", 13) if message["starred"] else None,
        text(time_of_day(message["time"]), 11, "muted"),
        icon("check-all", 15, "#3b9fd6") if mine else None,
        gap=3,
    )
    notes = [
        sender_of(message),
        time_of_day(message["time"]),
        tr({"image": "Photo", "file": "File", "poll": "Poll"}.get(kind, "")),
    ]
    notes += [tr("Starred") * message["starred"], tr("Forwarded") * message["forwarded"]]
    notes += [tr("In reply to: {text}", text=summary(quoted))] if quoted else []

    def touchable(node: Node) -> Node:
        name, detail = "photo" if kind == "image" else "bubble", ", ".join(filter(None, notes))
        return touch(node, name, message["id"], title=message["text"], detail=detail, hold="bubble")

    def card(node: Node) -> Node:
        fill, outline = "mine" if mine else "theirs", "primary" * found
        return boxed(down(node, stamp, align="right"), fill, pad=(10, 6), radius=12, outline=outline)

    if kind == "poll" and linked:
        bubble = card(down(touchable(body), _options(linked)))
        bubble = group(bubble, "poll", title=tr("Poll"), detail="")
    else:
        bubble = touchable(card(body))
    return boxed(down(bubble, align="right" if mine else "left", width=WIDTH - 24), pad=(12, 2))


def _composer(context: Context) -> Node:
    chat = context.record
    if not is_open(chat):
        why = "You left this group" if chat["left"] else "You blocked this person"
        return boxed(text(tr(why), 14, "muted", name="closed"), "theirs", w=WIDTH, h=56)
    box = across(bare_field(context, "message", "Type a message", 244), icon_button("attach", "paperclip", "Attach"))
    send = touch(icon("send", 48, WHITE, on="accent"), "send", role="button", detail=tr("Send"))
    line = boxed(across(boxed(box, "theirs", radius=24), send, gap=6), pad=(7, 5))
    if quoted := context.get("messages", context.form["quote"]):
        reply = across(group(_quoted(quoted, 292), "replying"), icon_button("unquote", "close", "Cancel reply"), gap=6)
        return down(reply, line, align="centre")
    return line


def chat(context: Context) -> Node:
    record, messages, found = context.record, thread(context, context.subject), context.form["found"]
    # A search leads to its message, and the newer ones wait behind a button.
    end = next((index + 2 for index, each in enumerate(messages) if each["id"] == found), len(messages))
    rows, day = [], -1
    for message in messages[:end]:
        if day != (day := midnight(message["time"])):
            rows.append(_day(day))
        linked = context.get("messages", message["quote"]) if message["quote"] else None
        linked = context.get("polls", message["source"]) if message["kind"] == "poll" else linked
        rows.append(_bubble(message, linked, record["kind"] == "group", message["id"] == found))
    if end < len(messages):
        rows.append(button("latest", "Show newer messages", outlined=True))
    fill = context.data["settings"]["wallpaper"]
    return page(context, _head(record), rows, bottom=_composer(context), from_end=True, fill=fill)


def _sent(message: Record) -> str:
    return f"{day_of(message['time'])} {time_of_day(message['time'])}"


def actions(context: Context) -> Node:
    message = context.record
    words = down(text(summary(message), 14, width=300, lines=2), text(_sent(message), 12, "muted"), gap=2)
    rows = [
        group(boxed(words, "card", pad=(14, 8), margin=(0, 2), radius=12), "preview"),
        row("reply", tr("Reply"), icon="reply") if context.can("reply") else None,
        row("copy", tr("Copy"), icon="content-copy"),
        row("forward", tr("Forward"), icon="share") if context.can("forward") else None,
        row("star", tr("Unstar" if message["starred"] else "Star"), icon="star-outline"),
        row("share", tr("Share"), icon="share-variant") if message["kind"] == "text" else None,
        warning_row("delete", "delete-outline", "Delete"),
    ]
    return sheet(context, sender_of(message), rows)


def delete_message(context: Context) -> Node:
    return confirmation(context, "Delete this message?", summary(context.record), "Delete")


def photo(context: Context) -> Node:
    message = context.record
    star = icon_button("star", "star" if message["starred"] else "star-outline", "Star", message["starred"], WHITE)
    buttons = star, bar_button("forward", "share", "Forward"), bar_button("delete", "delete-outline", "Delete")
    rows = [gap(max(0, context.height / 2 - 230)), picture(message, WIDTH, 270), gap(16)]
    rows += [text(message["text"], 16, WHITE, lines=0), text(_sent(message), 13, "#b8c0c4")]
    return page(context, top_bar(sender_of(message), *buttons, colour=WHITE), rows, fill="#000000")


def attach(context: Context) -> Node:
    kinds = [("photos", "image", "Photo", "#a855c7"), ("files", "file-document", "File", "#5b6fd6")]
    kinds += [("poll", "poll", "Poll", "#d9822b")]
    tiles = [
        touch(
            boxed(down(icon(glyph, 56, WHITE, on=colour), text(tr(title), 13), gap=6, align="centre"), pad=(22, 12)),
            name,
            role="button",
        )
        for name, glyph, title, colour in kinds
    ]
    return sheet(context, tr("Attach"), [across(*tiles)])


def option_keys(context: Context) -> list[str]:
    return [key for key in context.form if key.startswith("option")]


def new_poll(context: Context) -> Node:
    keys = option_keys(context)
    rows = [gap(12), field(context, "question", "Ask a question", 328), heading("Options")]
    rows += [field(context, key, tr("Option {n}", n=number), 328) for number, key in enumerate(keys, 1)]
    rows += [button("add_option", "Add an option")] * (len(keys) < MOST_OPTIONS)
    send = button("send", "Send poll", filled=True, enabled=context.can("send"), width=328)
    return page(context, bar("New poll"), rows, bottom=boxed(send, pad=(16, 4)))
