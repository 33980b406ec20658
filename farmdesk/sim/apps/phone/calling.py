"""The keypad, the screen before a call, and the call itself."""

from farmdesk.sim.apps.phone.numbers import caller_name, digits_of, written
from farmdesk.sim.apps.phone.parts import GREEN, RED, WHITE, dial_pad, disc, face, tab_page, title_of
from farmdesk.sim.apps.phone.seed import IDLE_LINE
from farmdesk.sim.formats import duration
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, down, icon, space, text, touch
from farmdesk.sim.material.controls import button, gap, icon_button, label
from farmdesk.sim.material.pages import page, top_bar, up_button
from farmdesk.sim.navigation import Context

NIGHT, _KEY, _SOFT = "#16261d", "#31463a", "#b9cdc0"
LONGEST_NUMBER = 16
_SWITCHES = (("muted", "microphone-off", "Mute"), ("speaker", "volume-high", "Speaker"), ("held", "pause", "Hold"))


def place(context: Context, number: str) -> None:
    """A call under way is ended first."""
    hang_up(context)
    number = written(number)
    context.subject = context.add("calls", number=number, name=caller_name(context, number), time=context.now)
    context.set("line", IDLE_LINE | {"call": context.subject})


def hang_up(context: Context) -> None:
    if call := context.get("calls", context.data["line"]["call"]):
        context.set(f"calls.{call['id']}.seconds", max(1, context.now - call["time"]))
    context.set("line", IDLE_LINE)


def pasteable(context: Context) -> str:
    copied = context.state["os"]["clipboard"]
    return digits_of(copied) if len(copied) <= LONGEST_NUMBER and len(digits_of(copied)) >= 3 else ""


def keypad(context: Context) -> Node:
    number, size = written(context.form["digits"]), 68 if context.height > 640 else 48
    if name := caller_name(context, number):
        hint = text(name, 15, "primary", name="match")
    elif number:
        hint = button("save", "Add contact")
    else:
        hint = button("paste", "Paste") if pasteable(context) else space()
    erase = icon_button("erase", "backspace-outline", "Erase") if number else space(48)
    rows = [
        boxed(text(number, 32, name="number"), h=48),
        boxed(hint, h=48),
        dial_pad(size),
        across(space(48), disc("dial", "phone", "Call", GREEN, size), erase, gap=36),
    ]
    spare = context.height - 112 - sum(each.h for each in rows)
    return tab_page(context, "", [gap(max(0, spare * 0.8)), *rows])


def before_call(context: Context) -> Node:
    number = written(context.subject)
    title = title_of(context, number)
    rows = [
        gap(context.height * 0.08),
        face(title, 120),
        gap(16),
        label("title", title, 28, "ink", centred=True),
        label("number", number, 16, centred=True) if title != number else None,
    ]
    foot = boxed(disc("dial", "phone", "Call", GREEN, 76), w=WIDTH, h=150)
    return page(context, top_bar(tr("Make a call")), rows, bottom=foot)


def in_call(context: Context) -> Node:
    call, line, has_pad = context.record, context.data["line"], bool(context.form["pad"])
    title = title_of(context, call["number"])
    status = tr("On hold") if line["held"] else duration(max(0, context.now - call["time"]))
    rows = [label("title", title, 28, WHITE, centred=True), text(status, 15, _SOFT, name="status")]
    if has_pad:
        rows += [boxed(text(call["tones"][-16:], 22, WHITE, name="tones"), h=40)]
        rows += [dial_pad(64 if context.height > 700 else 42, _KEY, WHITE, _SOFT)]
    else:
        rows += [gap(context.height * 0.08), face(title, 128)]
    switches = [_switch(name, mark, words, line[name]) for name, mark, words in _SWITCHES]
    switches.insert(1, _switch("pad", "dialpad", "Keypad", has_pad))
    foot = down(across(*switches), disc("end", "phone-hangup", "End call", RED, 64), gap(4), gap=10, align="centre")
    return page(context, across(space(4), up_button(WHITE)), rows, bottom=boxed(foot, w=WIDTH), fill=NIGHT)


@cached(64)
def _switch(name: str, mark: str, title: str, on: bool) -> Node:
    sign = icon(mark, 52, NIGHT if on else WHITE, on=WHITE if on else _KEY)
    body = boxed(down(sign, text(tr(title), 12, _SOFT), gap=4, align="centre"), w=82)
    return touch(body, name, role="switch", checked=on)
