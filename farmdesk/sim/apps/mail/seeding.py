"""A new phone's mail: the letters of `world.yaml`, each with senders, dates, codes and amounts of its own."""

from random import Random

from farmdesk.sim.apps.contacts.names import parts_of
from farmdesk.sim.formats import DAY_S, day_of, full_name, midnight, money, time_of_day
from farmdesk.sim.navigation import Record

MAIL: Record = {
    "folder": "inbox", "tab": "primary", "sender": "", "address": "", "to": [], "cc": [], "subject": "", "body": "",
    "time": 0, "starred": False, "labels": [], "attachments": [], "signature": "", "mode": "", "original": "",
    "topic": "", "code": "", "amount": 0, "place": "", "event_at": 0,
}  # fmt: skip
"""`mode` is `reply` or `forward`, of the mail `original`. The last five hold what a seeded letter says, for tasks."""
OWN = ("sent", "drafts")
_GUESTS = 5


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    content, people = world["mail"], rng.sample(apps["contacts"]["people"], len(apps["contacts"]["people"]))
    first, last = parts_of(apps["contacts"]["owner"]["name"])
    account = {
        "name": full_name(first, last),
        "address": f"{first[0] + last if first.isascii() else 'post'}{rng.randrange(70, 99)}@example.com".lower(),
    }
    labels = {label["id"]: label["name"] for label in content["labels"]}
    letters = [
        *rng.sample(content["replies"], _GUESTS),
        *(letter for letter in content["letters"] if "topic" in letter or rng.random() < 0.75),
    ]
    mails: list[Record] = []
    for index, letter in enumerate(letters):
        person = people[index % len(people)]
        mail = MAIL | _written(rng, letter, content, now) | {"id": f"m{index}", "to": [account["address"]]}
        if mail["folder"] in OWN:
            mail |= {"sender": account["name"], "address": account["address"], "to": [person["email"]]}
        else:
            sender = content["senders"][letter["from"]] if "from" in letter else person
            mail |= {"sender": sender["name"], "address": sender["email"], "starred": rng.random() < 0.1}
        if mail["topic"] == "invitation":
            mail["to"] = [guest["email"] for guest in people[:_GUESTS]]
        if "copies" in letter:
            mail["cc"] = [people[(index + step + 7) % len(people)]["email"] for step in range(letter["copies"])]
        if "label" in letter and rng.random() < 0.6:
            mail["labels"] = [labels[letter["label"]]]
        mails.append(mail)
    mails.sort(key=lambda mail: mail["time"])
    fresh = [mail["id"] for mail in mails if mail["folder"] == "inbox" and mail["time"] > now - 8 * DAY_S]
    away = {"on": False, "subject": "", "text": "", "contacts_only": False}
    return {
        "account": account,
        "mails": mails,
        "unread": [mail for mail in fresh if rng.random() < 0.4],
        "labels": [dict(label) for label in content["labels"]],
        "rules": [dict(rule) for rule in rng.sample(content["rules"], 3)],
        "blocked": rng.sample(content["nuisances"], 3),
        "unsubscribed": [],
        "searches": rng.sample(content["searches"], 3),
        "signature": rng.choice(("", *content["signatures"])),
        "away": away | {"start_at": midnight(now), "end_at": midnight(now) + 7 * DAY_S},
        "notify": rng.choice(("all", "primary")),
        "swipe": "archive",
        "previews": True,
    }


def _written(rng: Random, letter: Record, content: Record, now: int) -> Record:
    newest, oldest = letter.get("age", (0, 16))
    facts: Record = {"time": now - 600 - rng.randrange(newest * DAY_S, oldest * DAY_S)}
    words = {}
    if "code" in letter:
        words["code"] = facts["code"] = "".join(str(rng.randrange(10)) if c == "#" else c for c in letter["code"])
    if "cents" in letter:
        facts["amount"] = rng.randrange(*letter["cents"])
        words["amount"] = money(facts["amount"])
    if "places" in letter:
        words["place"] = facts["place"] = rng.choice(content[letter["places"]])
    if "hours" in letter:
        start = rng.randrange(letter["hours"][0] * 4, letter["hours"][1] * 4) * 900
        facts["event_at"] = midnight(now) + rng.randrange(2, 20) * DAY_S + start
        words |= {"day": day_of(facts["event_at"]), "time": time_of_day(start)}
    return facts | {
        "topic": letter.get("topic", ""),
        "tab": letter.get("tab", "primary"),
        "folder": letter.get("folder", "inbox"),
        "subject": letter["subject"].format(**words),
        "body": letter["body"].format(**words),
        "attachments": [*letter.get("files", ())],
    }
