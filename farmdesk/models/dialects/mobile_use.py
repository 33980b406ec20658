"""Qwen-VL and GUI-Owl: a call of the `mobile_use` tool in `<tool_call>` tags."""

import json
import re
from collections.abc import Sequence

from farmdesk.actions import Action
from farmdesk.models.dialects.base import Dialect, Message, Reading, Turn, View
from farmdesk.models.dialects.scanning import json_object, last_objects
from farmdesk.models.dialects.values import PLEA, Arguments, Grid, Unreadable, finish, key, needed, text_of, wait

_TOOL = "mobile_use"
_MEANINGS = {
    "key": "Send the key event named in `text`: back, home, enter, del, or clear to empty the field.",
    "click": "Tap at `coordinate`.",
    "long_press": "Hold a finger on `coordinate` for `time` seconds.",
    "swipe": "Move a finger from `coordinate` to `coordinate2`.",
    "type": "Enter `text` in the focused field.",
    "system_button": "Press `button`.",
    "open": "Start the app named in `text`.",
    "wait": "Let `time` seconds pass.",
    "answer": "Give `text` as the answer to the task.",
    "interact": "Ask the user, in `text`, to deal with what blocks the way.",
    "terminate": "End the task, with its `status`.",
}
_PARAMETERS = {
    "coordinate": {"description": "[x, y], from the left and top edges.", "type": "array"},
    "coordinate2": {"description": "[x, y] at which a swipe ends.", "type": "array"},
    "text": {"description": "For the actions that name it.", "type": "string"},
    "time": {"description": "In seconds.", "type": "number"},
    "button": {
        "description": "Menu shows the recent apps.",
        "enum": ["Back", "Home", "Menu", "Enter"],
        "type": "string",
    },
    "status": {"description": "How the task went.", "type": "string", "enum": ["success", "failure"]},
}
_QUERY = "{user}\nThe user query: {instruction}\nTask progress (what you have done on this device so far): {history}"
_LABEL = re.compile(r"^(?:Thought|Action): ?", re.MULTILINE)
_BLIND_CLEAR = 100


def _tools(resolution: str, *, without: Sequence[str] = (), **meanings: str) -> str:
    actions = {name: meaning for name, meaning in (_MEANINGS | meanings).items() if name not in without}
    listed = "\n".join(f"* `{name}`: {meaning}" for name, meaning in actions.items())
    action = {"description": f"One of these:\n{listed}", "enum": list(actions), "type": "string"}
    function = {
        "name": _TOOL,
        "description": f"Works a phone through its touchscreen.\n* The screen's resolution is {resolution}.\n"
        "* Aim at the centre of an element.\n* If an app has not responded yet, wait and look again.",
        "parameters": {"properties": {"action": action, **_PARAMETERS}, "required": ["action"], "type": "object"},
    }
    return f"""\
# Tools

You carry out the user query by calling the function whose signature is in the <tools></tools> tags:
<tools>
{json.dumps({"type": "function", "function": function})}
</tools>

Write a call as a JSON object in <tool_call></tool_call> tags:
<tool_call>
{{"name": <function-name>, "arguments": <args-json-object>}}
</tool_call>
"""


def _format(*lines: str) -> str:
    parts = "\n".join(f"{number}) {line}" for number, line in enumerate([*lines, "One <tool_call> block."], 1))
    return f"\n# Response format\n\nEach reply has these parts, in this order, and no others:\n{parts}\n"


