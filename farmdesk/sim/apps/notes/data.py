"""The notes on a new phone, and what editing does to them."""

from random import Random

from farmdesk.sim.formats import DAY_S, amount, money, time_of_day
from farmdesk.sim.navigation import Context, Record

COLOURS = {
    "plain": "Default", "coral": "Red", "peach": "Orange", "sand": "Yellow", "mint": "Green",
    "fog": "Blue", "dusk": "Purple",
}  # fmt: skip
BLANK: Record = {
    "title": "", "kind": "text", "text": "", "todo": [], "done": [], "colour": "plain", "folder": "", "pinned": False,
    "binned": False, "edited_at": 0,
}  # fmt: skip


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    """`facts` repeats, for tasks to draw from, the one fact that some of the notes were written around."""
    content, notes, facts = world["notes"], [], []

    def note(source: Record, **fields: object) -> None:
        own = {"id": source["id"], **BLANK, "title": source["title"], "folder": source["folder"]}
        looks = {"colour": rng.choice(tuple(COLOURS)), "edited_at": now - rng.randrange(3600, 70 * DAY_S)}
        notes.append(own | looks | fields)

    for source in rng.sample(content["facts"], 11):
        value, written, number = _fact(source["kind"], rng, apps)
        note(source, text=source["text"].format(fact=written))
        facts.append(
            {key: source[key] for key in ("id", "title", "kind", "label")} | {"value": value, "number": number}
        )
    for source in rng.sample(content["lists"], 4):
        items, ticked = rng.sample(source["items"], rng.randint(5, 7)), rng.randint(0, 3)
        note(source, kind="list", todo=items[ticked:], done=items[:ticked])
    binned = rng.randint(2, 4)
    for index, source in enumerate(rng.sample(content["texts"], 8)):
        note(source, text=source["text"], binned=index < binned)
    for each in rng.sample([each for each in notes if not each["binned"]], rng.randint(2, 3)):
        each["pinned"] = True
    folders = [{"id": f"f{index}", "name": name} for index, name in enumerate(content["folders"])]
    return {"notes": notes, "folders": folders, "facts": facts}


def _fact(kind: str, rng: Random, apps: Record) -> tuple[str, str, int]:
    """Its plain value, how a note writes it, and its cents or its minute of the day."""
    number = 0
    if kind == "price":
        number = rng.randrange(120, 980) * 100 + rng.choice((0, 50))
        return amount(number), money(number), number
    if kind == "phone":
        # No contact has one of these area codes.
        value = f"{rng.choice((213, 305, 414, 607, 718))}-555-01{rng.randrange(100):02}"
    elif kind == "time":
        number = rng.randrange(7 * 12, 18 * 12) * 5
        value = time_of_day(number * 60)
    elif kind == "person":
        value = rng.choice(apps["contacts"]["people"])["name"]
    else:
        value = str(rng.randrange(1000, 10_000))
    return value, value, number


def body_of(note: Record) -> str:
    """As it is edited and shared."""
    return "\n".join(note["todo"]) if note["kind"] == "list" else str(note["text"])


def entered(context: Context, done: list[str]) -> Record:
    title, body = context.form["title"].strip(), context.form["text"].strip()
    if context.form["kind"] == "text":
        return {"title": title, "text": body, "edited_at": context.now}
    todo = [line for line in dict.fromkeys(map(str.strip, body.split("\n"))) if line]
    return {"title": title, "todo": todo, "done": [item for item in done if item not in todo], "edited_at": context.now}


def create(context: Context) -> None:
    context.subject = context.add("notes", kind=context.form["kind"], **entered(context, []))


def tick(context: Context) -> None:
    for name in ("todo", "done"):
        context.toggle(f"notes.{context.subject}.{name}", context.value)


def remove_item(context: Context) -> None:
    context.toggle(
        f"notes.{context.subject}.{'todo' if context.value in context.record['todo'] else 'done'}", context.value
    )


def add_item(context: Context) -> None:
    """One that was ticked off comes back."""
    item, note = context.form["item"].strip(), context.record
    todo, done = list(dict.fromkeys((*note["todo"], item))), [each for each in note["done"] if each != item]
    context.change(todo=todo, done=done, edited_at=context.now)
    context.fill(item="")


def is_free_name(context: Context) -> bool:
    name = context.form["name"].strip().casefold()
    others = (folder for folder in context.all("folders") if folder["id"] != context.subject)
    return bool(name) and all(folder["name"].casefold() != name for folder in others)


def _refile(context: Context, name: str) -> None:
    old = context.record["name"]
    context.set("notes", [note | {"folder": name} if note["folder"] == old else note for note in context.all("notes")])


def rename_folder(context: Context) -> None:
    _refile(context, name := context.form["name"].strip())
    context.change(name=name)


def delete_folder(context: Context) -> None:
    _refile(context, "")
    context.remove("folders", context.subject)
