"""Gallery."""

from collections.abc import Iterator

from farmdesk.sim.apps.gallery import data, grids, viewer
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import BACK, SHARE, App, Context, Edge, View

_TABS = [name for name, _, _ in grids.TABS]
_EDITED = ("title", "caption", "place")


def _unselected(_: Context) -> dict[str, str]:
    return dict(data.UNSELECTED)


def _on_selection(source: str, name: str, to: str | None = None) -> Edge:
    updates = {
        "favour": data.favour,
        "take_out": data.take_out,
        "restore": lambda c: data.change(c, lambda _: {"binned": False}),
    }
    return Edge(
        source,
        name,
        to,
        lambda c: bool(c.form["picked"]),
        updates.get(name, lambda _: None),
        refusal=lambda _: tr("Select some pictures first"),
    )


def _grid(source: str) -> Iterator[Edge]:
    """A picture in the bin can only be selected."""
    yield Edge(source, "pick", update=data.pick)
    yield Edge(source, "unselect", update=data.unselect)
    yield Edge(source, "photo", guard=lambda c: bool(c.form["selecting"]) or source == "bin", update=data.pick)
    if source != "bin":
        yield Edge(source, "photo", "viewer")
        yield from (
            _on_selection(source, name, to) for name, to in (("favour", None), ("add", "add"), ("delete", "delete"))
        )


def _turn(name: str, step: int) -> Edge:
    def update(context: Context) -> None:
        context.subject = (viewer.neighbour(context, step) or context.record)["id"]

    return Edge("viewer", name, "viewer", update=update)


def _share(context: Context) -> None:
    photo = context.record
    context.offer(
        photo["title"], " · ".join(filter(None, (photo["place"], viewer.taken_at(photo)))), "image", photo["id"]
    )


def _add(context: Context, album: str) -> None:
    data.add_to(context, album)
    context.toast(tr("Added to {album}", album=album))


def _create_album(context: Context) -> None:
    context.add("albums", name=(name := context.form["name"].strip()))
    if data.targets(context):
        _add(context, name)


def _bin(context: Context) -> None:
    data.change(context, lambda _: {"binned": True})
    context.toast(tr("Moved to the bin"))


def _search_place(context: Context) -> None:
    context.fill(query=context.value)
    context.focus = ""


def _bad_name(context: Context) -> str:
    return tr("There is already an album with that name" if context.form["name"].strip() else "Enter a name")


def _say(context: Context, phrase: str) -> str:
    titles = ", ".join(photo["title"] for photo in data.targets(context))
    return tr(phrase, titles=titles, album=context.form.get("name", context.value).strip())


APP = App(
    name="gallery",
    label="Gallery",
    package="com.example.gallery",
    icon="flower",
    colour="#d6336c",
    hue=340,
    tones={"surface": ("#ffffff", "#0c0c0d"), "card": ("#f5f3f4", "#1e1d1f"), "raised": ("#ebe8ea", "#2b2a2c")},
    seed=data.seed,
    records={"photos": data.BLANK, "albums": {"name": ""}},
    views={
        "photos": View(grids.tab, form=_unselected, permission="photos"),
        "albums": View(grids.albums),
        "favourites": View(grids.tab, form=_unselected),
        "album": View(grids.album, "albums", _unselected),
        "search": View(grids.search, form=lambda _: {"query": "", **data.UNSELECTED}, focus="query", fields=("query",)),
        "bin": View(grids.bin_, form=_unselected),
        "viewer": View(viewer.viewer, "photos", bar=(viewer.BLACK, viewer.WHITE)),
        "details": View(viewer.details, "photos", sheet=True),
        "edit": View(viewer.edit, "photos", lambda c: {key: c.record[key] for key in _EDITED}),
        "add": View(viewer.add, sheet=True),
        "new_album": View(viewer.new_album, form=lambda _: {"name": ""}, focus="name", dialog=True),
        "delete": View(viewer.delete, dialog=True),
        "erase": View(viewer.erase, dialog=True),
        "delete_album": View(viewer.delete_album, "albums", dialog=True),
    },
    edges=(
        *(Edge(source, tab, tab, replace=source != "photos") for source in _TABS for tab in _TABS if tab != source),
        *(edge for source in ("photos", "favourites", "album", "search", "bin") for edge in _grid(source)),
        *(Edge(source, "search", "search") for source in ("photos", "favourites")),
        *(
            Edge(source, "select", update=lambda c: c.fill(selecting="on"))
            for source in ("photos", "favourites", "album")
        ),
        Edge("search", "place", update=_search_place),
        *(Edge("albums", name, name) for name in ("album", "bin", "new_album")),
        _on_selection("album", "take_out"),
        Edge("album", "delete_album", "delete_album"),
        Edge(
            "delete_album",
            "enter",
            BACK,
            update=data.delete_album,
            asks=lambda c: tr("In Gallery, delete the album {album}", album=c.record["name"]),
        ),
        _on_selection("bin", "restore"),
        _on_selection("bin", "erase", "erase"),
        Edge(
            "bin",
            "empty",
            "erase",
            lambda c: any(each["binned"] for each in c.all("photos")),
            refusal=lambda _: tr("The bin is empty"),
        ),
        Edge(
            "erase",
            "enter",
            BACK,
            lambda c: bool(data.picked(c.below)),
            data.erase,
            asks=lambda c: _say(c, "In Gallery's bin, delete {titles} forever"),
        ),
        Edge("erase", "enter", BACK, update=data.erase, asks=lambda _: tr("Empty the bin in Gallery")),
        _turn("newer", -1),
        _turn("older", 1),
        *(Edge("viewer", name, name) for name in ("details", "edit", "add")),
        Edge("viewer", "delete", BACK, update=_bin, asks=lambda c: _say(c, "In Gallery, move {titles} to the bin")),
        Edge(
            "viewer",
            "favour",
            update=data.favour,
            asks=lambda c: _say(
                c,
                "In Gallery, take {titles} out of my favourites"
                if c.record["favourite"]
                else "In Gallery, make {titles} a favourite",
            ),
        ),
        Edge("viewer", "share", SHARE, update=_share),
        Edge(
            "edit",
            "enter",
            BACK,
            lambda c: bool(c.form["title"].strip()),
            lambda c: c.change(**{key: c.form[key].strip() for key in _EDITED}),
            refusal=lambda _: tr("Give the picture a title"),
        ),
        Edge(
            "add",
            "album",
            BACK,
            update=lambda c: _add(c, c.value),
            asks=lambda c: _say(c, "In Gallery, add {titles} to the album {album}"),
        ),
        Edge("add", "new_album", "new_album", replace=True),
        Edge("new_album", "enter", BACK, data.is_free_name, _create_album, refusal=_bad_name),
        Edge("delete", "enter", BACK, update=_bin),
    ),
)
