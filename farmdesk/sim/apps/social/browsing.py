"""The feed, topics, search and activity: their screens and edges."""

from farmdesk.sim.apps.social.data import author_of, comments_on, likes_of, visible
from farmdesk.sim.apps.social.parts import RULE, account_row, bar, cards, face, foot, image, ringed, setting
from farmdesk.sim.apps.social.reading import post_card
from farmdesk.sim.formats import DAY_S, midnight, when
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, boxed, down, grid, group, icon, over, space, text, touch
from farmdesk.sim.material.choices import chip, chips, tabs
from farmdesk.sim.material.controls import button, gap, icon_button
from farmdesk.sim.material.pages import matches_query, page, query_bar, search_bar, sheet
from farmdesk.sim.material.rows import heading, nothing_here
from farmdesk.sim.navigation import BACK, Context, Edge, Record, View

_PERIODS = {"any": "Any time", "1": "Past 24 hours", "7": "Past week", "30": "Past month"}
_ORDERS = {"newest": "Newest", "oldest": "Oldest", "liked": "Most liked"}
_UNFILTERED = {"topic": "any", "period": "any", "order": "newest"}
_EVENTS = {"like": "Liked your post: {text}", "comment": "Commented: {text}", "follow": "Started following you"}


@cached(64)
def _recent_authors(posts: list[Record], accounts: list[Record]) -> Node:
    followed = {account["id"]: account for account in accounts if account["following"] and not account["muted"]}
    latest = list(dict.fromkeys(post["account"] for post in posts if post["account"] in followed))[:5]
    faces = [
        touch(
            down(
                ringed(followed[each], 58), text(followed[each]["name"], 11, most=66), gap=3, align="centre", width=68
            ),
            "profile",
            each,
        )
        for each in latest
    ]
    return boxed(across(*faces, width=340), pad=(10, 8))


@cached(8)
def _masthead() -> Node:
    name = across(icon("camera-iris", 28, "primary"), text(tr("Picnook"), 24, medium=True, name="title"), gap=8)
    buttons = (
        icon_button("search", "magnify", "Search", colour="ink"),
        icon_button("saved", "bookmark-outline", "Saved posts", colour="ink"),
    )
    return boxed(across(space(16), name, space, *buttons, space(4), width=WIDTH), h=52)


def _feed(context: Context) -> Node:
    accounts, posts, today = context.data["accounts"], visible(context), midnight(context.now)
    muted = {each["id"] for each in accounts if each["muted"]}
    if context.form["tab"] == "following":
        followed = {"", *(each["id"] for each in accounts if each["following"])}
        shown = [post for post in posts if post["account"] in followed]
    else:
        shown = [post for post in posts if post["topic"] in context.data["followed_topics"]]

    def card(post: Record) -> Node:
        return post_card(post, author_of(context, post), len(comments_on(context, post["id"])), today)

    shown = [post for post in shown if post["account"] not in muted]
    top = down(
        _masthead(), tabs("tab", {"following": "Following", "topics": "My topics"}, context.form["tab"], colour="ink")
    )
    rows = [_recent_authors(posts, accounts) if context.form["tab"] == "following" else None]
    listed = Many(shown, card) if shown else nothing_here("compass-outline", "Follow accounts and topics")
    return page(context, top, [*rows, listed], bottom=foot("feed"))


@cached(64)
def _topic_tiles(topics: list[Record]) -> Node:
    tiles = [
        touch(
            down(
                icon(each["icon"], 52, "primary", on="tonal", radius=18),
                text(each["name"], 12, most=80),
                gap=4,
                align="centre",
                width=78,
            ),
            "topic",
            each["id"],
        )
        for each in topics
    ]
    return down(*grid(tiles, 4, 336))


def _explore(context: Context) -> Node:
    popular = sorted(visible(context), key=lambda post: -likes_of(post))[:20]
    rows = [gap(4), _topic_tiles(context.all("topics")), heading("Popular now"), cards(popular)]
    return page(context, search_bar("Search Picnook"), rows, bottom=foot("explore"))


def _ordered(posts: list[Record], order: str) -> list[Record]:
    return (
        sorted(posts, key=lambda post: -likes_of(post))
        if order == "liked"
        else posts[:: -1 if order == "oldest" else 1]
    )


def _topic(context: Context) -> Node:
    topic, followed = context.record, context.subject in context.data["followed_topics"]
    posts = _ordered([post for post in visible(context) if post["topic"] == topic["id"]], context.form["order"])
    words = down(text(topic["name"], 20, medium=True), text(plural(len(posts), "{n} post", "{n} posts"), 13, "muted"))
    follow = button(
        "follow_topic", "Following" if followed else "Follow", filled=not followed, outlined=followed, radius=9
    )
    head = across(image(f"{topic['code']}/cover", 64, 64, 18), group(words, "about"), space, follow, gap=10, width=328)
    rows = [boxed(head, pad=(0, 8)), chips("order", _ORDERS, context.form["order"]), cards(posts)]
    return page(context, bar(tr("Topic")), rows)


