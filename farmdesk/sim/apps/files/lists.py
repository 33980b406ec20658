"""The screens that list files and folders."""

from collections.abc import Callable, Iterable
from typing import Any

from farmdesk.sim.formats import date_of
from farmdesk.sim.layout import WIDTH, Many, Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, art, block, boxed, down, flow, grid, group, icon, space, text, touch
from farmdesk.sim.material.controls import button, gap, icon_button
from farmdesk.sim.material.pages import matches_query, page, query_bar, search_bar, top_bar
from farmdesk.sim.material.rows import nothing_here
from farmdesk.sim.navigation import Context, Record

KINDS = {
    "document": ("Documents", "file-document-outline", "#3478d8"),
    "image": ("Images", "image-outline", "#d9534f"),
    "video": ("Videos", "movie-outline", "#1e9b6b"),
    "audio": ("Audio", "music-note", "#9059d6"),
    "archive": ("Archives", "folder-zip-outline", "#c07a12"),
}
_CATEGORIES = KINDS | {"starred": ("Starred", "star-outline", "#d98e04")}
ORDERS: dict[str, tuple[str, Callable[[Record], Any]]] = {
    "name": ("Name, A to Z", lambda file: file["name"].casefold()),
    "newest": ("Newest first", lambda file: -file["time"]),
    "oldest": ("Oldest first", lambda file: file["time"]),
    "largest": ("Largest first", lambda file: -file["size_kb"]),
    "smallest": ("Smallest first", lambda file: file["size_kb"]),
}
_CAPACITY_GB, _GB = 64, 1_000_000


def size_of(kb: int) -> str:
    return f"{kb} kB" if kb < 1000 else f"{kb / 1000:.1f} MB" if kb < _GB else f"{kb / _GB:.1f} GB"


def location(path: str) -> str:
    return " / ".join(filter(None, (tr("Internal storage"), *path.split("/"))))


def thumbnail(file: Record, side: float) -> Node:
    if file["kind"] == "image" and file["art"]:
        return art(file["art"], file["art_seed"], side, side, 8)
    _, picture, colour = KINDS[file["kind"]]
    return icon("file-pdf-box" if file["name"].endswith(".pdf") else picture, side, colour, on="card", radius=8)


@cached(1024)
def _file(file: Record) -> Node:
    line = f"{size_of(file['size_kb'])} · {date_of(file['time'])}"
    below = across(text(line, 12.5, "muted"), icon("star", 13, "#d98e04") if file["starred"] else None, gap=6)
    face = across(thumbnail(file, 42), down(text(file["name"], 15, width=232), below), gap=14)
    more = touch(
        boxed(icon("dots-vertical", 20), pad=14),
        "options",
        file["id"],
        role="button",
        title=file["name"],
        detail=tr("More options"),
    )
    detail = f"{line}, {tr('Starred')}" if file["starred"] else line
    return across(touch(boxed(face, pad=(10, 0), h=60), "file", file["id"], detail=detail, hold="options"), more)


@cached()
def _folder(folder: Record, count: int) -> Node:
    words = down(text(folder["name"], 15, width=280), text(plural(count, "{n} item", "{n} items"), 12.5, "muted"))
    face = across(boxed(icon("folder", 36, "primary"), w=42), words, gap=14)
    return touch(boxed(face, pad=(10, 0), h=60), "folder", folder["path"], hold="delete_folder")


def _kept(context: Context) -> list[Record]:
    return [file for file in context.all("files") if not file["binned"]]


def _listed(context: Context, files: Iterable[Record], order: str = "") -> Many | None:
    shown = sorted(files, key=ORDERS[order or context.data["order"]][1])
    return Many(shown, _file) if shown else None


def _nothing() -> Node:
    return nothing_here("folder-open-outline", "There are no files here")


def _title(words: str) -> Node:
    return boxed(text(tr(words), 14, width=328, medium=True, name="heading"), pad=(0, 10))


def _used(context: Context) -> tuple[int, str]:
    """Percent, and in words."""
    used = (context.data["system_gb"] + context.data["apps_gb"]) * _GB + sum(
        file["size_kb"] for file in context.all("files")
    )
    return min(100, used // (_CAPACITY_GB * 10_000)), tr(
        "{used} of {all} GB used", used=size_of(used), all=_CAPACITY_GB
    )


def _meter(share: float, width: float, colour: str = "primary") -> Node:
    return Node(width, 6, block(width, 6, "faint", 3).ink + block(max(6, width * share), 6, colour, 3).ink)


@cached(32)
def _overview(files: list[Record], percent: int, used: str) -> list[Node]:
    kept = [file for file in files if not file["binned"]]

    def tile(name: str, value: str, picture: str, colour: str, title: str, detail: str) -> Node:
        words = down(text(tr(title), 14, width=106, medium=True), text(detail, 11.5, "muted", width=106))
        return touch(
            boxed(across(icon(picture, 24, colour), words, gap=10), "card", pad=(10, 9), radius=14), name, value
        )

    def count(shown: Iterable[bool]) -> str:
        return plural(sum(shown), "{n} file", "{n} files")

    tiles = [
        tile(
            "category",
            code,
            picture,
            colour,
            title,
            count(file["starred"] if code == "starred" else file["kind"] == code for file in kept),
        )
        for code, (title, picture, colour) in _CATEGORIES.items()
    ]
    tiles += [
        tile("storage", "", "chart-donut", "primary", "Storage", tr("{n}% used", n=percent)),
        tile("bin", "", "delete-outline", "muted", "Bin", count(file["binned"] for file in files)),
    ]
    words = down(
        text(tr("Internal storage"), 16, "on_tonal", medium=True),
        text(used, 12.5, "on_tonal"),
        gap(4),
        _meter(percent / 100, 240),
        gap=2,
    )
    drive = touch(
        boxed(
            across(icon("cellphone", 40, "on_primary", on="primary"), words, gap=16), "tonal", pad=(16, 14), radius=18
        ),
        "browse",
    )
    recent = sorted(kept, key=ORDERS["newest"][1])[:4]
    return [drive, _title("Categories"), *grid(tiles, 2), _title("Recent"), *map(_file, recent)]


