"""Choosing a file to attach."""

from farmdesk.sim.apps.mail.reading import file_icon
from farmdesk.sim.layout import Many, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, text, touch
from farmdesk.sim.material.pages import page, top_bar
from farmdesk.sim.navigation import BACK, Context, Edge, View


@cached()
def _row(name: str) -> Node:
    return touch(boxed(across(file_icon(name), text(name, 16, width=276), gap=16), pad=(20, 14)), "file", name)


def _picker(context: Context) -> Node:
    names = sorted({name for mail in context.data["mails"] for name in mail["attachments"]})
    return page(context, top_bar(tr("Attach a file")), [Many(names, _row)])


def _attach(context: Context) -> None:
    context.give(files="\n".join(dict.fromkeys([*context.below["files"].splitlines(), context.value])))


VIEWS = {"attach": View(_picker)}
EDGES = (Edge("attach", "file", BACK, update=_attach),)
