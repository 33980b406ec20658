"""A fortnight of calls, the voicemail that some of them left, and a few blocked numbers."""

from random import Random
from typing import Any

from farmdesk.sim.formats import full_name, money, time_of_day
from farmdesk.sim.navigation import Record

RECORDS: dict[str, Record] = {
    "calls": {"number": "", "name": "", "kind": "outgoing", "time": 0, "seconds": 0, "spam": False, "tones": ""},
    # `figure` and `mention` repeat what the transcript says, for tasks to draw on.
    "voicemails": {
        "number": "", "name": "", "time": 0, "seconds": 20, "transcript": "", "heard": False, "topic": "", "figure": 0,
        "mention": "",
    },
    "blocked": {"number": ""},
}  # fmt: skip
IDLE_LINE: Record = {"call": "", "muted": False, "speaker": False, "held": False}
_SLOT_S = 3 * 3600


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    content, people = world["phone"], rng.sample(apps["contacts"]["people"], 12)
    strangers = [f"{rng.choice((213, 305, 646, 773))}-555-01{line:02}" for line in rng.sample(range(100), 9)]
    businesses = {each["id"]: each for each in content["businesses"]}
    # Calls fall in waking hours, and no two in the same minute.
    slots = [time for back in range(1, 112) if 8 <= (time := now - back * _SLOT_S) // 3600 % 24 < 21]
    times = [time + rng.randrange(3600) for time in rng.sample(slots, 32)]
    calls: list[Record] = []
    voicemails: list[Record] = []

    def call(who: Record, kind: str, *, spam: bool = False) -> Record:
        seconds = 0 if kind == "missed" else rng.randrange(20, 1500)
        fields = {"number": who["phone"], "name": who["name"], "kind": kind, "time": times.pop(), "seconds": seconds}
        calls.append({"id": f"k{len(calls)}", **RECORDS["calls"], **fields, "spam": spam})
        return calls[-1]

    def leave(who: Record, topic: str, transcript: str, **facts: Any) -> None:
        missed = call(who, "missed")
        fields = {name: missed[name] for name in ("number", "name", "time")}
        fields |= {"seconds": rng.randrange(12, 50), "transcript": transcript, "heard": rng.random() < 0.4}
        voicemails.append({"id": f"v{len(voicemails)}", **RECORDS["voicemails"], **fields, "topic": topic, **facts})

    for person in (*people, *rng.choices(people[:4], k=6), businesses["pizzeria"], businesses["library"]):
        call(person, rng.choice(("incoming", "incoming", "outgoing", "outgoing", "missed")))
    for number in strangers[: rng.randint(2, 3)]:
        call({"phone": number, "name": ""}, "missed", spam=True)
    call({"phone": strangers[3], "name": ""}, "incoming")

    says, (old, visit) = content["transcripts"], rng.sample(range(9 * 3600, 17 * 3600, 900), 2)
    moved = says["dentist"].format(old=time_of_day(old), time=time_of_day(visit))
    leave(businesses["dentist"], "dentist", moved, figure=visit)
    quote = rng.randrange(120, 480, 10) * 100
    bill = quote + rng.randrange(1500, 6000, 50)
    leave(businesses["garage"], "garage", says["garage"].format(quote=money(quote), price=money(bill)), figure=bill)
    reference, extension = rng.randrange(10_000, 100_000), rng.randrange(100, 1000)
    leave(businesses["pharmacy"], "pharmacy", says["pharmacy"].format(figure=reference), figure=reference)
    desk = f"888-555-01{rng.randrange(100):02}"
    claim = says["insurer"].format(number=desk, figure=extension)
    leave(businesses["insurer"], "insurer", claim, figure=extension, mention=desk)
    name = full_name(rng.choice(world["first_names"]), rng.choice(world["last_names"]))
    leave({"phone": strangers[4], "name": ""}, "stranger", says["stranger"].format(name=name), mention=name)
    for person, greeting in zip(people[-2:], rng.sample(content["greetings"], 2), strict=True):
        leave(person, "personal", greeting)

    blocked = [{"id": f"b{index}", "number": number} for index, number in enumerate(strangers[5 : rng.randint(7, 9)])]
    return {"calls": calls, "voicemails": voicemails, "blocked": blocked, "block_unknown": False, "line": IDLE_LINE}
