"""What several of Picnook's screens are made of."""

from farmdesk.sim.apps.social.data import likes_of
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, art, block, boxed, down, icon, over, text, touch
from farmdesk.sim.material.pages import tab_bar, top_bar
from farmdesk.sim.material.rows import nothing_here
from farmdesk.sim.navigation import Record

RULE = block(WIDTH, 0.7)
_TABS = (
    ("feed", "home-variant", "Home"), ("explore", "compass", "Explore"), ("compose", "plus-box", "Create"),
    ("activity", "heart", "Activity"), ("me", "account-circle", "Profile"),
)  # fmt: skip


def bar(title: str, *actions: Node, up: bool = True) -> Node:
    return top_bar(title, *actions, up=up, centred=True)


def foot(current: str) -> Node:
    return tab_bar(_TABS, current, pills=False, fill="surface")


def image(picture: str, w: float, h: float, radius: float = 0) -> Node:
    """A post of words alone has a tinted card in its place."""
    if not picture:
        return boxed(icon("format-quote-open", min(w, h) / 2, "primary"), "tonal", w=w, h=h, radius=radius)
    kind, _, seed = picture.partition("/")
    return art(kind, seed, w, h, radius)


def face(account: Record, size: float) -> Node:
    return image(
        account.get("picture") or f"portrait/{account['name'] if 'id' in account else 'owner'}", size, size, size / 2
    )


def ringed(account: Record, size: float) -> Node:
    inner = boxed(face(account, size - 9), "surface", pad=2, radius=size / 2)
    return boxed(inner, "primary", pad=2.5, radius=size / 2, fade="#ff9a3d")


@cached()
def pill(name: str, value: str, label: str, about: str, *, strong: bool = False, width: float = 0) -> Node:
    """A small button, whose detail says whom it is about."""
    words = text(tr(label), 13, "on_primary" if strong else "ink", medium=True)
    body = boxed(words, "primary" if strong else "raised", pad=(12, 0), margin=(0, 5), w=width, h=34, radius=9)
    return touch(body, name, value, role="button", detail=about)


def follow_button(account: Record, width: float = 0) -> Node:
    label = "Following" if account["following"] else "Follow back" if account["follows_me"] else "Follow"
    return pill("follow", account["id"], label, account["name"], strong=not account["following"], width=width)


def person_line(account: Record, trailing: Node | None = None) -> Node:
    def lines(room: float) -> Node:
        return down(
            text(account["name"], 15, width=room, medium=True), text(f"@{account['handle']}", 13, "muted", width=room)
        )

    return boxed(across(face(account, 44), lines, trailing, gap=12, width=328), pad=(16, 0), h=62)


@cached(1024)
def account_row(account: Record) -> Node:
    return touch(person_line(account, None if account["blocked"] else follow_button(account)), "profile", account["id"])


def likes_text(record: Record) -> str:
    return plural(likes_of(record), "{n} like", "{n} likes")


@cached(2048)
def _card(post: Record) -> Node:
    heart = icon("heart", 14, "primary") if post["liked"] else icon("heart-outline", 14)
    author = post["author"] or tr("You")
    low = across(
        lambda room: text(author, 11, "muted", width=room),
        heart,
        text(str(likes_of(post)), 11, "muted"),
        gap=3,
        width=148,
    )
    words = down(text(post["caption"], 13, width=148, medium=True), low, gap=3)
    body = boxed(down(image(post["picture"], 164, 116, 12), boxed(words, pad=8)), "card", margin=4, radius=12)
    return touch(body, "post", post["id"], title=post["caption"], detail=f"{author}, {likes_text(post)}")


@cached(2048)
def _square(post: Record) -> Node:
    count = across(icon("heart", 11, "#ffffff"), text(str(likes_of(post)), 10, "#ffffff"), gap=2)
    tile = over(image(post["picture"], 118, 118), boxed(count, "#26262b", pad=(5, 1), radius=8), 0, 1, 4)
    tile = over(tile, icon("pin", 22, "#ffffff", on="#26262b"), 1, 0, 4) if post["pinned"] else tile
    caption = text(post["caption"], 11, width=110, lines=2)
    body = boxed(down(tile, over(Node(118, 44), caption, y=0, inset=3)), pad=1)
    detail = ", ".join(filter(None, (likes_text(post), tr("Pinned") * post["pinned"])))
    return touch(body, "post", post["id"], title=post["caption"], detail=detail)


def cards(posts: list[Record], empty: str = "No posts yet") -> Node | Many:
    if not posts:
        return nothing_here("image-multiple-outline", empty)
    return Many(range(0, len(posts), 2), lambda at: across(*map(_card, posts[at : at + 2]), width=344))


def squares(posts: list[Record]) -> Node | Many:
    if not posts:
        return nothing_here("camera-outline", "No posts yet")
    return Many(range(0, len(posts), 3), lambda at: across(*map(_square, posts[at : at + 3]), width=WIDTH))


@cached(64)
def option(name: str, glyph: str, title: str, colour: str = "ink") -> Node:
    line = across(icon(glyph, 22, colour), text(tr(title), 16, colour), gap=18, width=312)
    return touch(boxed(line, pad=(24, 0), h=50), name)


@cached(512)
def setting(name: str, glyph: str, title: str, value: str = "") -> Node:
    line = across(
        icon(glyph, 22, "ink"), text(tr(title), 15),
        lambda room: text(value, 14, "muted", width=room, align="right"), icon("chevron-right", 20), gap=10, width=328,
    )  # fmt: skip
    return touch(boxed(line, pad=(16, 0), h=52), name)
