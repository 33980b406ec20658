"""Pictures and files to send: those that came through the share sheet, and the pickers."""

from farmdesk.sim.apps.chat.data import post
from farmdesk.sim.apps.chat.parts import WHITE, bar, entry, picture
from farmdesk.sim.formats import date_of
from farmdesk.sim.layout import Node
from farmdesk.sim.look import cached
from farmdesk.sim.material.boxes import down, grid, icon, text, touch
from farmdesk.sim.material.controls import gap
from farmdesk.sim.material.pages import page
from farmdesk.sim.material.rows import nothing_here
from farmdesk.sim.navigation import BACK, Context, Edge, Record, View


def shared_fields(context: Context) -> dict[str, object]:
    shared = context.shared
    return {
        "kind": shared["kind"],
        "text": shared["text" if shared["kind"] == "text" else "title"],
        "source": shared["id"],
    }


@cached()
def _tile(photo: Record) -> Node:
    return touch(
        down(picture(photo, 108, 108, 6), text(photo["text"], 11, "muted", width=108), gap=2), "send", photo["id"]
    )


@cached()
def _file_row(file: Record) -> Node:
    mark = icon("file-document", 42, WHITE, on="#d9534f", radius=8)
    return touch(entry(mark, file["text"], date_of(file["time"])), "send", file["id"])


def _photos(context: Context) -> Node:
    rows = grid([_tile(each) for each in context.all("messages") if each["kind"] == "image"], 3, 340)
    return page(context, bar("Send a photo"), [gap(10), *(rows or [nothing_here("image-outline", "Nothing to send")])])


def _files(context: Context) -> Node:
    rows = [_file_row(each) for each in context.all("messages") if each["kind"] == "file"]
    return page(context, bar("Send a file"), rows or [nothing_here("file-outline", "Nothing to send")])


def _send(context: Context) -> None:
    found = context.find("messages", context.value)
    post(context, context.subject, source=found["id"], **{name: found[name] for name in ("kind", "text", "picture")})


VIEWS = {"photos": View(_photos, "chats", permission="photos"), "files": View(_files, "chats")}
EDGES = (
    *(Edge("attach", name, name, replace=True) for name in VIEWS),
    *(Edge(name, "send", BACK, update=_send, request=True) for name in VIEWS),
)
