"""Chatwick, a messenger with groups."""

from farmdesk.sim.apps.chat import account, attachments, conversation, data, details, lists, managing, messaging
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import App, Context, Edge, View

_TABS = ("chats", "friends", "me")


def _picking(_: Context) -> dict[str, str]:
    return {"query": "", "chosen": ""}


def _number_to_add(context: Context) -> dict[str, str]:
    known = {chat["phone"] for chat in context.data["chats"]}
    return {"number": next(each["phone"] for each in context.all("contacts/people") if each["phone"] not in known)}


_VIEWS = {
    "chats": View(lists.chats, form=lambda _: {"filter": "all"}, fields=()),
    "friends": View(lists.friends),
    "archive": View(lists.archive),
    "groups": View(lists.groups),
    "new_chat": View(lists.new_chat),
    "menu": View(lists.menu, "chats", sheet=True),
    "search": View(
        lists.search,
        form=lambda _: {"query": "", "filter": "all"},
        focus="query",
        fields=("query",),
        bar=("surface", "ink"),
    ),
    "starred": View(lists.starred),
    "media": View(lists.media),
    "forward": View(lists.forward, "messages", _picking, fields=("query",), example=lambda _: {}),
    "share": View(lists.share, form=_picking, fields=("query",), example=lambda _: {}),
    "new_group": View(lists.new_group, form=_picking, fields=("query",), example=lambda _: {}),
    "add_members": View(lists.add_members, "chats", _picking, fields=("query",), example=lambda _: {}),
    "chat": View(
        conversation.chat,
        "chats",
        lambda _: {"message": "", "quote": "", "found": ""},
        fields=("message",),
        example=lambda _: {"message": tr("See you soon")},
    ),
    "actions": View(conversation.actions, "messages", sheet=True),
    "delete_message": View(conversation.delete_message, "messages", dialog=True),
    "photo": View(conversation.photo, "messages", bar=("#000000", "#ffffff")),
    "attach": View(conversation.attach, "chats", sheet=True),
    "new_poll": View(
        conversation.new_poll,
        "chats",
        lambda _: {"question": "", "option1": "", "option2": ""},
        "question",
        example=lambda _: {"question": tr("What time suits you?"), "option1": "18:00", "option2": "19:30"},
    ),
    "person": View(details.person, "chats", lambda c: {"chat": c.subject}, fields=()),
    "group": View(details.group, "chats", lambda c: {"chat": c.subject}, fields=()),
    "member": View(details.member, sheet=True),
    "remove_member": View(details.remove_member, dialog=True),
    "promote": View(details.promote, dialog=True),
    "rename": View(
        details.rename,
        "chats",
        lambda c: {"name": c.record["name"]},
        "name",
        dialog=True,
        example=lambda _: {"name": tr("Sunday Brunch")},
    ),
    "nickname": View(details.nickname, "chats", lambda c: {"name": c.record["nickname"]}, "name", dialog=True),
    "announcement": View(
        details.announcement, "chats", lambda c: {"words": c.record["announcement"]}, multiline=("words",)
    ),
    "mute": View(details.mute, "chats", lambda c: {"length": c.record["muted"]}, dialog=True, fields=()),
    "clear": View(details.clear, "chats", dialog=True),
    "leave": View(details.leave, "chats", dialog=True),
    "block": View(details.block_friend, "chats", dialog=True),
    "unfriend": View(details.unfriend, "chats", dialog=True),
    "name_group": View(
        details.name_group, form=lambda _: {"name": ""}, focus="name", example=lambda _: {"name": tr("Sunday Brunch")}
    ),
    "requests": View(details.requests),
    "request": View(details.request, "requests"),
    "add_friend": View(
        details.add_friend,
        form=lambda _: {"number": "", "greeting": ""},
        focus="number",
        numeric=("number",),
        permission="contacts",
        example=_number_to_add,
    ),
}
_LINKS = {
    "chats": ("search", "new_group", "new_chat", "archive", "menu"),
    "archive": ("menu",),
    "friends": ("search", "add_friend", "requests", "groups", "person"),
    "groups": ("new_group",),
    "new_chat": ("new_group", "add_friend"),
    "requests": ("add_friend",),
}


def _filter(context: Context) -> None:
    context.fill(filter=context.value)
    context.scroll = 0


APP = App(
    name="chat",
    label="Chatwick",
    package="com.example.chat",
    icon="forum",
    colour="#12a56b",
    hue=160,
    seed=data.seed,
    records={"chats": data.CHAT, "messages": data.MESSAGE, "polls": data.POLL, "requests": data.REQUEST},
    ignored=("chats.*.unread",),
    tones={
        "brand": ("#0a6e5c", "#1b2a30"),
        "accent": ("#109c69", "#109c69"),
        "primary": ("#0b8060", "#4fd1a1"),
        "surface": ("#ffffff", "#101a1f"),
        "card": ("#f0f3f3", "#1b272d"),
        "raised": ("#e1e7e7", "#2b3940"),
        "mine": ("#d8f8c8", "#14503f"),
        "theirs": ("#ffffff", "#223037"),
        "sand": ("#ede5da", "#0b1317"),
        "mint": ("#d7ebe0", "#0a1a15"),
        "sky": ("#d8e7f4", "#0b1524"),
        "rose": ("#f4dfe2", "#1f1015"),
    },
    bar=("brand", "#ffffff"),
    online=True,
    alerts=(
        ("Chatwick", "You may have new messages"),
        ("Chat backup", "Your chats have not been backed up for 7 days"),
        ("Polls are here", "Settle plans faster: send a poll to any group"),
    ),
    takes={"text": "share", "image": "share", "file": "share"},
    views=_VIEWS | account.VIEWS | attachments.VIEWS,
    edges=(
        *(Edge(source, tab, tab) for source in _TABS for tab in _TABS),
        *(Edge(source, name, name) for source, names in _LINKS.items() for name in names),
        *(Edge(screen, "filter", update=_filter) for screen in ("chats", "search")),
        *messaging.EDGES,
        *managing.EDGES,
        *account.EDGES,
        *attachments.EDGES,
    ),
)
