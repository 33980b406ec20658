"""A message, its attachments, and the sheets and dialogs that act on one or on several."""

from farmdesk.sim.apps.mail import mailbox
from farmdesk.sim.apps.mail.lists import face, pill
from farmdesk.sim.apps.mail.mailbox import FOLDERS
from farmdesk.sim.apps.mail.seeding import MAIL
from farmdesk.sim.formats import date_of, day_of, money, time_of_day
from farmdesk.sim.layout import Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, art, block, boxed, down, flow, group, icon, space, text, touch
from farmdesk.sim.material.choices import check_row, chip
from farmdesk.sim.material.controls import button, gap, icon_button
from farmdesk.sim.material.pages import confirmation, page, sheet, top_bar
from farmdesk.sim.material.rows import fact, row
from farmdesk.sim.navigation import Context, Record

_FILE_ICONS = {
    "pdf": ("file-pdf-box", "#d93025"),
    "xlsx": ("file-table", "#188038"),
    "jpg": ("image", "#9334e6"),
}
_ANSWERS = (("reply", "reply", "Reply"), ("reply_all", "reply-all", "Reply all"), ("forward", "share", "Forward"))


def is_picture(name: str) -> bool:
    """A photo from Gallery goes by its title, which has no ending."""
    return name.endswith((".jpg", ".png")) or "." not in name


def file_icon(name: str) -> Node:
    symbol, colour = _FILE_ICONS.get(
        "jpg" if is_picture(name) else name.rpartition(".")[2], ("file-document", "#1a73e8")
    )
    return icon(symbol, 28, colour)


@cached()
def _file(name: str) -> Node:
    line = across(file_icon(name), text(name, 14, width=264, medium=True), gap=12)
    return touch(boxed(line, "surface", pad=(12, 12), margin=(0, 4), radius=12, outline="faint"), "attachment", name)


@cached(8)
def _answer_bar(is_group: bool) -> Node:
    answers = [each for each in _ANSWERS if is_group or each[0] != "reply_all"]
    width, nodes = 344 / len(answers) - 6, []
    for name, symbol, label in answers:
        words = across(icon(symbol, 18, "on_tonal"), text(tr(label), 13, "on_tonal", medium=True), gap=4)
        nodes.append(touch(boxed(words, "tonal", w=width, h=44, radius=22, margin=(3, 8)), name, role="button"))
    return boxed(across(*nodes), pad=(8, 0))


@cached()
def _letter(mail: Record, to: str, cc: str) -> tuple[Node | None, ...]:
    subject = text(mail["subject"] or tr("(no subject)"), 21, width=280, lines=0, name="subject")
    star = icon_button("star", "star" if mail["starred"] else "star-outline", "Star", mail["starred"])
    tags = group(flow([pill(each) for each in (tr(FOLDERS[mail["folder"]][0]), *mail["labels"])], line_gap=4), "tags")
    who = down(text(mail["sender"], 16, width=276, medium=True), text(mail["address"], 12, "muted", width=276, lines=2))
    heads = (("To", to), ("Cc", cc), ("Date", f"{day_of(mail['time'])} {time_of_day(mail['time'])}"))
    lines = [
        group(
            across(text(tr(label), 12, "muted", width=52), text(value, 12, width=252, lines=0), align="top"), "header"
        )
        for label, value in heads
        if value
    ]
    banner = boxed(art("album", mail["sender"], 328, 96, 12), pad=(0, 6)) if mail["tab"] == "promotions" else None
    body = "\n\n".join(filter(None, (mail["body"], mail["signature"])))
    return (
        across(subject, star, align="top"),
        tags,
        group(boxed(across(face(mail["sender"]), who, gap=12), pad=(0, 10)), "sender"),
        boxed(down(*lines, gap=2), "card", pad=(12, 8), radius=12),
        banner,
        boxed(text(body, 15, width=328, lines=0, name="body"), pad=(0, 12)),
        *map(_file, mail["attachments"]),
    )


@cached()
def quotation(mail: Record) -> Node:
    head = tr("On {date}, {name} wrote:", date=date_of(mail["time"]), name=mail["sender"])
    words = down(
        text(head, 12, "muted", width=312, lines=2), text(mail["body"], 13, "muted", width=312, lines=0), gap=4
    )
    return group(boxed(across(block(3, words.h, "faint"), words, gap=12), pad=(0, 8)), "quoted")


