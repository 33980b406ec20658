"""Picnook's records, and how a new phone is filled.

An empty `account` or `author` is the phone's owner. Counts of likes and followers leave the owner out.
"""

from random import Random

from farmdesk.sim.formats import DAY_S
from farmdesk.sim.look import cached
from farmdesk.sim.navigation import Context, Record

# `asking` is a follow request that awaits the owner's answer.
ACCOUNT: Record = {
    "name": "", "handle": "", "bio": "", "city": "", "picture": "", "kind": "person", "followers": 0,
    "following": False, "follows_me": False, "asking": False, "close": False, "muted": False, "blocked": False,
}  # fmt: skip
# `picture` is a kind of art and its seed, and `photo` the id of the photo that was posted.
POST: Record = {
    "account": "", "author": "", "caption": "", "picture": "", "photo": "", "topic": "", "place": "", "tagged": [],
    "audience": "public", "comments_on": True, "likes": 0, "liked": False, "saved": False, "pinned": False,
    "archived": False, "reported": "", "time": 0,
}  # fmt: skip
COMMENT: Record = {"post": "", "author": "", "text": "", "reply_to": "", "likes": 0, "liked": False, "time": 0}
COLLECTION: Record = {"name": "", "posts": []}
ACTIVITY: Record = {"kind": "like", "account": "", "name": "", "post": "", "text": "", "time": 0}
AUDIENCES = {"public": "Everyone", "followers": "Followers", "close": "Close friends", "private": "Only me"}
REASONS = {
    "spam": "Spam", "scam": "Scam or fraud", "false": "False information", "bullying": "Bullying",
    "stolen": "Stolen work",
}  # fmt: skip
_PER_CREATOR, _FRIENDS, _MINE = 4, 12, 6


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    content = world["social"]
    creators = [_creator(rng, content, topic) for topic in content["topics"]]
    people = rng.sample(apps["contacts"]["people"], _FRIENDS)
    friends = [_friend(rng, content, person["name"], index) for index, person in enumerate(people)]
    for creator in rng.sample(creators, 4):
        creator["following"] = True
    friends[-1] |= {"blocked": True, "following": False, "follows_me": False, "close": False}
    posts = _posts(rng, content, creators, friends[:9], now)
    comments = _comments(rng, content, posts, friends[:-1], now)
    saved = rng.sample([post for post in posts if post["account"]], 11)
    for post in saved:
        post["saved"] = True
    ids, names = [post["id"] for post in saved], rng.sample(content["collections"], 3)
    shares = ids[:2], ids[2 : (cut := rng.randint(4, 6))], ids[cut:9]
    return {
        "accounts": creators + friends,
        "posts": posts,
        "comments": comments,
        "collections": [{"id": f"k{n}", "name": names[n], "posts": shares[n]} for n in range(3)],
        "activity": _activity(rng, posts, comments, friends, now),
        "followed_topics": [topic["id"] for topic in rng.sample(content["topics"], 2)],
        "profile": {"name": apps["contacts"]["owner"]["name"], "handle": f"nook_{rng.randrange(1000, 9999)}"}
        | {"bio": rng.choice(content["bios"]), "city": rng.choice(content["cities"])},
        "settings": {"private": rng.random() < 0.4, "commenters": rng.choice(("public", "followers"))}
        | {name: rng.random() < 0.7 for name in ("status", "likes", "comments", "follows")},
    }


def _creator(rng: Random, content: Record, topic: Record) -> Record:
    plan = topic["creator"]
    account = {"id": f"a-{topic['id']}", **ACCOUNT, "name": plan["name"], "handle": plan["code"], "bio": plan["bio"]}
    account |= {"kind": "creator", "city": rng.choice(content["cities"]), "picture": f"{topic['code']}/{topic['id']}"}
    return account | {"followers": rng.randrange(1200, 98_000)}


def _friend(rng: Random, content: Record, name: str, index: int) -> Record:
    handle = (name.split()[0].lower() if name.isascii() else "nook") + f"_{index}{rng.randrange(10, 99)}"
    account = {"id": f"a{index}", **ACCOUNT, "name": name, "handle": handle, "picture": f"portrait/{name}"}
    account |= {"bio": rng.choice(content["bios"]), "city": rng.choice(content["cities"])}
    account |= {"followers": rng.randrange(40, 900), "following": rng.random() < 0.65, "close": index < 2}
    return account | {"follows_me": index < 8, "asking": 8 <= index < _FRIENDS - 1}


