"""The share sheet."""

from farmdesk.sim.apps import installed
from farmdesk.sim.layout import Node
from farmdesk.sim.look import cached, current_look, tr
from farmdesk.sim.material.boxes import across, boxed, down, grid, group, icon, text, touch
from farmdesk.sim.material.controls import gap, icon_button
from farmdesk.sim.material.pages import sheet
from farmdesk.sim.navigation import Context
from farmdesk.sim.phrases import phrases_of


def share_sheet(context: Context) -> Node:
    shared = context.shared
    words = down(
        text(shared["title"], 15, width=244, medium=True), text(shared["text"], 13, "muted", width=244, lines=2)
    )
    line = across(group(words, "shared"), icon_button("os:copy", "content-copy", "Copy"), gap=8)
    targets = [
        _target(app.name) for app in installed().values() if shared["kind"] in app.takes and app is not context.app
    ]
    return sheet(context, tr("Share"), [boxed(line, "card", pad=(14, 10), radius=16), gap(16), *grid(targets, 4)])


@cached()
def _target(name: str) -> Node:
    app = installed()[name]
    # The app in front may have another word for it.
    label = phrases_of(current_look().language, name).get(app.label, app.label)
    face = down(icon(app.icon, 52, "#ffffff", on=app.colour), text(label, 12, most=80), gap=6, align="centre")
    return touch(boxed(face, pad=(0, 4), w=76), "os:share", app.name, role="button")
