"""Chatwick's records, and how a new phone is filled.

A chat is a friend or a group. An empty `sender` or `admin` is the phone's owner, who is never among `members`.
"""

from random import Random
from typing import Any

from farmdesk.sim.formats import DAY_S, full_name
from farmdesk.sim.look import cached
from farmdesk.sim.navigation import Context, Record

CHAT: Record = {
    "name": "", "kind": "friend", "phone": "", "about": "", "city": "", "nickname": "", "blocked": False,
    "icon": "account-group", "members": [], "admin": "", "announcement": "", "left": False,
    "pinned": False, "muted": "off", "archived": False, "unread": 0, "created_at": 0,
}  # fmt: skip
# `to` is the chat's name at the time. `source` is the id of its poll, or of the record that was forwarded or shared.
MESSAGE: Record = {
    "chat": "", "to": "", "sender": "", "kind": "text", "text": "", "picture": "", "quote": "", "source": "",
    "forwarded": False, "starred": False, "time": 0,
}  # fmt: skip
# An option's `votes` are the other members'.
POLL: Record = {"chat": "", "to": "", "question": "", "options": [], "vote": ""}
REQUEST: Record = {"name": "", "phone": "", "greeting": "", "city": "", "status": "waiting", "time": 0}
AUDIENCES = {"everyone": "Everyone", "friends": "My friends", "nobody": "Nobody"}
MUTES = {"off": "Not muted", "hours": "8 hours", "week": "1 week", "always": "Always"}
WALLPAPERS = {"sand": "Sand", "mint": "Mint", "sky": "Sky", "rose": "Rose"}
_FRIENDS, _TALKS, _GROUPS = 16, 10, 6


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    content, people = world["chat"], apps["contacts"]["people"]
    friends = [
        {"id": f"f{index}", **CHAT, "name": person["name"], "phone": person["phone"]}
        | {"about": rng.choice(content["abouts"]), "city": rng.choice(content["cities"])}
        for index, person in enumerate(rng.sample([each for each in people if each["phone"]], _FRIENDS))
    ]
    messages: list[Record] = []
    for friend, lines in zip(friends, rng.sample(content["talks"], _TALKS), strict=False):
        messages += _talk(rng, friend, [friend["name"]], lines, now)
    groups, polls = [], []
    for index, plan in enumerate(rng.sample(content["groups"], _GROUPS)):
        members = [each["name"] for each in rng.sample(friends[:-1], rng.randint(4, 8))]
        group = {"id": f"g{index}", **CHAT, "name": plan["name"], "kind": "group", "icon": plan["icon"]}
        group |= {"members": members, "admin": rng.choice(members) * (index % 2), "announcement": plan["announcement"]}
        group["created_at"] = now - rng.randrange(30 * DAY_S, 300 * DAY_S)
        groups.append(group)
        messages += _talk(rng, group, members, plan["lines"], now)
        polls += [_poll(rng, group, line) for line in plan["lines"] if line[2:3] == ["poll"]]
    talking = friends[:_TALKS] + groups
    for field, value, count in (("pinned", True, 2), ("archived", True, 2), ("muted", "always", 2)):
        for chat in rng.sample([each for each in talking if not each["pinned"]], count):
            chat[field] = value
    for message in rng.sample([each for each in messages if each["sender"] and each["kind"] == "text"], 4):
        message["starred"] = True
    friends[-1]["blocked"] = True
    owner = apps["contacts"]["owner"]
    taken = [person["name"] for person in (owner, *people)]
    names = [full_name(first, rng.choice(world["last_names"])) for first in rng.sample(world["first_names"], 9)]
    names = [name for name in names if name not in taken]
    return {
        "chats": friends + groups,
        "messages": messages,
        "polls": polls,
        "requests": _requests(rng, content, names[: rng.randint(3, 5)], now),
        "profile": {
            "name": owner["name"],
            "about": rng.choice(content["abouts"]),
            "city": rng.choice(content["cities"]),
        },
        "settings": {name: rng.choice(("everyone", "friends")) for name in ("last_seen", "photo", "invitations")}
        | {name: rng.random() < 0.75 for name in ("receipts", "findable", "previews", "sounds", "download")}
        | {"wallpaper": "sand"},
    }


def _talk(rng: Random, chat: Record, speakers: list[str], lines: list[list[Any]], now: int) -> list[Record]:
    time, messages = now - rng.randrange(300, rng.choice((DAY_S // 3, 2 * DAY_S, 9 * DAY_S))), []
    for number in reversed(range(len(lines))):
        who, words, *more = lines[number]
        kind = more[0] if more else "text"
        sender = speakers[who - 1] if who else ""
        message = {"id": f"{chat['id']}-{number}", **MESSAGE, "chat": chat["id"], "to": chat["name"], "sender": sender}
        message |= {"text": words, "time": time}
        if kind == "quote":
            message["quote"] = f"{chat['id']}-{number - 2}"
        elif kind == "poll":
            message |= {"kind": kind, "source": f"p{chat['id']}"}
        elif kind == "file":
            message["kind"] = kind
        elif kind != "text":
            message |= {"kind": "image", "picture": f"{kind}/{rng.randrange(40)}"}
        messages.append(message)
        time -= rng.randrange(60, DAY_S if rng.random() < 0.2 else 1500)
    if rng.random() < 0.5:
        chat["unread"] = next((count for count, each in enumerate(messages) if not each["sender"]), len(messages))
    return messages[::-1]


def _poll(rng: Random, group: Record, line: list[Any]) -> Record:
    # The leader is two ahead, so that the owner's own vote cannot make a tie.
    votes = rng.sample([len(group["members"]) - 1 - (len(group["members"]) > 5), 1, 0], 3)
    options = [{"text": words, "votes": count} for words, count in zip(line[3], votes, strict=True)]
    place = {"id": f"p{group['id']}", **POLL, "chat": group["id"], "to": group["name"]}
    return place | {"question": line[1], "options": options}


def _requests(rng: Random, content: Record, names: list[str], now: int) -> list[Record]:
    greetings, cities = rng.sample(content["greetings"], len(names)), rng.sample(content["cities"], 3)
    return [
        {"id": f"r{index}", **REQUEST, "name": name, "phone": f"929-555-01{11 * index + rng.randrange(11) + 20}"}
        | {"greeting": greetings[index], "city": rng.choice(cities), "time": now - rng.randrange(3600, 6 * DAY_S)}
        for index, name in enumerate(names)
    ]


@cached(64)
def threads(messages: list[Record]) -> dict[str, list[Record]]:
    """By chat, the oldest first."""
    found: dict[str, list[Record]] = {}
    for message in sorted(messages, key=lambda each: each["time"]):
        found.setdefault(message["chat"], []).append(message)
    return found


def thread(context: Context, chat: str) -> list[Record]:
    return threads(context.data["messages"]).get(chat, [])


def title_of(chat: Record) -> str:
    return str(chat["nickname"] or chat["name"])


def is_open(chat: Record) -> bool:
    return not chat["blocked"] and not chat["left"]


def friends_of(context: Context) -> list[Record]:
    found = [chat for chat in context.data["chats"] if chat["kind"] == "friend" and not chat["blocked"]]
    return sorted(found, key=title_of)


def chosen(form: dict[str, str]) -> list[str]:
    return form["chosen"].split()


def post(context: Context, chat: str, **fields: object) -> None:
    context.add("messages", chat=chat, to=context.find("chats", chat)["name"], time=context.now, **fields)
