"""The screens that list mail: the inbox, a folder, search, and the drawer that leads to them."""

from farmdesk.sim.apps.mail import mailbox
from farmdesk.sim.apps.mail.mailbox import BINS, FOLDERS, PERIODS, TABS
from farmdesk.sim.apps.mail.seeding import OWN
from farmdesk.sim.formats import DAY_S, when
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, flow, group, icon, space, text, touch
from farmdesk.sim.material.choices import chip
from farmdesk.sim.material.controls import avatar, button, floating_button, icon_button
from farmdesk.sim.material.pages import page, query_bar, sheet, top_bar
from farmdesk.sim.material.rows import heading, nothing_here, radio_row, row
from farmdesk.sim.navigation import Context, Record
from farmdesk.sim.typeset import elided

_FLAGS = {"unread": "Unread", "starred": "Starred", "attachments": "Attachment"}
_TAB_ICONS = {"primary": "inbox", "updates": "information-outline", "promotions": "tag-outline"}


@cached()
def face(name: str, size: float = 40) -> Node:
    return Node(size, size, avatar(name, size / 2, size / 2, size))


@cached()
def pill(label: str) -> Node:
    return boxed(text(label, 11, "on_tonal", most=64), "tonal", pad=(6, 0), radius=4)


@cached(4096)
def _row(mail: Record, who: str, day: int, unread: bool, picked: bool, previews: bool) -> Node:
    ink, title, stamp = "ink" if unread else "muted", mail["subject"] or tr("(no subject)"), when(mail["time"], day)
    clip = icon("paperclip", 16) if mail["attachments"] else None
    first = across(
        lambda room: text(who, 16, "danger" if mail["folder"] == "drafts" else "ink", width=room, medium=unread),
        clip,
        text(stamp, 12, "primary" if unread else "muted", medium=unread),
        gap=6,
        width=280,
    )
    tag = pill(mail["labels"][0]) if mail["labels"] else None
    snippet = elided(" ".join(mail["body"].split()) * previews, 13, 242 - (tag.w + 6 if tag else 0))
    last = across(text(snippet, 13, "muted"), space, tag, width=244)
    words = down(first, text(title, 14, ink, width=244, medium=unread), last, gap=1)
    mark = icon("check", 40, "on_primary", on="primary") if picked else face(who)
    body = boxed(across(space(52), words), "tonal" if picked else "", pad=(10, 9), margin=(4, 1), radius=14)
    notes = [tr("Unread") * unread, who, stamp, tr("Attachment") * bool(clip), *mail["labels"][:1], snippet]
    star = icon("star", 22, "#e8a100") if mail["starred"] else icon("star-outline", 22, "outline")
    line = touch(
        body, "mail", mail["id"], title=title, detail=", ".join(filter(None, notes)), hold="pick", fling="swipe"
    )
    pick, starred = (
        touch(node, name, mail["id"], role="checkbox", title=title, detail=f"{tr(label)}, {who}", checked=checked)
        for node, name, label, checked in (
            (boxed(mark._replace(mute=True), pad=6), "pick", "Select", picked),
            (boxed(star, pad=10), "star", "Star", mail["starred"]),
        )
    )
    return Node(WIDTH, line.h, (), ((0, 0, line), (8, 6, pick), (WIDTH - 48, line.h - 44, starred)))


def _rows(context: Context, mails: list[Record], empty: str) -> Node | Many:
    picked, data, day = context.form["picked"].split(), context.data, context.now // DAY_S * DAY_S

    def build(mail: Record) -> Node:
        who = mail["sender"]
        if mail["folder"] in OWN:
            who = ", ".join(mailbox.name_of(context, each) for each in mail["to"]) or tr("No recipient")
        return _row(mail, who, day, mail["id"] in data["unread"], mail["id"] in picked, data["previews"])

    return Many(mails, build) if mails else nothing_here("email-open-outline", empty)


def _selection_bar(context: Context) -> Node | None:
    if not context.form["picked"]:
        return None
    line = across(
        icon_button("deselect", "close", "Clear selection"),
        lambda room: text(str(len(mailbox.targets(context))), 20, width=room, name="selected"),
        icon_button("pick_all", "select-all", "Select all"),
        icon_button("archive", "archive-arrow-down-outline", "Move to Archive") if context.can("archive") else None,
        icon_button("delete", "delete-outline", "Delete"),
        icon_button("more", "dots-vertical", "More options"),
        width=WIDTH - 8,
    )
    return boxed(line, "raised", w=WIDTH, h=64)


@cached(64)
def _search_pill(name: str) -> Node:
    hint = touch(boxed(text(tr("Search in mail"), 16, "muted", width=228), h=48), "search", role="button")
    me = touch(boxed(face(name, 32), pad=8), "settings", role="button", title="", detail=tr("Settings"))
    return boxed(across(icon_button("menu", "menu", "Folders"), hint, me, gap=2), "raised", margin=(16, 8), radius=24)


