"""The owner's profile and settings: their screens and edges."""

from farmdesk.sim.apps.chat.data import AUDIENCES, WALLPAPERS, title_of
from farmdesk.sim.apps.chat.parts import bar, entry, face, foot, portrait
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import plural, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, grid, group, icon, over, text, touch
from farmdesk.sim.material.controls import button, field, gap
from farmdesk.sim.material.pages import DIALOG_WIDTH, dialog, page
from farmdesk.sim.material.rows import heading, nothing_here, radio_row, row
from farmdesk.sim.navigation import BACK, Context, Edge, View

_SEEN = {"last_seen": "Last seen", "photo": "Profile photo", "invitations": "Adding me to groups"}
_SWITCHES = {
    "receipts": "Read receipts", "findable": "Find me by number", "previews": "Message previews",
    "sounds": "In-chat sounds", "download": "Auto-download photos",
}  # fmt: skip


def _me(context: Context) -> Node:
    profile = context.data["profile"]
    lines = down(
        text(profile["name"], 20, width=200, medium=True),
        text(profile["about"], 14, "muted", width=200),
        text(profile["city"], 13, "muted", width=200),
    )
    card = across(portrait("owner", 72), lines, icon("pencil-outline", 22, "primary"), gap=16)
    rows = [
        touch(boxed(card, pad=(16, 20)), "profile"),
        block(WIDTH, 8, "card"),
        row("starred", tr("Starred messages"), icon="star-outline"),
        row("privacy", tr("Privacy"), tr("Last seen, receipts, blocking"), icon="lock-outline"),
        row("preferences", tr("Chat settings"), tr("Notifications, wallpaper, data"), icon="cog-outline"),
    ]
    return page(context, bar("Me", up=False), rows, bottom=foot("me"))


def _profile(context: Context) -> Node:
    fields = [field(context, name, name.capitalize(), 328) for name in ("name", "about", "city")]
    save = button("enter", "Save", filled=True, enabled=context.can("enter"), width=328)
    rows = [gap(16), portrait("owner", 88), gap(8), *fields]
    return page(context, bar("Edit profile"), rows, bottom=boxed(save, pad=(16, 4)))


def _switch(context: Context, name: str) -> Node:
    return row("switch", tr(_SWITCHES[name]), value=name, on=context.data["settings"][name])


def _privacy(context: Context) -> Node:
    settings, count = context.data["settings"], sum(chat["blocked"] for chat in context.data["chats"])
    rows = [heading("Who is allowed")]
    rows += [row("audience", tr(title), tr(AUDIENCES[settings[name]]), value=name) for name, title in _SEEN.items()]
    rows += [block(WIDTH, 8, "card"), _switch(context, "receipts"), _switch(context, "findable")]
    rows += [row("blocked", tr("Blocked people"), plural(count, "{n} person", "{n} people"))]
    return page(context, bar("Privacy"), rows)


def _audience(context: Context) -> Node:
    current = context.data["settings"][context.subject]
    rows = [radio_row("choose", tr(label), code == current, DIALOG_WIDTH, code) for code, label in AUDIENCES.items()]
    return dialog(context, tr(_SEEN[context.subject]), rows)


def _blocked(context: Context) -> Node:
    rows = []
    for chat in context.data["chats"]:
        if chat["blocked"]:
            label = boxed(text(tr("Unblock"), 14, "primary", medium=True), pad=(10, 0), h=48)
            undo = touch(label, "unblock", chat["id"], role="button", detail=title_of(chat))
            rows.append(group(entry(face(chat, 42), title_of(chat), chat["phone"], undo), "blocked"))
    return page(context, bar("Blocked people"), rows or [nothing_here("account-cancel-outline", "Nobody is blocked")])


def _preferences(context: Context) -> Node:
    swatches = []
    for code, label in WALLPAPERS.items():
        current = code == context.data["settings"]["wallpaper"]
        bubbles = down(block(40, 12, "theirs", 5), across(block(14, 12, code), block(40, 12, "mine", 5)), gap=6)
        tile = boxed(bubbles, code, w=74, h=104, radius=12, outline="primary" if current else "faint")
        tile = over(tile, icon("check-circle", 20, "primary"), 1, 1, 5) if current else tile
        swatch = down(tile, text(tr(label), 13), gap=4, align="centre")
        swatches.append(touch(swatch, "wallpaper", code, role="radio", checked=current))
    rows = [heading("Notifications"), _switch(context, "previews"), _switch(context, "sounds")]
    rows += [heading("Data usage"), _switch(context, "download"), heading("Wallpaper"), gap(8), *grid(swatches, 4)]
    return page(context, bar("Chat settings"), rows)


def _flip(context: Context) -> None:
    context.set(f"settings.{context.value}", not context.data["settings"][context.value])


def _save(context: Context) -> None:
    context.set("profile", {name: value.strip() for name, value in context.form.items()})


def _asks_audience(context: Context) -> str:
    setting, choice = tr(_SEEN[context.subject]), tr(AUDIENCES[context.value])
    return tr("In Chatwick's privacy settings, set “{setting}” to “{choice}”", setting=setting, choice=choice)


VIEWS = {
    "me": View(_me),
    "profile": View(_profile, form=lambda c: dict(c.data["profile"])),
    "privacy": View(_privacy),
    "audience": View(_audience, dialog=True),
    "blocked": View(_blocked),
    "preferences": View(_preferences),
}
EDGES = (
    *(Edge("me", name, name) for name in ("profile", "starred", "privacy", "preferences")),
    Edge(
        "profile",
        "enter",
        BACK,
        lambda c: bool(c.form["name"].strip()),
        _save,
        refusal=lambda _: tr("Enter a name"),
        request=True,
    ),
    *(Edge("privacy", name, name) for name in ("audience", "blocked")),
    *(Edge(screen, "switch", update=_flip) for screen in ("privacy", "preferences")),
    Edge("audience", "choose", BACK, update=lambda c: c.set(f"settings.{c.subject}", c.value), asks=_asks_audience),
    Edge("blocked", "unblock", update=lambda c: c.set(f"chats.{c.value}.blocked", False), request=True),
    Edge("preferences", "wallpaper", update=lambda c: c.set("settings.wallpaper", c.value)),
)