class _MobileUse(Dialect):
    history_separator = "; "
    answer_ends = False

    def messages(self, prompt: str, instruction: str, turns: Sequence[Turn], view: View) -> list[Message]:
        """A step is an exchange while its screenshot is sent, and then a line of the history."""
        listed = [turn for turn in turns if not turn.view.image]
        if listed and "{history}" not in prompt:
            prompt += "\nPrevious actions:\n{history}"
        system, opening = self.opening(prompt, instruction, listed, view)
        return [*system, *self.exchanges(opening, turns[len(listed) :], view)]

    def parse(self, text: str, view: View) -> Reading:
        words, objects = last_objects(text)
        calls = [_arguments(each) for each in objects]
        actions = [action for call in calls for action in self._actions(call, self.grid(view), view)]
        remembered = "\n".join([words, *(self.call_text(_TOOL, call) for call in calls)]).strip()
        return Reading(actions, _LABEL.sub("", words), remembered, summary=self._summary(words, calls))

    def call_text(self, name: str, arguments: Arguments) -> str:
        return f"<tool_call>\n{_call_json(name, arguments)}\n</tool_call>"

    def write(self, action: Action, view: View, thought: str = "") -> str | None:
        start, end = self.grid(view).start(action), self.grid(view).end(action)
        calls: dict[str, Arguments] = {
            "tap": {"action": "click", "coordinate": start},
            "long_press": {"action": "long_press", "coordinate": start, "time": 1},
            "swipe": {"action": "swipe", "coordinate": start, "coordinate2": end},
            "type": {"action": "type", "text": action.text},
            "open_app": {"action": "open", "text": action.app},
            "wait": {"action": "wait", "time": action.seconds},
            **{kind: {"action": "system_button", "button": kind.title()} for kind in ("back", "home", "enter")},
            "recent": {"action": "system_button", "button": "Menu"},
            "answer": {"action": "answer", "text": action.text},
            "ask": {"action": "interact", "text": action.text},
            "complete": {"action": "terminate", "status": "success"},
            "abort": {"action": "terminate", "status": "failure"},
        }
        if action.type not in calls:
            return None
        return f"{self._words(thought, action)}\n{self.call_text(_TOOL, calls[action.type])}".strip()

    def _words(self, thought: str, action: Action) -> str:
        return f"Action: {thought or action.type.replace('_', ' ')}"

    def _summary(self, words: str, calls: Sequence[Arguments]) -> str:
        _, label, line = words.rpartition("Action:")
        return " ".join(line.replace('"', "").split()) if label else ""

    def _actions(self, call: Arguments, grid: Grid, view: View) -> list[Action]:
        match name := text_of(call, "action"):
            case "click" | "long_press":
                return [Action("tap" if name == "click" else name, *grid.point(needed(call, "coordinate")))]
            case "swipe" | "scroll":
                start, end = needed(call, "coordinate", "coordinate1"), needed(call, "coordinate2")
                return [Action("swipe", *grid.point(start), *grid.point(end))]
            case "type":
                return [Action("type", text=text_of(call, "text"))]
            case "key" if text_of(call, "text").lower().removeprefix("keycode_") == "clear":
                return [Action("type", text="\b" * (view.field_length or _BLIND_CLEAR))]
            case "key":
                return [key(text_of(call, "text"))]
            case "system_button":
                return [key(text_of(call, "button"))]
            case "open" | "open_app":
                return [Action("open_app", app=text_of(call, "text"))]
            case "wait":
                return [wait(call.get("time"), 2)]
            case "answer":
                answer = text_of(call, "text")
                return finish(answer) if self.answer_ends else [Action("answer", text=answer)]
            case "interact" | "call_user" | "calluser":
                return [Action("ask", text=text_of(call, "text", default=PLEA))]
            case "terminate":
                if (status := text_of(call, "status", default="success").lower()) not in ("success", "failure"):
                    raise Unreadable(f"the status is success or failure, not {status!r}")
                return [Action("complete" if status == "success" else "abort")]
        raise Unreadable(f"{_TOOL} has no action {name!r}")


class Qwen25(_MobileUse):
    prompt = "You are a helpful assistant.\n\n" + _tools("{width}x{height}", without=("answer", "interact")) + _QUERY
    in_pixels = True
    patch = 28
    min_pixels = 4 * 28 * 28
    max_pixels = 16384 * 28 * 28

    def _words(self, thought: str, action: Action) -> str:
        return thought

    def _summary(self, words: str, calls: Sequence[Arguments]) -> str:
        return " ".join(_call_json(_TOOL, call) for call in calls)


class Qwen3(_MobileUse):
    prompt = (
        _tools("999x999", without=("key", "open", "interact"))
        + _format("Thought: why, in one sentence.", "Action: what you do, in one short sentence.")
        + _QUERY
    )
    patch = 32
    min_pixels = 64 * 32 * 32
    max_pixels = 16384 * 32 * 32

    def _words(self, thought: str, action: Action) -> str:
        return (f"Thought: {thought}\n" if thought else "") + super()._words("", action)


class GuiOwl15(_MobileUse):
    prompt = (
        _tools("1000x1000", answer="End the task, with `text` as its answer.")
        + _format("Action: what you do, in one short sentence.")
        + "{user}\nChoose the next move from the screenshot, the instruction and the previous actions.\n\n"
        + "Instruction: {instruction}\n\nPrevious actions:\n{history}"
    )
    patch, min_pixels = Qwen3.patch, Qwen3.min_pixels
    max_pixels = 10_035_200
    history_images = 4
    history_separator = "\n"
    answer_ends = True

    def history(self, turns: Sequence[Turn]) -> str:
        return super().history(turns) or "None"


def _arguments(call: Arguments) -> Arguments:
    if call.get("name", _TOOL) != _TOOL:
        raise Unreadable(f"there is no tool {call['name']!r}; call {_TOOL}")
    return json_object(call.get("arguments", call))


def _call_json(name: str, arguments: Arguments) -> str:
    return json.dumps({"name": name, "arguments": arguments}, ensure_ascii=False)
