"""The screens of Messages."""

import re

from farmdesk.sim.apps.contacts.names import by_name
from farmdesk.sim.apps.phone.numbers import contact_with, is_blocked
from farmdesk.sim.formats import day_of, time_of_day, weekday_of
from farmdesk.sim.layout import WIDTH, Box, Event, Ink, Meaning, Node, Text
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, space, text
from farmdesk.sim.material.choices import chip
from farmdesk.sim.material.controls import avatar, bare_field, button, floating_button, gap, icon_button, label
from farmdesk.sim.material.pages import DIALOG_WIDTH, confirmation, dialog, matches_query, page, query_bar, top_bar
from farmdesk.sim.material.rows import nothing_here, row
from farmdesk.sim.navigation import Context, Record
from farmdesk.sim.typeset import width_of, wrapped

_DAY_S = 86_400
_CODE = re.compile(r"(?i:code|码)\D{0,12}([0-9]{4,8})(?![0-9])")


def last_messages(messages: list[Record]) -> dict[str, Record]:
    return {message["phone"]: message for message in messages}


def thread_of(context: Context) -> Record:
    """The thread with the screen's phone number; empty if there is none yet."""
    return next((thread for thread in context.data["threads"] if thread["phone"] == context.subject), {})


def contact_of(context: Context) -> Record:
    return contact_with(context, context.subject)


def name_of(context: Context) -> str:
    return str(contact_of(context).get("name", context.subject))


def typed_a_number(context: Context) -> bool:
    return bool(re.fullmatch(r"\+?[0-9][0-9 -]{2,}", context.form["query"].strip()))


def _people(context: Context) -> list[Record]:
    people: list[Record] = context.state["apps"]["contacts"]["people"]
    return people


def inbox(context: Context) -> Node:
    bar = top_bar(
        tr("Messages"),
        icon_button("search", "magnify", "Search messages"),
        icon_button("notices", "domain", "Business texts"),
        icon_button("archive", "archive-arrow-down-outline", "Archived"),
        up=False,
    )
    start = floating_button("start_chat", "message-plus-outline", "Start chat", extended=True)
    return page(context, bar, _thread_rows(context, archived=False), floating=start)


def archive(context: Context) -> Node:
    return page(context, top_bar(tr("Archived")), _thread_rows(context, archived=True))


def _thread_rows(context: Context, *, archived: bool) -> list[Node]:
    last = last_messages(context.data["messages"])
    names = {person["phone"]: person["name"] for person in _people(context)}
    phones = [thread["phone"] for thread in context.data["threads"] if thread["archived"] == archived]
    rows = []
    for message in sorted(
        (last[phone] for phone in phones if phone in last), key=lambda message: -time_of(context, message)
    ):
        phone, time = str(message["phone"]), time_of(context, message)
        when = time_of_day(time) if time // _DAY_S == context.now // _DAY_S else weekday_of(time)
        rows.append(thread_row(phone, names.get(phone, phone), preview(message), when, phone in context.data["unread"]))
    return rows or [nothing_here("message-outline", "No conversations")]


def preview(message: Record) -> str:
    return tr("You: {text}", text=message["text"]) if message.get("sent") else str(message["text"])


def time_of(context: Context, message: Record) -> int:
    """A message that setup added with no time has just arrived."""
    return int(message["time"] or context.now)


@cached(2048)
def thread_row(phone: str, name: str, words: str, when: str, unread: bool, event: str = "thread") -> Node:
    colour = "ink" if unread else "muted"
    ink: tuple[Ink, ...] = (
        *avatar(name, 40, 36, 50),
        Text(78, 25, name, 17, "ink", unread, room=220),
        Text(78, 48, words, 14, colour, unread, room=240),
        Text(344, 25, when, 12, colour, unread, "right"),
    )
    if unread:
        ink += (Box(333, 43, 10, 10, "primary", 5),)
    meaning = Meaning("item", event, name, words)
    hold = Event("options", phone) if event == "thread" else None
    return Node(WIDTH, 72, ink, meaning=meaning, tap=Event(event, phone), hold=hold)