def home(context: Context) -> Node:
    return page(context, search_bar("Search in Files"), _overview(context.all("files"), *_used(context)))


def _sort() -> Node:
    return icon_button("sort", "sort", "Sort")


def category(context: Context) -> Node:
    code = context.form["category"]
    files = (file for file in _kept(context) if (file["starred"] if code == "starred" else file["kind"] == code))
    return page(context, top_bar(tr(_CATEGORIES[code][0]), _sort()), [_listed(context, files) or _nothing()])


@cached(128)
def _crumbs(path: str) -> Node:
    names, nodes = [name for name in path.split("/") if name], []
    for depth, name in enumerate((tr("Internal storage"), *names)):
        words = text(name, 13, "primary" if depth == len(names) else "muted", most=240, medium=True)
        face = boxed(across(icon("chevron-right", 16) if depth else None, words, gap=4), h=36)
        nodes.append(touch(face, "crumb", "/".join(names[:depth])))
    return flow(nodes, gap=4)


@cached(128)
def _subfolders(folders: list[Record], files: list[Record], path: str) -> list[Node]:
    def count(inner: str) -> int:
        return sum(each["parent"] == inner for each in folders) + sum(
            each["folder"] == inner and not each["binned"] for each in files
        )

    return [
        _folder(each, count(each["path"])) for each in sorted(folders, key=ORDERS["name"][1]) if each["parent"] == path
    ]


def _new_folder() -> Node:
    return icon_button("new_folder", "folder-plus-outline", "New folder")


def folder(context: Context) -> Node:
    path = context.form["at"]
    inner = _subfolders(context.all("folders"), context.all("files"), path)
    files = _listed(context, (file for file in _kept(context) if file["folder"] == path))
    top = top_bar(path.rpartition("/")[2] or tr("Internal storage"), _new_folder(), _sort())
    return page(context, top, [_crumbs(path), *inner, files if files or inner else _nothing()])


_PLACING = {"move": ("Move to", "Move here"), "copy": ("Copy to", "Copy here"), "receive": ("Save to", "Save here")}


def destination(context: Context) -> Node:
    (title, verb), path = _PLACING[context.frame["screen"]], context.form["at"]
    name = context.shared["title"] if context.frame["screen"] == "receive" else context.record["name"]
    place = button("place", verb, filled=True, enabled=context.can("place"))
    foot = across(lambda room: text(name, 14, "muted", width=room, name="placed"), place, gap=12, width=328)
    inner = [row._replace(hold=None) for row in _subfolders(context.all("folders"), context.all("files"), path)]
    rows = inner or [nothing_here("folder-open-outline", "No folders inside")]
    return page(
        context, top_bar(tr(title), _new_folder()), [_crumbs(path), *rows], bottom=boxed(foot, "card", w=WIDTH, h=60)
    )


def search(context: Context) -> Node:
    files = (file for file in _kept(context) if matches_query(context, file["name"]))
    found = _listed(context, files, "name" if context.form["query"] else "newest")
    return page(
        context,
        query_bar(context, "Search in Files"),
        [found or nothing_here("file-search-outline", "No matching files")],
    )


def bin_(context: Context) -> Node:
    files = _listed(context, (file for file in context.all("files") if file["binned"]), "name")
    return page(context, top_bar(tr("Bin"), button("empty", "Empty bin", enabled=bool(files))), [files or _nothing()])


def storage(context: Context) -> Node:
    (percent, used), kept = _used(context), _kept(context)
    sizes = {code: sum(file["size_kb"] for file in kept if file["kind"] == code) for code in KINDS}

    def line(picture: str, colour: str, title: str, kb: int, most: int) -> Node:
        words = across(text(tr(title), 15), space, text(size_of(kb), 13, "muted"), width=284)
        return boxed(
            across(icon(picture, 24, colour), down(words, _meter(kb / max(1, most), 284, colour), gap=6), gap=20),
            pad=(16, 10),
        )

    head = down(text(f"{percent}%", 48, "primary"), text(used, 14, "muted"), gap(10), _meter(percent / 100, 296))
    rows = [group(boxed(head, "card", pad=16, radius=18), "used"), _title("Your files")]
    rows += [
        touch(line(picture, colour, title, sizes[code], max(sizes.values())), "category", code)
        for code, (title, picture, colour) in KINDS.items()
    ]
    binned = sum(file["size_kb"] for file in context.all("files") if file["binned"])
    rows += [
        touch(line("delete-outline", "muted", "Bin", binned, max(binned, *sizes.values())), "bin"),
        _title("Everything else"),
    ]
    for picture, title, key in (("apps", "Apps", "apps_gb"), ("cog-outline", "System", "system_gb")):
        rows.append(group(line(picture, "muted", title, context.data[key] * _GB, _CAPACITY_GB * _GB), "share"))
    return page(context, top_bar(tr("Storage")), rows)
