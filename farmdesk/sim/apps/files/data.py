"""Files and folders. A file's `folder` and a folder's `parent` are paths, such as `Documents/Work`; the top is ""."""

from random import Random

from farmdesk.sim.formats import DAY_S, amount, money, time_of_day
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import Context, Record

BLANK: Record = {
    "name": "", "folder": "", "kind": "document", "size_kb": 100, "time": 0, "text": "", "art": "", "art_seed": "",
    "starred": False, "binned": False,
}  # fmt: skip
_FORBIDDEN = '/\\:*?"<>|'


def seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    """`facts` repeats, for tasks to draw from, the one fact that each paper was written around."""
    content, paths, folders, files, facts = world["files"], {"": ""}, [], [], []
    for each in content["folders"]:
        paths[each["id"]] = path_in(paths[each["parent"]], each["name"])
        folders.append(
            {"id": each["id"], "name": each["name"], "parent": paths[each["parent"]], "path": paths[each["id"]]}
        )
    days = rng.sample(range(1, 150), 45)

    def add(name: str, source: Record, kind: str, **fields: object) -> None:
        size = rng.randrange(*content["sizes"][kind])
        file = {"id": name, **BLANK, "name": source["name"], "folder": paths[source["folder"]], "kind": kind}
        # Sizes are shown to a tenth of a megabyte, and two that look alike must be so.
        file |= {
            "size_kb": size if size < 1000 else size - size % 100,
            "time": now - days.pop() * DAY_S - rng.randrange(3600),
        }
        files.append(file | {"starred": rng.random() < 0.12} | fields)

    for source in rng.sample(content["papers"], 10):
        value, written, figure = _fact(source["kind"], rng)
        add(source["id"], source, "document", text=source["text"].format(fact=written))
        facts.append({key: source[key] for key in ("id", "name", "kind", "label")} | {"value": value, "number": figure})
    binned = rng.randint(2, 4)
    for index, (number, source) in enumerate(rng.sample([*enumerate(content["others"])], 28)):
        art = {"art": source["code"], "art_seed": f"f{number}"} if "code" in source else {}
        add(f"f{number}", source, source["kind"], text=source.get("text", ""), binned=index < binned, **art)
    return {
        "files": files,
        "folders": folders,
        "facts": facts,
        "order": "name",
        "system_gb": rng.randrange(11, 19),
        "apps_gb": rng.randrange(9, 34),
    }


def _fact(kind: str, rng: Random) -> tuple[str, str, int]:
    """Its plain value, how a paper writes it, and its cents or its minute of the day."""
    if kind == "amount":
        cents = rng.randrange(1800, 16_000)
        return amount(cents), money(cents), cents
    if kind == "time":
        minute = rng.randrange(40, 80) * 15
        return time_of_day(minute * 60), time_of_day(minute * 60), minute
    code = f"{rng.choice('BDHKMRT')}{rng.choice('CFNPVX')}{rng.randrange(10_000, 100_000)}"
    return code, code, 0


def path_in(parent: str, name: str) -> str:
    return f"{parent}/{name}" if parent else name


def is_taken(context: Context, folder: str, name: str, but: str = "") -> bool:
    files = (
        each for each in context.all("files") if each["folder"] == folder and not each["binned"] and each["id"] != but
    )
    folders = (each for each in context.all("folders") if each["parent"] == folder)
    return any(each["name"].casefold() == name.casefold() for each in (*files, *folders))


def free_name(context: Context, folder: str, name: str) -> str:
    """`Menu.pdf`, or `Menu (1).pdf` if the folder has one."""
    stem, dot, ending = name.rpartition(".") if "." in name else (name, "", "")
    number = 0
    while is_taken(context, folder, name):
        number += 1
        name = f"{stem} ({number}){dot}{ending}"
    return name


def name_fault(context: Context) -> str:
    """Of a new folder, or of a file that is being renamed."""
    name, is_file = context.form["name"].strip(), context.frame["screen"] == "rename"
    if not name:
        return tr("Enter a name")
    if any(character in _FORBIDDEN for character in name):
        return tr("A name cannot hold slashes or other special signs")
    taken = (
        is_taken(context, context.record["folder"], name, context.subject)
        if is_file
        else is_taken(context, context.below["at"], name)
    )
    return tr("That name is already used in this folder") if taken else ""


def new_folder(context: Context) -> None:
    name, parent = context.form["name"].strip(), context.below["at"]
    context.add("folders", name=name, parent=parent, path=path_in(parent, name))


def is_empty(context: Context) -> bool:
    """Files in the bin count, as they return to it."""
    path = context.record["path"]
    return all(each["folder"] != path for each in context.all("files")) and all(
        each["parent"] != path for each in context.all("folders")
    )


def copy(context: Context) -> None:
    file, folder = {key: context.record[key] for key in BLANK}, context.form["at"]
    context.add(
        "files",
        **file
        | {"folder": folder, "name": free_name(context, folder, file["name"]), "starred": False, "time": context.now},
    )
    context.toast(tr("Copied"))


def move(context: Context) -> None:
    context.change(folder=context.form["at"], name=free_name(context, context.form["at"], context.record["name"]))
    context.toast(tr("Moved"))


def restore(context: Context) -> None:
    context.change(binned=False, name=free_name(context, context.record["folder"], context.record["name"]))


def receive(context: Context) -> None:
    shared, folder = context.shared, context.form["at"]
    photo = context.get("gallery/photos", shared["id"]) if shared["app"] == "gallery" else None
    title = "".join(character for character in shared["title"] if character not in _FORBIDDEN) or tr("Picture")
    fields = (
        {"art": photo["kind"], "art_seed": photo["id"], "size_kb": photo["size_kb"]}
        if photo
        else {"art": "album", "art_seed": title}
    )
    name = free_name(context, folder, f"{title}.jpg")
    context.add("files", name=name, folder=folder, kind="image", time=context.now, **fields)
    context.toast(tr("Saved as {name}", name=name))