def new_chat(context: Context) -> Node:
    rows = [
        row("person", person["name"], person["phone"], value=person["phone"], person=True)
        for person in by_name(_people(context))
        if person["phone"] and matches_query(context, person["name"], person["phone"])
    ]
    if typed_a_number(context):
        rows.insert(0, row("enter", tr("Send to {number}", number=context.form["query"].strip()), icon="dialpad"))
    return page(context, query_bar(context, "Type a name or number"), rows)


def chat(context: Context) -> Node:
    actions = [icon_button("call", "phone-outline", "Call")]
    if context.can("contact"):
        actions.append(icon_button("contact", "account-circle-outline", "View contact"))
    else:
        actions.append(icon_button("save", "account-plus-outline", "Add contact"))
    if context.can("options"):
        actions.append(icon_button("options", "dots-vertical", "More options"))
    messages = [message for message in context.data["messages"] if message["phone"] == context.subject]
    if is_blocked(context, context.subject):
        line = across(
            text(tr("This number is blocked"), 14, name="blocked"), space, button("unblock", "Unblock"), width=328
        )
        composer = boxed(line, "card", w=WIDTH, h=60)
    else:
        send = icon_button("send", "send", "Send", colour="primary" if context.can("send") else "outline")
        entry = bare_field(context, "message", "Text message", 292, fill="raised")
        composer = Node(WIDTH, 60, children=((12, 4, entry), (308, 4, send)))
    return page(
        context, top_bar(name_of(context), *actions), bubbles(context, messages), bottom=composer, from_end=True
    )


def bubbles(context: Context, messages: list[Record], apart: int = 7 * _DAY_S) -> list[Node]:
    """A message that comes more than `apart` seconds after the one before has its time above it."""
    rows: list[Node] = []
    last = 0
    for message in messages:
        if (time := time_of(context, message)) - last > apart:
            rows += [
                gap(8 * bool(rows)),
                label("date", f"{day_of(time)} · {time_of_day(time)}", 12, centred=True),
                gap(8),
            ]
        rows.append(_bubble(message))
        last = time
    return rows


@cached(1024)
def _bubble(message: Record) -> Node:
    words, sent = message["text"], message.get("sent", False)
    lines = wrapped(words, 16, 244)
    width, height = max(width_of(line, 16) for line in lines) + 32, 22 * len(lines) + 20
    colour = "on_primary" if sent else "ink"
    ink: tuple[Ink, ...] = (
        Box(0, 0, width, height, "primary" if sent else "raised", 20),
        *(Text(15, 21 + 22 * index, line, 16, colour) for index, line in enumerate(lines)),
    )
    meaning = Meaning("text", "sent" if sent else "received", words)
    bubble = Node(width, height, ink, meaning=meaning, hold=Event("hold", message["id"]))
    placed: list[tuple[float, float, Node]] = [(WIDTH - 14 - width if sent else 14, 4, bubble)]
    if not sent and (code := _CODE.search(words)):
        placed.append(
            (14, height + 6, chip("copy_code", code[1], tr("Copy {code}", code=code[1]), leading="content-copy"))
        )
    return Node(WIDTH, height + 8 + 40 * (len(placed) - 1), children=tuple(placed))


def options(context: Context) -> Node:
    archiving = "Unarchive" if thread_of(context).get("archived") else "Archive"
    rows = [
        row("archive", tr(archiving), icon="archive-arrow-down-outline", width=DIALOG_WIDTH),
        row("delete", tr("Delete"), icon="trash-can-outline", width=DIALOG_WIDTH),
    ]
    blocking = "Unblock number" if is_blocked(context, context.subject) else "Block number"
    rows.append(row("block", tr(blocking), icon="cancel", width=DIALOG_WIDTH))
    return dialog(context, name_of(context), rows)


def delete(context: Context) -> Node:
    return confirmation(context, "Delete conversation?", tr("Its messages cannot be brought back."), "Delete")


def block(context: Context) -> Node:
    words = tr("You will get no calls or texts from {number}.", number=context.subject)
    return confirmation(context, "Block this number?", words, "Block")
