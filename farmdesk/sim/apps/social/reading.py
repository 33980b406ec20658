"""A post, its menu and its comments."""

from farmdesk.sim.apps.social.data import AUDIENCES, REASONS, author_of, comments_on, likes_of
from farmdesk.sim.apps.social.parts import RULE, bar, face, image, likes_text, option, setting
from farmdesk.sim.formats import day_of, midnight, time_of_day, when
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, boxed, down, group, icon, space, text, touch
from farmdesk.sim.material.choices import chip
from farmdesk.sim.material.controls import bare_field, button, gap, icon_button
from farmdesk.sim.material.pages import confirmation, page, sheet
from farmdesk.sim.material.rows import fact, nothing_here, radio_row
from farmdesk.sim.navigation import Context, Record


@cached(1024)
def _byline(post: Record, author: Record, today: int) -> Node:
    origin = " · ".join(filter(None, (post["place"], when(post["time"], today))))
    lines = down(text(author["name"], 14, width=248, medium=True), text(origin, 12, "muted", width=248))
    who = across(face(author, 36), lines, gap=10)
    who = touch(who, "profile", post["account"]) if post["account"] else group(who, "owner")
    more = icon_button("menu", "dots-horizontal", "More options", colour="ink", value=post["id"])
    return boxed(across(space(14), who, space, more, width=WIDTH), h=54)


@cached(1024)
def _reactions(post: Record, comments: int) -> Node:
    def counted(name: str, mark: Node, count: int, description: str, checked: bool | None = None) -> Node:
        body = boxed(across(mark, text(str(count), 13, medium=True), gap=5), pad=(8, 0), h=48)
        role = "button" if checked is None else "checkbox"
        return touch(body, name, post["id"], role=role, detail=tr(description), checked=checked)

    heart = icon("heart", 25, "primary") if post["liked"] else icon("heart-outline", 25, "ink")
    return across(
        space(6),
        counted("like", heart, likes_of(post), "Like", post["liked"]),
        counted("comments", icon("comment-outline", 23, "ink"), comments, "Comments"),
        icon_button("share", "share-variant-outline", "Share", colour="ink", value=post["id"]),
        space,
        icon_button(
            "save", "bookmark" if post["saved"] else "bookmark-outline", "Save post", post["saved"], "ink", post["id"]
        ),
        width=WIDTH,
    )


@cached(1024)
def post_card(post: Record, author: Record, comments: int, today: int) -> Node:
    body = down(boxed(text(post["caption"], 15, width=332), pad=(0, 5)), image(post["picture"], 332, 186, 14))
    shown = touch(body, "post", post["id"], title=post["caption"], detail=author["name"])
    return down(_byline(post, author, today), shown, _reactions(post, comments), RULE, align="centre")


def post(context: Context) -> Node:
    record, count = context.record, len(comments_on(context, context.subject))
    topic = context.get("topics", record["topic"])
    homes = ", ".join(each["name"] for each in context.data["collections"] if record["id"] in each["posts"])
    status = "You reported this post" if record["reported"] else "Archived: only you see it" * record["archived"]
    rows = [
        boxed(text(tr(status), 13, "on_tonal", name="status"), "tonal", w=WIDTH, h=34) if status else None,
        _byline(record, author_of(context, record), midnight(context.now)),
        image(record["picture"], WIDTH, 216),
        _reactions(record, count),
        text(record["caption"], 16, width=328, lines=0, name="caption"),
        across(chip("topic", topic["id"], topic["name"], None, "pound", 16), width=328) if topic else None,
        fact("Posted", f"{day_of(record['time'])} {time_of_day(record['time'])}"),
        fact("Location", record["place"]) if record["place"] else None,
        fact("Tagged", ", ".join(record["tagged"])) if record["tagged"] else None,
        None if record["account"] else fact("Audience", tr(AUDIENCES[record["audience"]])),
        RULE,
        setting("collect", "folder-plus-outline", "Add to collection", homes),
    ]
    return page(context, bar(tr("Post")), rows)


def menu(context: Context) -> Node:
    record = context.record
    rows = [
        option("collect", "folder-plus-outline", "Add to collection"),
        option("copy_link", "link-variant", "Copy link"),
    ]
    if record["account"]:
        rows += [option("report", "flag-outline", "Report", "danger")]
    else:
        rows += [
            option("edit", "pencil-outline", "Edit post"),
            option("pin", "pin-outline", "Unpin from profile" if record["pinned"] else "Pin to profile"),
            option("put_away", "archive-outline", "Show on profile" if record["archived"] else "Move to archive"),
            option("delete", "delete-outline", "Delete", "danger"),
        ]
    return sheet(context, record["caption"] or tr("Post"), rows)


