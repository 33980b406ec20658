"""How the mess looks: prompts, adverts, and screens that are slow or have failed.

Each way out has an id that begins with `os_`, by which a written solution gets past it.
"""

from farmdesk.sim.layout import WIDTH, Box, Node, with_id
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import across, art, block, boxed, down, icon, over, space, text, touch
from farmdesk.sim.material.controls import button, gap
from farmdesk.sim.material.pages import DIALOG_WIDTH, top_bar
from farmdesk.sim.navigation import App, Record

FLOATING = ("permission", "advert", "refused")
_PERMISSIONS = {
    "location": ("map-marker-outline", "Allow {app} to use this phone's location?"),
    "camera": ("camera-outline", "Allow {app} to take pictures?"),
    "microphone": ("microphone-outline", "Allow {app} to record audio?"),
    "contacts": ("account-box-outline", "Allow {app} to read your contacts?"),
    "photos": ("image-outline", "Allow {app} to see your photos?"),
    "notifications": ("bell-outline", "Allow {app} to send you notifications?"),
}


def interruption(shown: Record, app: App, world: Record, height: float) -> Node:
    """A card if its kind is among `FLOATING`, and otherwise a whole screen."""
    match shown["kind"]:
        case "permission":
            mark, question = _PERMISSIONS[shown["permission"]]
            allow = with_id(button("os:permission", "Allow", filled=True, value="allow", width=264), "os_allow")
            deny = button("os:permission", "Don't allow", outlined=True, value="deny", width=264)
            return _card(icon(mark, 28, "primary"), _words(tr(question, app=tr(app.label)), 18), down(allow, deny))
        case "refused":
            buttons = across(button("os:skip", "Cancel"), _retry(), gap=12)
            return _card(
                _words(tr("Request failed"), 20), _words(tr("Nothing was sent. Check your connection.")), buttons
            )
        case "unreachable":
            words = _words(tr("This page could not be loaded"), 18)
            body = down(icon("cloud-off-outline", 88, "faint"), words, _retry(), gap=16, align="centre")
            return over(_screen(top_bar(""), height), body)
        case "loading":
            lines = down(block(220, 14, "raised", 7), block(150, 14, "raised", 7), gap=12)
            rows = [across(block(64, 64, "raised", 12), lines, gap=16, width=320)] * 4
            waiting = text(tr("Loading…"), 14, "muted", name="os_loading")
            return _screen(down(top_bar(""), *rows, waiting, gap=20, align="centre"), height)
    return _advert(shown["kind"], world["adverts"][shown["advert"]], height)


def _advert(kind: str, advert: Record, height: float) -> Node:
    width = DIALOG_WIDTH - 48 if kind == "advert" else WIDTH
    poster = art("product", advert["icon"], width, 170 if kind == "advert" else height * 0.45, 0, advert["icon"])
    pitch = down(poster, _words(advert["name"], 22), _words(advert["text"]), gap=10, align="centre")
    mark = text(tr("Advertisement"), 12, "muted")
    if kind == "landing":
        close = with_id(button("os:skip", "Close"), "os_skip")
        body = down(
            across(space(16), mark, space, close, width=WIDTH),
            pitch,
            _words(tr("This offer has ended.")),
            gap=12,
            align="centre",
        )
        return _screen(body, height)
    offer = down(
        pitch,
        boxed(text(tr("Learn more"), 14, "on_primary"), "primary", pad=(32, 10), radius=20),
        gap=16,
        align="centre",
    )
    offer = touch(offer, "os:advert", role="button")
    skip = with_id(button("os:skip", "Skip" if kind == "splash" else "Not now"), "os_skip")
    if kind == "advert":
        return _card(mark, offer, skip)
    return _screen(down(across(space(16), mark, space, skip, width=WIDTH), gap(8), offer), height)


def _retry() -> Node:
    return with_id(button("os:retry", "Try again", filled=True), "os_retry")


def _words(words: str, size: float = 14) -> Node:
    return boxed(text(words, size, "ink" if size > 14 else "muted", width=264, lines=0, align="centre"))


def _card(*rows: Node) -> Node:
    card = boxed(down(*rows, gap=14, align="centre"), "card", pad=(0, 22), w=DIALOG_WIDTH, radius=28)
    return card._replace(solid=True)


def _screen(body: Node, height: float) -> Node:
    ink = (Box(0, 0, WIDTH, height, "surface"),)
    return Node(WIDTH, height, ink, (((WIDTH - body.w) / 2, 0, body),), solid=True)
