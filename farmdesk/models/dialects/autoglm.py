"""AutoGLM-Phone: `do(action="Tap", element=[x,y])` or `finish(message="...")`."""

import json
import re

from farmdesk.actions import Action
from farmdesk.models.dialects.base import Dialect, Message, Reading, View, user_says
from farmdesk.models.dialects.calls import Call, call_at
from farmdesk.models.dialects.scanning import last_actions
from farmdesk.models.dialects.values import PLEA, Arguments, Grid, Unreadable, finish, key, needed, text_of, wait

_PROMPT = """\
You operate an Android phone. From the task, your earlier steps and the current screenshot, choose one operation.

Reply in exactly this form:
<think>your reasons, in brief</think>
<answer>the operation</answer>

Points run from (0,0) at the top left to (999,999) at the bottom right. The operations are:
- do(action="Launch", app="xxx") opens an app, faster than through the home screen.
- do(action="Tap", element=[x,y])
- do(action="Tap", element=[x,y], message="xxx") is for a button that touches money, payment or privacy.
- do(action="Double Tap", element=[x,y])
- do(action="Long Press", element=[x,y])
- do(action="Swipe", start=[x1,y1], end=[x2,y2])
- do(action="Type", text="xxx") replaces whatever the focused field holds. Tap the field first.
- do(action="Type_Name", text="xxx") does the same for a person's name.
- do(action="Back")
- do(action="Home")
- do(action="Wait", duration="x seconds")
- do(action="Interact") asks the user to choose when several options fit.
- do(action="Take_over", message="xxx") hands the phone to the user for a login or a verification.
- finish(message="xxx") ends the task once all of it is done.
{user}
{instruction}"""

_CALL = re.compile(r"(?<![A-Za-z0-9_])(?:do\((?=\s*+\w++\s*+=)|finish\((?=\s*+(?:\w++\s*+=|\))))")
_TOUCHES = {"Tap": "tap", "Double Tap": "double_tap", "Long Press": "long_press"}


class AutoGlm(Dialect):
    prompt = _PROMPT
    patch = 28
    min_pixels = 112 * 112
    # Its makers serve it with 5,000,000, against which the processor counts an image as two frames.
    max_pixels = 2_500_000
    sees_elements = True

    def shown(self, opening: str, view: View) -> list[Message]:
        info = json.dumps({"current_app": view.app}, ensure_ascii=False)
        return user_says(view.image, f"{opening or '** Screen Info **'}\n\n{info}", view.notice)

    def parse(self, text: str, view: View) -> Reading:
        thought, calls = last_actions(text, _CALL, call_at)
        # A Type would clear a field that the model has not seen yet.
        if len(calls) > 1:
            raise Unreadable(f"it holds {len(calls)} operations; give one")
        name, arguments = call = calls[0]
        if name == "finish":
            return Reading(finish(text_of(arguments, "message", default="")), thought, _reply(thought, call))
        action = _action(arguments, self.grid(view), view, thought)
        is_flagged = action.type in _TOUCHES.values() and "message" in arguments
        confirm = text_of(arguments, "message", default="The model marks this as sensitive") if is_flagged else ""
        return Reading([action], thought, _reply(thought, call), confirm)

    def call_text(self, name: str, arguments: Arguments) -> str:
        return Call(name, arguments).text('"')

    def write(self, action: Action, view: View, thought: str = "") -> str | None:
        if action.type in ("answer", "complete"):
            return _reply(thought, Call("finish", {"message": action.text if action.type == "answer" else ""}))
        start, end = self.grid(view).start(action), self.grid(view).end(action)
        operations: dict[str, Arguments] = {
            **{kind: {"action": name, "element": start} for name, kind in _TOUCHES.items()},
            "swipe": {"action": "Swipe", "start": start, "end": end},
            "type": {"action": "Type", "text": action.text.lstrip("\b")},
            "open_app": {"action": "Launch", "app": action.app},
            "wait": {"action": "Wait", "duration": f"{round(action.seconds, 2):g} seconds"},
            "back": {"action": "Back"},
            "home": {"action": "Home"},
            "noop": {"action": "Note", "message": "True"},
            "ask": {"action": "Take_over", "message": action.text},
        }
        return _reply(thought, Call("do", operations[action.type])) if action.type in operations else None


def _action(arguments: Arguments, grid: Grid, view: View, thought: str) -> Action:
    match name := text_of(arguments, "action"):
        case _ if name in _TOUCHES:
            return Action(_TOUCHES[name], *grid.point(needed(arguments, "element")))
        case "Swipe":
            return Action("swipe", *grid.point(needed(arguments, "start")), *grid.point(needed(arguments, "end")))
        case "Type" | "Type_Name":
            return Action("type", text="\b" * view.field_length + text_of(arguments, "text"))
        case "Launch":
            return Action("open_app", app=text_of(arguments, "app"))
        case "Back" | "Home":
            return key(name)
        case "Wait":
            return wait(arguments.get("duration"), 1)
        case "Take_over" | "Interact":
            return Action("ask", text=text_of(arguments, "message", default=thought or PLEA))
        case "Note" | "Call_API":
            return Action("noop")
    raise Unreadable(f"there is no operation {name!r}")


def _reply(thought: str, call: Call) -> str:
    return "<think>{}</think><answer>{}</answer>".format(thought, call.text('"'))
