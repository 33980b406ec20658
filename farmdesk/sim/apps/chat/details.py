"""The pages of a friend, a group and a friend request, with their dialogs."""

from farmdesk.sim.apps.chat.data import MUTES, thread, title_of
from farmdesk.sim.apps.chat.lists import founders, person_row
from farmdesk.sim.apps.chat.parts import WHITE, bar, entry, face, portrait, shortcut, subtitle, warning_row
from farmdesk.sim.formats import date_of
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material import boxes
from farmdesk.sim.material.boxes import across, block, boxed, down, grid, icon, text, touch
from farmdesk.sim.material.controls import button, field, gap
from farmdesk.sim.material.pages import DIALOG_WIDTH, confirmation, dialog, page, sheet
from farmdesk.sim.material.rows import fact, heading, nothing_here, radio_row, row
from farmdesk.sim.navigation import Context, Record

_BAND = block(WIDTH, 8, "card")
_STATUSES = {"waiting": "Waiting", "accepted": "Accepted", "declined": "Declined", "sent": "Request sent"}


def _banner(image: Node, title: str, detail: str) -> Node:
    lines = down(text(title, 20, WHITE, width=240, lines=2, medium=True), text(detail, 14, WHITE, width=240, lines=2))
    return boxes.group(boxed(across(image, lines, gap=16), "brand", pad=(16, 12)), "banner")


def _common(context: Context) -> list[Node]:
    chat = context.record
    shared = sum(each["kind"] != "text" for each in thread(context, chat["id"]))
    return [
        _BAND,
        row(
            "media",
            tr("Media and files"),
            plural(shared, "{n} item", "{n} items"),
            value="all",
            icon="image-multiple-outline",
        ),
        row("mute", tr("Mute notifications"), tr(MUTES[chat["muted"]]), icon="bell-outline"),
        row("pin", tr("Pin to top"), icon="pin-outline", on=chat["pinned"]),
        row("put_away", tr("Archive chat"), icon="archive-outline", on=chat["archived"]),
        _BAND,
    ]


@cached(16)
def _tile(name: str, glyph: str, title: str) -> Node:
    inner = down(icon(glyph, 22, "primary"), text(tr(title), 12), gap=4, align="centre")
    return touch(boxed(inner, "surface", w=80, h=64, radius=14, outline="faint", margin=(3, 10)), name, role="button")


def person(context: Context) -> Node:
    friend = context.record
    common = [chat for chat in context.data["chats"] if friend["name"] in chat["members"] and not chat["left"]]
    tiles = _tile("message", "chat-outline", "Message"), _tile("nickname", "pencil-outline", "Nickname")
    rows = [
        _banner(face(friend, 72), title_of(friend), friend["about"]),
        across(*tiles, _tile("call", "phone-outline", "Call"), _tile("copy", "content-copy", "Copy no.")),
        fact("Name", friend["name"], 312) if friend["nickname"] else None,
        fact("Phone number", friend["phone"], 312),
        fact("City", friend["city"], 312) if friend["city"] else None,
        gap(6),
        *_common(context),
        heading(plural(len(common), "{n} group in common", "{n} groups in common")),
        *(person_row("chat", chat) for chat in common),
        _BAND,
        warning_row("clear", "broom", "Clear chat"),
        warning_row("block", "cancel", "Unblock" if friend["blocked"] else "Block"),
        warning_row("unfriend", "account-remove-outline", "Delete friend"),
    ]
    return page(context, bar("Friend info"), rows)


@cached(1024)
def _member_row(name: str, is_admin: bool, is_owner: bool = False) -> Node:
    tag = boxed(text(tr("Admin"), 11, "on_tonal"), "tonal", pad=(8, 3), radius=6) if is_admin else None
    line = entry(portrait(name, 40), tr("You") if is_owner else name, "", tag)
    return boxes.group(line, "owner") if is_owner else touch(line, "member", name)


def group(context: Context) -> Node:
    chat, inside = context.record, not context.record["left"]
    detail = tr("{members} · created {date}", members=subtitle(chat), date=date_of(chat["created_at"]))
    rows = [
        _banner(face(chat, 72), chat["name"], detail),
        row("rename", tr("Group name"), chat["name"], icon="pencil-outline"),
        row("announcement", tr("Announcement"), chat["announcement"] or tr("Not set"), icon="bullhorn-outline"),
        *_common(context),
        shortcut("add_members", "account-plus", "Add members") if inside else None,
        _member_row("owner", not chat["admin"], True) if inside else None,
        *(_member_row(name, name == chat["admin"]) for name in sorted(chat["members"])),
        _BAND,
        warning_row("clear", "broom", "Clear chat"),
        warning_row("leave", "exit-to-app", "Leave group") if inside else None,
    ]
    return page(context, bar("Group info"), rows)


def member(context: Context) -> Node:
    rows = [
        row("person", tr("View profile"), icon="account-outline"),
        row("promote", tr("Make admin"), icon="shield-account-outline"),
        warning_row("remove", "account-remove-outline", "Remove from group"),
    ]
    return sheet(context, context.subject, rows)


