"""Contacts."""

from random import Random

from farmdesk.sim.apps.contacts import views
from farmdesk.sim.formats import full_name
from farmdesk.sim.navigation import BACK, App, Context, Edge, Record, View

_DETAILS = ("company", "phone", "email")


def _seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    people = []
    numbers = rng.sample(range(100), 21)
    for index, first in enumerate(rng.sample(world["first_names"], len(numbers))):
        last = rng.choice(world["last_names"])
        person = {
            "id": f"c{index}",
            "name": full_name(first, last),
            "company": rng.choice(world["companies"]) if rng.random() < 0.4 else "",
            # 555-0100 to 555-0199 are set aside for fiction, as example.com is.
            "phone": f"{rng.choice(world['area_codes'])}-555-01{numbers[index]:02}",
            "email": _address(first, last, numbers[index]),
            "starred": rng.random() < 0.2,
        }
        people.append(person)
    return {"people": people}


def _address(first: str, last: str, number: int) -> str:
    return f"{first}.{last}@example.com".lower() if first.isascii() else f"{8801200 + 137 * number}@example.com"


def _parts_of(name: str) -> tuple[str, str]:
    """The given name and the family name, which Chinese writes first and with no space."""
    if name[1:] and full_name(name[1:], name[0]) == name:
        return name[1:], name[0]
    first, _, last = name.partition(" ")
    return (first, last) if full_name(first, last) == name else (name, "")


def _form(person: Record) -> dict[str, str]:
    first, last = _parts_of(person["name"])
    return {"first_name": first, "last_name": last, **{name: person[name] for name in _DETAILS}}


def _entered(context: Context) -> dict[str, str]:
    name = full_name(context.form["first_name"].strip(), context.form["last_name"].strip())
    return {"name": name, **{detail: context.form[detail].strip() for detail in _DETAILS}}


def _has_a_name(context: Context) -> bool:
    return bool(_entered(context)["name"])


def _create(context: Context) -> None:
    context.subject = context.add("people", **_entered(context))


def _address_chat(context: Context) -> None:
    context.subject = context.record["phone"]


_BLANK: Record = {"name": "", "company": "", "phone": "", "email": "", "starred": False}

APP = App(
    name="contacts",
    label="Contacts",
    package="com.android.contacts",
    icon="account",
    colour="#13897b",
    hue=172,
    seed=_seed,
    records={"people": _BLANK},
    views={
        "list": View(views.people),
        "search": View(views.search, form=lambda _: {"query": ""}, focus="query"),
        "person": View(views.person, "people"),
        "create": View(views.editor, form=lambda _: _form(_BLANK), focus="first_name", numeric=("phone",)),
        "edit": View(views.editor, "people", lambda context: _form(context.record), numeric=("phone",)),
        "delete": View(views.delete, "people", dialog=True),
    },
    edges=(
        Edge("list", "search", "search"),
        Edge("list", "person", "person"),
        Edge("list", "create", "create"),
        Edge("search", "person", "person"),
        Edge("person", "star", update=lambda context: context.change(starred=not context.record["starred"])),
        Edge("person", "edit", "edit"),
        Edge("person", "delete", "delete"),
        Edge("person", "text", "messages/chat", guard=lambda c: bool(c.record["phone"]), update=_address_chat),
        Edge("create", "save", "person", guard=_has_a_name, update=_create, replace=True),
        Edge("edit", "save", BACK, guard=_has_a_name, update=lambda context: context.change(**_entered(context))),
        Edge("delete", "enter", BACK, update=lambda context: context.set(f"people.{context.subject}", None)),
    ),
)