@cached()
def _tabs(mails: list[Record], unread: list[str], chosen: str) -> Node:
    nodes = []
    for tab, label in TABS.items():
        colour = "primary" if tab == chosen else "muted"
        new = sum(mail["id"] in unread for mail in mailbox.in_box(mails, tab))
        badge = boxed(text(str(new), 11, "on_primary"), "primary", pad=(6, 0), radius=9) if new else None
        words = down(
            across(icon(_TAB_ICONS[tab], 20, colour), badge, gap=4),
            text(tr(label), 13, colour, medium=True),
            align="centre",
        )
        body = down(
            boxed(words, w=120, h=52), block(64, 3, "primary", 1.5) if tab == chosen else space(0, 3), align="centre"
        )
        detail = tr("{n} unread", n=new) if new else ""
        nodes.append(touch(body, "tab", tab, role="tab", title=tr(label), detail=detail, checked=tab == chosen))
    return down(across(*nodes), block(WIDTH, 0.7))


def inbox(context: Context) -> Node:
    data = context.data
    bar = _selection_bar(context) or _search_pill(data["account"]["name"])
    compose = None if context.form["picked"] else floating_button("compose", "pencil-outline", "Compose", extended=True)
    top = down(bar, _tabs(data["mails"], data["unread"], context.form["tab"]))
    return page(context, top, [_rows(context, mailbox.listed(context), "You are all caught up")], floating=compose)


def folder(context: Context) -> Node:
    label, mails, notice = context.get("labels", context.subject), mailbox.listed(context), None
    title = label["name"] if label else tr(FOLDERS.get(context.subject, FOLDERS["all"])[0])
    if context.subject in BINS and mails:
        words = text(tr("Mail that has been here for 30 days is deleted."), 13, "muted", width=196, lines=0)
        notice = boxed(
            across(words, space, button("empty", "Empty now"), width=312), "card", pad=(12, 8), margin=(0, 4), radius=14
        )
    count = boxed(text(mailbox.counted(len(mails)), 13, "muted", name="count"), pad=(10, 0))
    return page(
        context, _selection_bar(context) or top_bar(title, count), [notice, _rows(context, mails, "Nothing here")]
    )


@cached()
def _entry(box: str, title: str, symbol: str, count: int) -> Node:
    colour = "on_tonal" if box == "inbox" else "ink"
    line = across(
        icon(symbol, 22, colour),
        lambda room: text(title, 15, colour, width=room, medium=True),
        text(str(count), 13, "muted") if count else None,
        gap=18,
        width=296,
    )
    return touch(boxed(line, "tonal" if box == "inbox" else "", w=336, h=48, radius=24), "box", box)


def folders(context: Context) -> Node:
    mails, account = context.data["mails"], context.data["account"]
    who = down(text(account["name"], 16, medium=True, width=240), text(account["address"], 13, "muted", width=240))
    rows = [group(boxed(across(face(account["name"], 44), who, gap=14), pad=(16, 8)), "account"), space(0, 6)]
    rows += [
        _entry(box, tr(title), symbol, len(mailbox.in_box(mails, box))) for box, (title, symbol) in FOLDERS.items()
    ]
    rows.append(heading("Labels"))
    rows += [
        _entry(label["id"], label["name"], "label-outline", len(mailbox.in_box(mails, "label", label["name"])))
        for label in context.data["labels"]
    ]
    rows.append(row("labels", tr("Manage labels"), icon="label-multiple-outline"))
    return page(
        context, top_bar(tr("Postbird"), icon_button("settings", "cog-outline", "Settings"), colour="primary"), rows
    )


def search(context: Context) -> Node:
    form, mails = context.form, mailbox.listed(context)
    filters = [
        chip("sender", "", form["sender"] or tr("From"), bool(form["sender"]), "menu-down"),
        chip("period", "", tr(PERIODS[form["period"]]), bool(form["period"]), "menu-down"),
        *(chip("flag", flag, tr(label), flag in form["flags"].split()) for flag, label in _FLAGS.items()),
    ]
    rows: list[Node | Many] = [boxed(flow(filters), pad=(0, 4))]
    if mailbox.is_searching(context):
        rows += [
            text(mailbox.counted(len(mails)), 13, "muted", width=328, name="count"),
            _rows(context, mails, "No matches"),
        ]
    else:
        rows += [
            heading("Recent searches"),
            *(row("recent", q, value=q, icon="history") for q in context.data["searches"]),
        ]
    return page(context, _selection_bar(context) or query_bar(context, "Search in mail"), rows)


def senders(context: Context) -> Node:
    names, chosen = (
        sorted({mail["sender"] for mail in mailbox.in_box(context.data["mails"], "all")}),
        context.below["sender"],
    )
    anyone = radio_row("option", tr("Anyone"), not chosen, value="")
    return sheet(context, tr("From"), [anyone, Many(names, lambda name: radio_row("option", name, name == chosen))])


def periods(context: Context) -> Node:
    rows = [
        radio_row("option", tr(label), days == context.below["period"], value=days) for days, label in PERIODS.items()
    ]
    return sheet(context, tr("Date"), rows)
