"""Events: those on a new phone, and the days on which one falls."""

from random import Random
from time import gmtime

from farmdesk.sim.formats import DAY_S, midnight
from farmdesk.sim.look import cached
from farmdesk.sim.navigation import Record

CALENDARS = {"personal": "Personal", "work": "Work", "family": "Family"}
REPEATS = {
    "never": "Does not repeat",
    "daily": "Every day",
    "weekly": "Every week",
    "monthly": "Every month",
    "yearly": "Every year",
}
REMINDERS = {
    "0": "No reminder", "5": "5 minutes before", "10": "10 minutes before", "30": "30 minutes before",
    "60": "1 hour before", "1440": "1 day before",
}  # fmt: skip
REPLIES = {"yes": "Accept", "maybe": "Maybe", "no": "Decline"}
BLANK: Record = {
    "title": "", "start_at": 0, "end_at": 0, "all_day": False, "place": "", "notes": "", "guests": [], "reminder": 0,
    "repeat": "never", "skipped": [], "calendar": "personal", "organiser": "", "reply": "",
}  # fmt: skip
"""`reply` is empty for the user's own event, and else `pending` or one of `REPLIES`. `skipped` holds midnights."""


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    """Nothing overlaps. A day with a weekly event has no other, so tasks can count a day's events by their starts."""
    content, today, names = world["calendar"], midnight(now), [each["name"] for each in apps["contacts"]["people"]]
    events: list[Record] = []

    def add(title: str, calendar: str, day: int, hour: int, **fields: object) -> None:
        start = today + day * DAY_S + hour * 3600 + rng.choice((0, 0, 900, 1800))
        event = {"id": f"e{len(events)}", **BLANK, "title": title, "calendar": calendar, "start_at": start}
        event |= {"end_at": start + rng.choice((30, 45, 60, 75, 90)) * 60, "reminder": rng.choice((0, 10, 10, 30, 60))}
        events.append(event | {"place": rng.choice(content["places"][calendar])} | fields)

    weekdays = rng.sample(range(7), 2)
    for weekday, source in zip(weekdays, rng.sample(content["weekly"], 2), strict=True):
        add(source["title"], source["calendar"], weekday - 35, rng.randrange(9, 19), repeat="weekly")
    free = [day for day in range(-9, 26) if day % 7 not in weekdays]
    coming = rng.sample([day for day in free if day > 0], 16)
    days = [*rng.sample([day for day in free if day <= 0], 3), *coming[:9]]
    counts = (1, 2, 1, 4, 3, 3, 2, 2, 1, 1, 1, 1)
    slots = [
        (day, hour) for day, count in zip(days, counts, strict=True) for hour in rng.sample(range(8, 19, 2), count)
    ]
    titles = [(title, calendar) for calendar, listed in content["events"].items() for title in listed]
    for (title, calendar), (day, hour) in zip(rng.sample(titles, len(slots)), slots, strict=True):
        guests = rng.sample(names, rng.randint(1, 4)) if rng.random() < 0.5 else []
        add(title, calendar, day, hour, guests=guests, notes=rng.choice(content["remarks"]) * (rng.random() < 0.3))
    for title, day in zip(rng.sample(content["all_day"], 2), coming[9:11], strict=True):
        start = today + day * DAY_S
        add(title, "personal", day, 0, start_at=start, end_at=start + DAY_S, all_day=True, place="", reminder=1440)
    invited = zip(rng.sample(content["invitations"], 5), coming[11:], rng.sample(names, 5), strict=True)
    for (title, day, host), reply in zip(
        invited, ("pending", "pending", "pending", rng.choice(("pending", "maybe")), "yes"), strict=True
    ):
        guests = [name for name in rng.sample(names, 3) if name != host]
        add(title, "personal", day, rng.randrange(15, 21), organiser=host, reply=reply, guests=guests)
    return {"events": events, "hidden": []}


def falls_on(event: Record, day: int) -> bool:
    first, repeat = midnight(event["start_at"]), event["repeat"]
    if day < first or day in event["skipped"]:
        return False
    if repeat in ("monthly", "yearly"):
        one, other = gmtime(first), gmtime(day)
        return one.tm_mday == other.tm_mday and (repeat == "monthly" or one.tm_mon == other.tm_mon)
    return day == first or repeat == "daily" or (repeat == "weekly" and (day - first) % (7 * DAY_S) == 0)


@cached(64)
def by_day(events: list[Record], hidden: list[str], first: int, count: int) -> dict[int, list[Record]]:
    """For each of `count` days from the midnight `first`, its events in order."""
    days: dict[int, list[Record]] = {first + index * DAY_S: [] for index in range(count)}
    for event in sorted(events, key=lambda each: each["start_at"] % DAY_S):
        if event["calendar"] not in hidden:
            for day in (midnight(event["start_at"]),) if event["repeat"] == "never" else days:
                if day in days and falls_on(event, day):
                    days[day].append(event)
    return days


def next_day(event: Record, now: int) -> int:
    """The day on which it next falls or, if it is over, did."""
    first, today = midnight(event["start_at"]), midnight(now)
    days = () if event["repeat"] == "never" else range(today, today + 367 * DAY_S, DAY_S)
    return next((day for day in days if falls_on(event, day)), first)
