"""Choosing what to attach: from Files, from Gallery, or from other mail."""

from farmdesk.sim.apps.mail.reading import file_icon
from farmdesk.sim.formats import date_of
from farmdesk.sim.layout import Many, Node
from farmdesk.sim.look import cached
from farmdesk.sim.material.boxes import across, art, boxed, down, text, touch
from farmdesk.sim.material.choices import tabs
from farmdesk.sim.material.pages import matches_query, page, query_bar
from farmdesk.sim.material.rows import nothing_here
from farmdesk.sim.navigation import BACK, Context, Edge, View

_SOURCES = {"files": "Files", "photos": "Photos", "mail": "From mail"}


@cached(1024)
def _row(name: str, detail: str, kind: str = "", photo: str = "") -> Node:
    picture = art(kind, photo, 44, 44, 6) if photo else boxed(file_icon(name), w=44, h=44)
    words = down(text(name, 16, width=268), text(detail, 13, "muted", width=268))
    return touch(boxed(across(picture, words, gap=16), pad=(16, 8)), "file", name)


def _offered(context: Context) -> list[tuple[str, ...]]:
    if context.form["source"] == "mail":
        return [(name, mail["sender"]) for mail in context.data["mails"] for name in mail["attachments"]]
    if context.form["source"] == "files":
        return [(each["name"], each["folder"]) for each in context.all("files/files") if not each["binned"]]
    photos = (each for each in context.all("gallery/photos") if not each["binned"])
    return [(each["title"], date_of(each["time"]), each["kind"], each["id"]) for each in photos]


def _picker(context: Context) -> Node:
    found = sorted(each for each in _offered(context) if matches_query(context, each[0]))
    top = down(query_bar(context, "Search for an attachment"), tabs("source", _SOURCES, context.form["source"]))
    return page(
        context, top, [Many(found, lambda each: _row(*each)) if found else nothing_here("paperclip", "No matches")]
    )


def _show_source(context: Context) -> None:
    context.fill(source=context.value)
    context.scroll = 0


def _attach(context: Context) -> None:
    context.give(files="\n".join(dict.fromkeys([*context.below["files"].splitlines(), context.value])))


VIEWS = {
    "attach": View(_picker, form=lambda _: {"query": "", "source": "files"}, fields=("query",), permission="photos")
}
EDGES = (Edge("attach", "source", update=_show_source), Edge("attach", "file", BACK, update=_attach))
