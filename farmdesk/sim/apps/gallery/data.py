"""The pictures on a new phone, and what can be done to one or to a selection."""

from collections.abc import Callable
from random import Random

from farmdesk.sim.formats import DAY_S, midnight
from farmdesk.sim.navigation import Context, Record

BLANK: Record = {
    "title": "", "kind": "landscape", "place": "", "time": 0, "caption": "", "albums": [], "favourite": False,
    "binned": False, "size_kb": 2400, "width": 4000, "height": 3000,
}  # fmt: skip
"""A picture is drawn as `art(kind, id)`. `albums` holds names."""
UNSELECTED = {"selecting": "", "picked": ""}


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    """Each place was visited on one day of its own."""
    content, photos = world["gallery"], []
    for (number, outing), ago in zip(
        rng.sample([*enumerate(content["outings"])], 9), rng.sample(range(1, 200), 9), strict=True
    ):
        time = midnight(now) - ago * DAY_S + rng.randrange(8 * 60, 12 * 60) * 60
        for index, (kind, title) in rng.sample([*enumerate(outing["pictures"])], rng.randint(3, 5)):
            time += rng.randrange(12, 110) * 60
            width = rng.choice((3264, 4000, 4032, 4624))
            albums = [each["name"] for each in content["albums"] if kind in each["kinds"] and rng.random() < 0.55]
            photo = {
                "id": f"p{number}-{index}",
                **BLANK,
                "title": title,
                "kind": kind,
                "place": outing["place"],
                "time": time,
            }
            photo |= {"albums": albums, "favourite": rng.random() < 0.16, "size_kb": rng.randrange(14, 90) * 100}
            photos.append(photo | {"width": width, "height": width * 3 // 4})
    for photo in rng.sample(photos, rng.randint(3, 4)):
        photo |= {"binned": True, "favourite": False}
    albums = [{"id": f"a{index}", "name": each["name"]} for index, each in enumerate(content["albums"])]
    return {"photos": photos, "albums": albums}


def picked(form: dict[str, str]) -> list[str]:
    return form.get("picked", "").split()


def pick(context: Context) -> None:
    ids, one = picked(context.form), context.value
    context.fill(selecting="on", picked=" ".join([each for each in ids if each != one] if one in ids else [*ids, one]))


def targets(context: Context) -> list[Record]:
    """The selection of this screen or of the one beneath it, or else the picture that it is about."""
    ids = picked(context.form) or picked(context.below) or [context.subject]
    return [photo for photo in context.all("photos") if photo["id"] in ids]


def change(context: Context, fields: Callable[[Record], Record]) -> None:
    """Changes the targets, and ends the selection."""
    for photo in targets(context):
        context.set(f"photos.{photo['id']}", photo | fields(photo))
    unselect(context)


def unselect(context: Context) -> None:
    if "picked" in context.form:
        context.fill(**UNSELECTED)
    elif "picked" in context.below:
        context.give(**UNSELECTED)


def favour(context: Context) -> None:
    """If all are favourites already, none is afterwards."""
    wanted = not all(photo["favourite"] for photo in targets(context))
    change(context, lambda _: {"favourite": wanted})


def add_to(context: Context, album: str) -> None:
    change(context, lambda photo: {"albums": [*dict.fromkeys((*photo["albums"], album))]})


def take_out(context: Context) -> None:
    change(context, lambda photo: {"albums": [name for name in photo["albums"] if name != context.record["name"]]})


def erase(context: Context) -> None:
    """With nothing selected, the whole bin."""
    ids = picked(context.below)
    context.set(
        "photos", [each for each in context.all("photos") if not each["binned"] or (ids and each["id"] not in ids)]
    )
    unselect(context)


def is_free_name(context: Context) -> bool:
    name = context.form["name"].strip().casefold()
    return bool(name) and all(album["name"].casefold() != name for album in context.all("albums"))


def delete_album(context: Context) -> None:
    name = context.record["name"]
    for photo in context.all("photos"):
        if name in photo["albums"]:
            context.toggle(f"photos.{photo['id']}.albums", name)
    context.remove("albums", context.subject)