def _search(context: Context) -> Node:
    form = context.form
    top = down(
        query_bar(context, "Search Picnook"),
        tabs("tab", {"posts": "Posts", "accounts": "Accounts"}, form["tab"], colour="ink"),
    )
    accounts = [each for each in context.data["accounts"] if matches_query(context, each["name"], f"@{each['handle']}")]
    if form["tab"] == "accounts":
        return page(context, top, [Many(accounts, account_row) if accounts else nothing_here("magnify", "No results")])
    since = 0 if form["period"] == "any" else context.now - DAY_S * int(form["period"])
    posts = [post for post in visible(context) if form["topic"] in ("any", post["topic"]) and post["time"] >= since]
    posts = [post for post in posts if matches_query(context, post["caption"], post["author"], post["place"])]
    active = sum(form[name] != value for name, value in _UNFILTERED.items())
    label = tr("Filters") + f" · {active}" * bool(active)
    count = text(plural(len(posts), "{n} post", "{n} posts"), 13, "muted", name="count")
    line = boxed(across(count, space, chip("filters", "", label, None, "tune-variant", 16), width=328), pad=(0, 2))
    best = accounts[:2] if form["query"].strip() else []
    return page(context, top, [*map(account_row, best), line, cards(_ordered(posts, form["order"]), "No results")])


def _filters(context: Context) -> Node:
    topics = {"any": "All topics"} | {each["id"]: each["name"] for each in context.all("topics")}
    rows = [heading("Sort by"), chips("order", _ORDERS, context.form["order"], 312)]
    rows += [heading("Posted"), chips("period", _PERIODS, context.form["period"], 312)]
    rows += [heading("Topic"), chips("topic", topics, context.form["topic"], 312)]
    reset, apply = (
        button("reset", "Reset", outlined=True, width=120, radius=9),
        button("apply", "Show posts", filled=True, width=184, radius=9),
    )
    return sheet(context, tr("Filters"), rows, across(reset, apply, gap=8))


@cached(512)
def _event_row(event: Record, account: Record, post: Record | None, today: int) -> Node:
    words = tr(_EVENTS[event["kind"]], text=event["text"])
    top = across(text(event["name"], 14, medium=True, most=160), text(when(event["time"], today), 12, "muted"), gap=6)
    glyph = {"like": "heart", "comment": "comment", "follow": "account-plus"}[event["kind"]]
    who = over(face(account, 44), icon(glyph, 18, "on_primary", on="primary"), 1, 1)
    thumb = image(post["picture"], 44, 44, 6) if post else space(44)
    line = boxed(across(who, down(top, text(words, 13, width=216, lines=2)), thumb, gap=12), pad=(16, 8))
    return touch(line, "post", post["id"]) if post else touch(line, "profile", account["id"])


def _activity(context: Context) -> Node:
    asking, today = sum(each["asking"] for each in context.data["accounts"]), midnight(context.now)
    kinds = {"all": "All", "like": "Likes", "comment": "Comments", "follow": "Follows"}
    rows = [setting("requests", "account-clock-outline", "Follow requests", str(asking)), RULE, gap(4)]
    rows.append(chips("tab", kinds, context.form["tab"]))
    for event in context.data["activity"]:
        if context.form["tab"] in ("all", event["kind"]) and (account := context.get("accounts", event["account"])):
            rows.append(_event_row(event, account, context.get("posts", event["post"]), today))
    return page(context, bar(tr("Activity"), up=False), rows, bottom=foot("activity"))


def _choice(screen: str, name: str) -> Edge:
    def choose(context: Context) -> None:
        context.fill(**{name: context.value})
        context.scroll = None if screen == "filters" else 0

    return Edge(screen, name, update=choose)


def _asks_topic(context: Context) -> str:
    followed = context.subject in context.data["followed_topics"]
    form = "Unfollow the topic “{name}” on Picnook" if followed else "Follow the topic “{name}” on Picnook"
    return tr(form, name=context.record["name"])


VIEWS = {
    "feed": View(_feed, form=lambda _: {"tab": "following"}, fields=()),
    "explore": View(_explore),
    "topic": View(_topic, "topics", lambda _: {"order": "newest"}, fields=()),
    "search": View(
        _search,
        form=lambda _: {"query": "", "tab": "posts", **_UNFILTERED},
        focus="query",
        fields=("query",),
        example=lambda _: {},
    ),
    "filters": View(_filters, form=lambda c: {name: c.below[name] for name in _UNFILTERED}, sheet=True, fields=()),
    "activity": View(_activity, form=lambda _: {"tab": "all"}, fields=()),
}
EDGES = (
    *(_choice(screen, "tab") for screen in ("feed", "search", "activity")),
    *(_choice("filters", name) for name in _UNFILTERED),
    _choice("topic", "order"),
    *(Edge(screen, "search", "search") for screen in ("feed", "explore")),
    Edge("feed", "saved", "saved"),
    Edge("explore", "topic", "topic"),
    Edge(
        "topic", "follow_topic", update=lambda c: c.toggle("followed_topics", c.subject), request=True, asks=_asks_topic
    ),
    Edge("search", "filters", "filters"),
    Edge("search", "enter", update=lambda c: setattr(c, "focus", "")),
    Edge("filters", "reset", update=lambda c: c.fill(**_UNFILTERED)),
    Edge("filters", "apply", BACK, update=lambda c: c.give(**c.form)),
    Edge("activity", "requests", "requests"),
)
