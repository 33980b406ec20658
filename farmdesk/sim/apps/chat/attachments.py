"""Pictures and files to send: those that came through the share sheet, and the pickers."""

from farmdesk.sim.apps.chat.data import post
from farmdesk.sim.apps.chat.parts import WHITE, bar, entry
from farmdesk.sim.formats import date_of
from farmdesk.sim.layout import Many, Node
from farmdesk.sim.look import cached
from farmdesk.sim.material.boxes import across, art, boxed, down, icon, text, touch
from farmdesk.sim.material.controls import gap
from farmdesk.sim.material.pages import page
from farmdesk.sim.material.rows import nothing_here
from farmdesk.sim.navigation import BACK, Context, Edge, Record, View


def _photo_fields(photo: Record) -> dict[str, object]:
    return {"kind": "image", "text": photo["title"], "picture": f"{photo['kind']}/{photo['id']}", "source": photo["id"]}


def shared_fields(context: Context) -> dict[str, object]:
    shared = context.shared
    if shared["app"] == "gallery" and (photo := context.get("gallery/photos", shared["id"])):
        return _photo_fields(photo)
    words = shared["text" if shared["kind"] == "text" else "title"]
    return {"kind": shared["kind"], "text": words, "source": shared["id"]}


def _newest(context: Context, collection: str) -> list[Record]:
    return sorted((each for each in context.all(collection) if not each["binned"]), key=lambda each: -each["time"])


@cached()
def _tile(photo: Record) -> Node:
    body = down(art(photo["kind"], photo["id"], 108, 108, 6), text(photo["title"], 11, "muted", width=108), gap=2)
    return touch(boxed(body, pad=3), "send", photo["id"])


@cached()
def _file_row(file: Record) -> Node:
    mark = icon("file-document", 42, WHITE, on="#d9534f", radius=8)
    return touch(entry(mark, file["name"], date_of(file["time"])), "send", file["id"])


def _photos(context: Context) -> Node:
    photos = _newest(context, "gallery/photos")
    rows = Many(range(0, len(photos), 3), lambda at: across(*map(_tile, photos[at : at + 3]), width=342))
    empty = nothing_here("image-outline", "Nothing to send")
    return page(context, bar("Send a photo"), [gap(8), rows if photos else empty])


def _files(context: Context) -> Node:
    files, empty = _newest(context, "files/files"), nothing_here("file-outline", "Nothing to send")
    return page(context, bar("Send a file"), [Many(files, _file_row) if files else empty])


def _send_photo(context: Context) -> None:
    post(context, context.subject, **_photo_fields(context.find("gallery/photos", context.value)))


def _send_file(context: Context) -> None:
    file = context.find("files/files", context.value)
    post(context, context.subject, kind="file", text=file["name"], source=file["id"])


VIEWS = {"photos": View(_photos, "chats", permission="photos"), "files": View(_files, "chats")}
EDGES = (
    *(Edge("attach", name, name, replace=True) for name in VIEWS),
    Edge("photos", "send", BACK, update=_send_photo, request=True),
    Edge("files", "send", BACK, update=_send_file, request=True),
)