def message(context: Context) -> Node:
    mail, original = context.record, context.get("mails", context.record["original"])
    actions = [
        *[icon_button("archive", "archive-arrow-down-outline", "Move to Archive")] * context.can("archive"),
        icon_button("delete", "delete-outline", "Delete"),
        icon_button("unread", "email-mark-as-unread", "Mark as unread"),
        icon_button("more", "dots-vertical", "More options"),
    ]
    warning = None
    if mail["folder"] == "spam":
        words = text(tr("This looks like mail that was reported as spam."), 13, width=186, lines=0)
        warning = boxed(
            across(words, space, button("not_spam", "Not spam"), width=304), "raised", pad=(12, 8), radius=12
        )
    to, cc = (", ".join(mailbox.name_of(context, each) for each in mail[key]) for key in ("to", "cc"))
    offers = [chip("copy", "", tr("Copy {code}", code=mail["code"]), leading="content-copy")] if mail["code"] else []
    if mail["tab"] == "promotions":
        label = "Unsubscribe" if context.can("unsubscribe") else "Subscribe again"
        offers.append(chip("unsubscribe" if context.can("unsubscribe") else "subscribe", "", tr(label)))
    rows = [warning, *_letter(mail, to, cc), flow(offers) if offers else None, original and quotation(original)]
    return page(
        context,
        top_bar("", *actions),
        [each for each in rows if each],
        bottom=_answer_bar(len(mail["to"] + mail["cc"]) > 1),
    )


def attachment(context: Context) -> Node:
    mail, name = context.get("mails", context.form["mail"]) or MAIL, context.subject
    bar = top_bar(name, icon_button("share", "share-variant-outline", "Share"))
    source = context.get("mails", mail["original"]) or mail
    is_own = source["address"] == context.data["account"]["address"] or name not in source["attachments"]
    file = next((each for each in context.all("files/files") if is_own and each["name"] == name), {})
    if is_picture(name):
        photo = next((each for each in context.all("gallery/photos") if each["title"] == name), {})
        kind, seed = (
            photo.get("kind") or file.get("art") or "landscape",
            photo.get("id") or file.get("art_seed") or name,
        )
        return page(context, bar, [gap(80), group(art(kind, seed, 360, 270), "picture", title=name)])
    facts = [
        ("From", source["sender"]),
        ("Issued", date_of(source["time"])),
        ("Reference", source["code"]),
        ("Where", source["place"]),
        ("Due" if source["amount"] else "Date", date_of(source["event_at"]) if source["event_at"] else ""),
        ("Total", money(source["amount"]) if source["amount"] else ""),
    ]
    head = across(file_icon(name), text(name.rpartition(".")[0] or name, 18, width=240, lines=2, medium=True), gap=12)
    small_print = [block(width, 5, "raised", 2) for width in (280, 264, 276, 180, 280, 250, 120)]
    lines = [fact(label, value, 280) for label, value in facts if value]
    if file.get("text"):
        lines = [text(file["text"], 14, width=280, lines=0, name="contents")]
    paper = down(head, block(280, 1), *lines, gap(8), *small_print, gap=8)
    return page(context, bar, [boxed(paper, "surface", pad=(24, 28), margin=(0, 12), outline="faint", radius=4)])


def actions(context: Context) -> Node:
    entries = (
        ("move", "folder-move-outline", "Move to"),
        ("label", "label-outline", "Change labels"),
        ("star_all", "star-outline", "Add star"),
        ("read", "email-open-outline", "Mark as read"),
        ("unread", "email-mark-as-unread", "Mark as unread"),
        ("spam", "alert-octagon-outline", "Report spam"),
        ("block", "cancel", "Block sender"),
        ("share", "share-variant-outline", "Share"),
    )
    mails = mailbox.targets(context)
    rows = [row(name, tr(label), icon=symbol) for name, symbol, label in entries if context.can(name)]
    return sheet(context, mails[0]["subject"] if len(mails) == 1 else mailbox.counted(len(mails)), rows)


def move(context: Context) -> Node:
    places = [each for each in ("inbox", "archive", "spam", "trash") if not mailbox.are_in(context, each)]
    return sheet(
        context, tr("Move to"), [row("place", tr(FOLDERS[to][0]), value=to, icon=FOLDERS[to][1]) for to in places]
    )


def label_picker(context: Context) -> Node:
    names = [label["name"] for label in context.data["labels"]]
    rows = [check_row("label", name, name, mailbox.all_have(context, name)) for name in names]
    rows.append(row("new_label", tr("New label"), icon="plus"))
    return sheet(context, tr("Change labels"), rows, button("done", "Done", filled=True, width=328))


def erase(context: Context) -> Node:
    words = tr("{what} will be deleted forever.", what=mailbox.counted(len(mailbox.targets(context))))
    return confirmation(context, "Delete forever?", words, "Delete")


def empty(context: Context) -> Node:
    words = tr("{what} will be deleted forever.", what=mailbox.counted(len(mailbox.listed(context))))
    return confirmation(context, "Empty spam?" if context.subject == "spam" else "Empty trash?", words, "Empty")


def block_sender(context: Context) -> Node:
    words = tr("Future mail from {address} will go to Spam.", address=context.record["address"])
    return confirmation(context, "Block this sender?", words, "Block")


def unsubscribe(context: Context) -> Node:
    words = tr("{name} will stop sending you its newsletter.", name=context.record["sender"])
    return confirmation(context, "Unsubscribe?", words, "Unsubscribe")