def report(context: Context) -> Node:
    rows = [text(tr("Reports are anonymous and cannot be withdrawn."), 13, "muted", width=312, lines=0)]
    rows += [
        radio_row("reason", tr(label), code == context.form["reason"], value=code) for code, label in REASONS.items()
    ]
    send = button("submit", "Submit report", filled=True, enabled=context.can("submit"), width=312, radius=9)
    return sheet(context, tr("Why are you reporting this?"), rows, send)


def delete(context: Context) -> Node:
    words = tr("“{caption}” will be gone for good, with its likes.", caption=context.record["caption"])
    return confirmation(context, "Delete this post?", words, "Delete")


@cached(1024)
def _comment_row(comment: Record, today: int) -> Node:
    indent, author = 40 * bool(comment["reply_to"]), comment["author"] or tr("You")
    top = across(text(author, 13, medium=True, most=140), text(when(comment["time"], today), 12, "muted"), gap=6)
    lines = down(
        top, text(comment["text"], 14, width=236 - indent, lines=0), text(likes_text(comment), 12, "muted"), gap=2
    )
    who = image(f"portrait/{comment['author'] or 'owner'}", 34, 34, 17)
    mark = icon("heart", 18, "primary") if comment["liked"] else icon("heart-outline", 18)
    heart = touch(
        boxed(mark, w=44, h=44),
        "like_comment",
        comment["id"],
        role="checkbox",
        title=tr("Like"),
        detail=comment["text"],
        checked=comment["liked"],
    )
    words = touch(
        across(who, lines, gap=12, align="top"), "comment", comment["id"], title=comment["text"], hold="comment"
    )
    return boxed(across(space(16 + indent), words, space, heart, width=WIDTH - 4, align="top"), pad=(0, 8))


def comments(context: Context) -> Node:
    record, listed, today = context.record, comments_on(context, context.subject), midnight(context.now)
    ids = {each["id"] for each in listed}
    ordered = sorted(listed, key=lambda each: _root(context, each, ids)["time"])
    about = across(image(record["picture"], 40, 40, 6), text(record["caption"], 14, width=276, lines=2), gap=12)
    rows = [group(boxed(about, pad=(16, 8)), "caption"), RULE, gap(4), *(_comment_row(each, today) for each in ordered)]
    rows += [] if listed else [nothing_here("comment-outline", "No comments yet")]
    return page(context, bar(plural(len(listed), "{n} comment", "{n} comments")), rows, bottom=_composer(context))


def _root(context: Context, comment: Record, ids: set[str]) -> Record:
    while comment["reply_to"] in ids:
        comment = context.find("comments", comment["reply_to"])
    return comment


def _composer(context: Context) -> Node:
    if not context.record["comments_on"]:
        return boxed(text(tr("Comments are off"), 14, "muted", name="closed"), "card", w=WIDTH, h=52)
    send = icon_button("send", "arrow-up-circle", "Send", colour="primary")
    line = boxed(
        across(
            face(context.data["profile"], 34),
            bare_field(context, "comment", "Add a comment", 252, fill="card"),
            send,
            gap=6,
        ),
        pad=(7, 5),
    )
    if parent := context.get("comments", context.form["reply_to"]):
        words = text(
            tr("Replying to {name}", name=parent["author"] or tr("You")), 13, "muted", width=290, name="replying"
        )
        return down(boxed(across(words, icon_button("unreply", "close", "Cancel reply")), "card", w=WIDTH), line)
    return down(RULE, line)


def comment(context: Context) -> Node:
    rows = [
        boxed(text(context.record["text"], 14, width=288, lines=3, name="preview"), "card", pad=12, radius=12),
        option("reply", "reply-outline", "Reply") if context.can("reply") else None,
        option("copy", "content-copy", "Copy"),
        option("author", "account-outline", "View profile") if context.can("author") else None,
        option("delete", "delete-outline", "Delete", "danger") if context.can("delete") else None,
    ]
    return sheet(context, context.record["author"] or tr("You"), rows)


def delete_comment(context: Context) -> Node:
    return confirmation(context, "Delete this comment?", context.record["text"], "Delete")
