"""The keys, the history and the saved results."""

from farmdesk.sim.apps.calculator.arithmetic import (
    DIVIDE,
    MINUS,
    OPERATORS,
    TIMES,
    NoResult,
    number_in,
    value_of,
    written,
)
from farmdesk.sim.formats import when
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, down, grid, space, text, touch
from farmdesk.sim.material.choices import tabs
from farmdesk.sim.material.controls import button, field, icon_button
from farmdesk.sim.material.pages import DIALOG_WIDTH, confirmation, dialog, page, sheet, top_bar
from farmdesk.sim.material.rows import nothing_here, radio_row, row
from farmdesk.sim.navigation import Context, Record
from farmdesk.sim.typeset import width_of

MODES = {"keys": "Calculate", "convert": "Convert", "tip": "Tip"}
_KEYS = ("AC", *f"(){DIVIDE}789{TIMES}456{MINUS}123+%0.=")
_EVENTS = {"AC": "clear", "=": "equals"}
_SPOKEN = {"AC": "Clear", "=": "Equals", "+": "Plus", MINUS: "Minus", TIMES: "Multiply", DIVIDE: "Divide"}


def modes(current: str) -> Node:
    return tabs("mode", MODES, current)


def outcome(context: Context) -> tuple[str, str]:
    """The result of what has been entered, or else why there is none."""
    try:
        return written(value_of(context.form["expression"]), context.data["decimals"]), ""
    except NoResult as error:
        return "", tr(str(error))


def pasteable(context: Context) -> str:
    copied: str = context.state["os"]["clipboard"].strip().lstrip("$¥").replace(",", "")
    return "" if number_in(copied) is None else copied.replace("-", MINUS)


def keys(context: Context) -> Node:
    expression, solved = context.form["expression"], context.form["solved"]
    pad = _pad(min(72, round(context.height * 0.1)))
    figure = expression or "0"
    size = next((size for size in (56, 40, 28) if width_of(figure, size) < 320), 18)
    main = text(figure, size, width=328, lines=3, align="right", name="result" if solved else "expression")
    if solved:
        lines = down(text(f"{solved}=", 18, "muted", width=328, align="right", name="expression"), main)
    else:
        preview = outcome(context)[0] if number_in(expression) is None else ""
        lines = down(main, text(preview, 22, "muted", width=328, align="right", name="result"))
    tools = across(
        icon_button("history", "history", "History"),
        icon_button("saved", "bookmark-outline", "Saved results"),
        icon_button("decimals", "decimal", "Decimal places"),
        icon_button("copy", "content-copy", "Copy"),
        icon_button("paste", "content-paste", "Paste") if pasteable(context) else None,
        space,
        icon_button("erase", "backspace-outline", "Erase", colour="primary"),
        width=340,
    )
    top, foot = modes("keys"), down(tools, pad, align="centre", width=WIDTH)
    return page(context, top, [space(0, max(0, context.height - top.h - foot.h - lines.h - 9)), lines], bottom=foot)


@cached(16)
def _pad(height: int) -> Node:
    nodes = []
    for key in _KEYS:
        is_operator = key in (*OPERATORS, "=")
        fill = "accent" if is_operator else "raised" if key in ("AC", "(", ")") else "card"
        body = boxed(text(key, 28, "#ffffff" if is_operator else "ink"), fill, w=76, h=height, radius=22)
        nodes.append(touch(body, _EVENTS.get(key, "key"), key, role="button", detail=tr(_SPOKEN.get(key, ""))))
    return down(*grid(nodes, 4))


def history(context: Context) -> Node:
    entries = [_entry(each, when(each["time"], context.now)) for each in reversed(context.data["history"])]
    bar = top_bar(tr("History"), *[button("clear", "Clear")] * bool(entries))
    return page(context, bar, entries or [nothing_here("history", "No calculations yet")])


@cached()
def _entry(entry: Record, moment: str) -> Node:
    words = down(
        text(entry["expression"], 15, "muted", width=236, lines=3, align="right"),
        text(entry["result"], 24, width=236, align="right"),
    )
    line = across(text(moment, 12, "muted"), space, words, width=320, align="top")
    detail = f"= {entry['result']}, {moment}"
    return touch(boxed(line, pad=(20, 10)), "entry", entry["id"], title=entry["expression"], detail=detail)


def entry(context: Context) -> Node:
    rows = [
        row("use", tr("Use in a calculation"), icon="calculator-variant-outline"),
        row("copy", tr("Copy"), icon="content-copy"),
        row("share", tr("Share"), icon="share-variant-outline"),
        row("name", tr("Save with a name"), icon="bookmark-plus-outline") if "expression" in context.record else None,
        row("delete", tr("Delete"), icon="trash-can-outline"),
    ]
    return sheet(context, context.record["result"], rows)


def saved(context: Context) -> Node:
    rows = [
        row("kept", each["name"], each["result"], value=each["id"], icon="bookmark") for each in context.data["saved"]
    ]
    empty = nothing_here("bookmark-outline", "Save results from History")
    return page(context, top_bar(tr("Saved results")), rows or [empty])


def name(context: Context) -> Node:
    return dialog(context, tr("Save with a name"), [field(context, "name", "Name", 264, fill="card")], "Save")


def decimals(context: Context) -> Node:
    rows = [radio_row("option", str(n), n == context.data["decimals"], DIALOG_WIDTH) for n in (0, 2, 4, 6, 8)]
    return dialog(context, tr("Decimal places"), rows)


def confirm_clear(context: Context) -> Node:
    return confirmation(context, "Clear history?", tr("Saved results will be kept."), "Clear")
