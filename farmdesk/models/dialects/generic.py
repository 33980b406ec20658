"""FarmDesk's own action JSON, for any model that follows instructions."""

import json

from farmdesk.actions import FIELDS, Action, parse_action
from farmdesk.models.dialects.base import Dialect, Reading, View
from farmdesk.models.dialects.scanning import last_objects
from farmdesk.models.dialects.values import Arguments, Grid, Unreadable, needed, text_of, wait

_PROMPT = """\
You operate an Android phone for its owner. At each step you get a screenshot and choose one action.

Reply with a sentence or two of reasoning, then the action as one JSON object.
Points run from 0 to 1000 on each axis, whatever the size of the screenshot: x from the left edge, y from the top.

{"type": "tap", "x": 500, "y": 120} touches a point; "double_tap" and "long_press" take the same fields.
{"type": "swipe", "x": 500, "y": 780, "x2": 500, "y2": 280} moves a finger; this one shows what lies further down. \
"drag" takes the same fields, and holds before it moves.
{"type": "type", "text": "hello"} types into the focused field. In the text, \\n is Enter and \\b is Backspace.
{"type": "open_app", "app": "Clock"} opens an app by its name.
{"type": "back"} presses a key, as do "home", "recent" and "enter".
{"type": "wait", "seconds": 2} lets the screen change.
{"type": "ask", "text": "Which one?"} puts a question to the owner.
{"type": "answer", "text": "42"} gives the answer that the task asks for. The task goes on.
{"type": "complete"} ends the task as done, and {"type": "abort"} ends it as impossible.

If an action pays, buys, or deletes an account, add "confirm" to it, with the reason as its value.
{user}
Task: {instruction}"""


class Generic(Dialect):
    prompt = _PROMPT

    def parse(self, text: str, view: View) -> Reading:
        words, objects = last_objects(text)
        objects = [_flat(each) for each in objects]
        thoughts = [words.removesuffix("[").strip(), *(text_of(each, "thought", default="") for each in objects)]
        thought = "\n".join(filter(None, thoughts))
        actions = [_action(each, self.grid(view)) for each in objects]
        confirm = next(filter(None, map(_confirm, objects)), "")
        said = "\n".join([thought, *(self.write(action, view) for action in actions)]).strip()
        return Reading(actions, thought, said, confirm)

    def call_text(self, name: str, arguments: Arguments) -> str:
        return json.dumps({"type": name, **arguments} if name in FIELDS else arguments, ensure_ascii=False)

    def write(self, action: Action, view: View, thought: str = "") -> str:
        return f"{thought}\n{json.dumps(action.to_json(), ensure_ascii=False)}".strip()


def _flat(data: Arguments) -> dict[str, object]:
    """Models also write `{"action": "tap", ...}` and `{"thought": ..., "action": {...}}`."""
    rest = dict(data)
    inner = rest.pop("action", {})
    return rest | inner if isinstance(inner, dict) else {"type": inner} | rest


def _confirm(data: Arguments) -> str:
    reason = data.get("confirm") or ""
    return reason if isinstance(reason, str) else "The model asks for approval"


def _action(data: Arguments, grid: Grid) -> Action:
    kind = text_of(data, "type")
    if kind not in FIELDS:
        raise Unreadable(f"there is no action {kind!r}; use one of {', '.join(FIELDS)}")
    fields = {name: value for name, value in data.items() if name not in ("thought", "confirm")}
    for x, y in (("x", "y"), ("x2", "y2")):
        if x in FIELDS[kind]:
            fields[x], fields[y] = grid.point([needed(data, x), needed(data, y)])
    if "text" in FIELDS[kind]:
        fields["text"] = text_of(data, "text")
    if kind == "wait":
        fields["seconds"] = wait(data.get("seconds"), 2).seconds
    return parse_action(fields)
