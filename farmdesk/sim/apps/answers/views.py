"""The screens of Answer Sheet."""

from farmdesk.sim.layout import Node, with_id
from farmdesk.sim.look import tr
from farmdesk.sim.material.boxes import boxed, down, icon, text
from farmdesk.sim.material.controls import button, field, gap
from farmdesk.sim.material.pages import page, top_bar
from farmdesk.sim.material.rows import fact, nothing_here, radio_row
from farmdesk.sim.navigation import Context, Record

_HINTS = {
    "text": "Text, exactly as shown",
    "number": "A number, such as 12.5",
    "date": "A date, such as 2026-03-05",
    "time": "A time, such as 14:30",
    "duration": "A length, such as 1 h 5 min",
}


def key(question: str, line: int) -> str:
    """Of the form, and the id of its field."""
    return f"{question}_{line + 1}"


def keys_of(context: Context, question: str) -> list[str]:
    return [name for name in context.form if name.startswith(f"{question}_")]


def sheet(context: Context) -> Node:
    bar, questions = top_bar(tr("Answer Sheet"), up=False), context.data["questions"]
    if not questions:
        return page(context, bar, [nothing_here("clipboard-text-off-outline", "There is nothing to answer")])
    submit = button("submit", "Submit", filled=True, enabled=context.can("submit"), width=328)
    return page(context, bar, [_card(context, each) for each in questions], bottom=boxed(submit, pad=(16, 4)))


def _card(context: Context, question: Record) -> Node:
    name, rows = question["id"], [text(question["label"], 16, width=296, lines=0, medium=True, name="question")]
    if question["options"]:
        chosen = context.form.get(key(name, 0))
        rows += [
            with_id(radio_row("option", each, each == chosen, 296, f"{name}={each}"), name)
            for each in question["options"]
        ]
    else:
        rows += [field(context, each, _HINTS[question["kind"]], 296, fill="card") for each in keys_of(context, name)]
    if question["repeats"]:
        rows.append(with_id(button("add_line", "Add another", value=name), f"more_{name}"))
    return boxed(down(*rows, gap=4), "card", pad=(16, 14), margin=(0, 5), radius=18)


def submitted(context: Context) -> Node:
    rows = [gap(12), icon("check-circle", 72, "good"), text(tr("Answers submitted"), 22), gap(20)]
    rows += [fact(each["label"], ", ".join(each["given"])) for each in context.data["questions"]]
    return page(context, top_bar(""), [*rows, gap(20), button("change", "Change answers", outlined=True)])