def _posts(rng: Random, content: Record, creators: list[Record], friends: list[Record], now: int) -> list[Record]:
    plans, spare = [], []
    for creator, topic in zip(creators, content["topics"], strict=True):
        captions = rng.sample(topic["captions"], len(topic["captions"]))
        plans += [(creator, topic, caption) for caption in captions[:_PER_CREATOR]]
        spare += [(topic, caption) for caption in captions[_PER_CREATOR:]]
    authors = friends + [ACCOUNT | {"id": ""}] * _MINE
    plans += [(author, *plan) for author, plan in zip(authors, rng.sample(spare, len(authors)), strict=True)]
    rng.shuffle(plans)
    posts, time = [], now
    # Counts differ by three or more, so that the owner's own like cannot change an order.
    few, many = rng.sample(range(6, 240, 3), len(plans)), rng.sample(range(300, 4200, 3), len(plans))
    for index, (author, topic, caption) in enumerate(plans):
        time -= rng.randrange(1800, 6 * 3600 + 2400 * index)
        post = {"id": f"p{index}", **POST, "account": author["id"], "author": author["name"], "caption": caption}
        post |= {"picture": f"{topic['code']}/{topic['id']}{topic['captions'].index(caption)}", "topic": topic["id"]}
        post |= {"place": rng.choice(content["places"]), "likes": (many if author["kind"] == "creator" else few)[index]}
        post |= {"liked": bool(author["id"]) and rng.random() < 0.18, "time": time}
        posts.append(post if author["id"] else post | {"audience": rng.choice(("public", "public", "followers"))})
    return posts


def _comments(rng: Random, content: Record, posts: list[Record], people: list[Record], now: int) -> list[Record]:
    comments = []
    for post in posts:
        count = rng.choice((0, 0, 1, 1, 2)) if post["account"] else rng.randint(2, 4)
        if count:
            drawn = zip(rng.sample(people, count), rng.sample(content["comments"], count), strict=True)
            comments += [
                {"id": f"{post['id']}-{number}", **COMMENT, "post": post["id"], "author": person["name"], "text": words}
                | {"likes": 3 * rng.randrange(8), "time": rng.randrange(post["time"], min(now, post["time"] + DAY_S))}
                for number, (person, words) in enumerate(drawn)
            ]
    return comments


def _activity(rng: Random, posts: list[Record], comments: list[Record], people: list[Record], now: int) -> list[Record]:
    mine, ids = {post["id"]: post for post in posts if not post["account"]}, {p["name"]: p["id"] for p in people}
    latest = sorted((each for each in comments if each["post"] in mine), key=lambda each: -each["time"])[:5]
    events = [("comment", each["author"], each["post"], each["text"], each["time"]) for each in latest]
    for person, post in zip(rng.sample(people[:8], 4), mine.values(), strict=False):
        events.append(("like", person["name"], post["id"], post["caption"], rng.randrange(post["time"], now)))
    events += [("follow", each["name"], "", "", now - rng.randrange(9 * DAY_S)) for each in people[5:8]]
    return [
        {"id": f"e{index}", "kind": kind, "account": ids[name], "name": name, "post": post, "text": words, "time": time}
        for index, (kind, name, post, words, time) in enumerate(sorted(events, key=lambda event: -event[4]))
    ]


@cached(64)
def _visible(posts: list[Record], accounts: list[Record]) -> list[Record]:
    blocked = {account["id"] for account in accounts if account["blocked"]}
    shown = (post for post in posts if not (post["archived"] or post["reported"] or post["account"] in blocked))
    return sorted(shown, key=lambda post: -post["time"])


def visible(context: Context) -> list[Record]:
    """The newest first."""
    return _visible(context.data["posts"], context.data["accounts"])


@cached(64)
def _by_post(comments: list[Record]) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = {}
    for comment in sorted(comments, key=lambda each: each["time"]):
        found.setdefault(comment["post"], []).append(comment)
    return found


def comments_on(context: Context, post: str) -> list[Record]:
    return _by_post(context.data["comments"]).get(post, [])


def likes_of(record: Record) -> int:
    return int(record["likes"] + record["liked"])


def author_of(context: Context, post: Record) -> Record:
    """An account, or the owner's profile."""
    author: Record = context.get("accounts", post["account"]) or context.data["profile"]
    return author