def remove_member(context: Context) -> Node:
    words = tr("{name} will get no more messages from this group.", name=context.subject)
    return confirmation(context, "Remove this member?", words, "Remove")


def promote(context: Context) -> Node:
    words = tr("{name} will be the admin in your place. You cannot take this back.", name=context.subject)
    return confirmation(context, "Hand over this group?", words, "Make admin")


def rename(context: Context) -> Node:
    return dialog(context, tr("Rename group"), [field(context, "name", "Group name", 264, fill="card")], "Save")


def nickname(context: Context) -> Node:
    return dialog(context, tr("Set a nickname"), [field(context, "name", "Nickname", 264, fill="card")], "Save")


def announcement(context: Context) -> Node:
    chat = context.record
    if chat["admin"] or chat["left"]:
        words = text(chat["announcement"] or tr("Not set"), 17, width=328, lines=0, name="announcement")
        why = text(tr("Only the admin can change the announcement"), 13, "muted", width=328, lines=0)
        return page(
            context, bar("Announcement"), [gap(20), words, gap(16), why, gap(8), button("copy", "Copy", outlined=True)]
        )
    rows = [gap(12), field(context, "words", "Announcement", 328, lines=4)]
    publish = button("publish", "Publish", filled=True, width=328)
    return page(context, bar("Announcement"), rows, bottom=boxed(publish, pad=(16, 4)))


def mute(context: Context) -> Node:
    rows = [
        radio_row("length", tr(label), code == context.form["length"], DIALOG_WIDTH, code)
        for code, label in MUTES.items()
    ]
    return dialog(context, tr("Mute notifications"), rows, "OK")


def clear(context: Context) -> Node:
    words = tr("All messages in “{name}” will be deleted for good, starred ones too.", name=title_of(context.record))
    return confirmation(context, "Clear this chat?", words, "Clear")


def leave(context: Context) -> Node:
    words = tr("Only a member of “{name}” can add you again.", name=context.record["name"])
    return confirmation(context, "Leave this group?", words, "Leave")


def block_friend(context: Context) -> Node:
    words = tr("{name} will not be able to message you.", name=title_of(context.record))
    return confirmation(context, "Block this person?", words, "Block")


def unfriend(context: Context) -> Node:
    words = tr("Your chat with {name} will be deleted too.", name=title_of(context.record))
    return confirmation(context, "Delete this friend?", words, "Delete")


def name_group(context: Context) -> Node:
    people = founders(context)
    head = across(icon("account-group", 52, WHITE, on="accent"), field(context, "name", "Group name", 264), gap=12)
    rows = [gap(12), head, heading(tr("Invited: {n}", n=len(people))), gap(8), *grid(people, 4)]
    create = button("enter", "Create group", filled=True, enabled=context.can("enter"), width=328)
    return page(context, bar("New group"), rows, bottom=boxed(create, pad=(16, 4)))


@cached(256)
def _request_row(each: Record) -> Node:
    status = text(tr(_STATUSES[each["status"]]), 12, "primary" if each["status"] == "waiting" else "muted", medium=True)
    return touch(entry(portrait(each["name"], 42), each["name"], each["greeting"], status), "request", each["id"])


def requests(context: Context) -> Node:
    rows = [_request_row(each) for each in sorted(context.data["requests"], key=lambda each: -each["time"])]
    return page(context, bar("Friend requests"), [shortcut("add_friend", "account-plus", "Add friend"), _BAND, *rows])


def request(context: Context) -> Node:
    each = context.record
    greeting = text(each["greeting"], 15, width=300, lines=0, name="greeting")
    rows = [
        _banner(portrait(each["name"], 72), each["name"], tr(_STATUSES[each["status"]])),
        boxed(greeting, "card", pad=14, margin=(0, 14), radius=12) if each["greeting"] else None,
        fact("Phone number", each["phone"]),
        fact("City", each["city"]) if each["city"] else None,
        fact("Sent on", date_of(each["time"])),
    ]
    if each["status"] == "waiting":
        no, yes = (
            button("decline", "Decline", outlined=True, width=158),
            button("accept", "Accept", filled=True, width=158),
        )
        rows += [gap(16), across(no, yes, gap=12)]
    return page(context, bar("Friend request"), rows)


def holder(context: Context) -> Record | None:
    """The contact whose number was typed."""
    typed = "".join(filter(str.isdigit, context.form["number"]))
    people = context.all("contacts/people") if typed else []
    return next((each for each in people if "".join(filter(str.isdigit, each["phone"])) == typed), None)


def add_friend(context: Context) -> Node:
    rows = [gap(12), field(context, "number", "Phone number", 328)]
    if found := holder(context):
        rows.append(boxes.group(entry(portrait(found["name"], 48), found["name"], found["phone"]), "account"))
        rows.append(field(context, "greeting", "Say hello", 328))
    else:
        rows.append(nothing_here("account-search-outline", "Type a full phone number"))
    send = button("enter", "Send request", filled=True, enabled=context.can("enter"), width=328)
    return page(context, bar("Add friend"), rows, bottom=boxed(send, pad=(16, 4)))
