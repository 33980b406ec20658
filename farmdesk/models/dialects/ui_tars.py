"""UI-TARS: `Thought:`, then `Action:` and a call."""

import re

from farmdesk.actions import SCALE, Action
from farmdesk.models.dialects.base import Dialect, Message, Reading, View, user_says
from farmdesk.models.dialects.calls import Call, call_at
from farmdesk.models.dialects.scanning import last_actions
from farmdesk.models.dialects.values import PLEA, Arguments, Grid, Unreadable, finish, key, needed, text_of, wait

_PROMPT = """\
You operate an Android phone. From the task, your earlier actions and the screenshots, choose the next action.

## Output Format
```
Thought: ...
Action: ...
```

## Action Space
%s
type(content='') # End `content` with \\n to submit it. Inside it, write \\' for a quote.
open_app(app_name='')
press_home()
press_back()
wait() # Pauses for 5 seconds.
call_user() # When you cannot go on without the user's help.
finished(content='') # Ends the task. `content` is the answer, if the task asks for one.

## Note
- Write the `Thought` in the language of the instruction.
- In it, plan briefly, then name the next action and its target in one sentence.

## User Instruction
{instruction}"""
_BOX_ACTIONS = """\
click(start_box='<|box_start|>(x1,y1)<|box_end|>')
long_press(start_box='<|box_start|>(x1,y1)<|box_end|>', time='')
scroll(start_box='<|box_start|>(x1,y1)<|box_end|>', end_box='<|box_start|>(x3,y3)<|box_end|>')"""
_POINT_ACTIONS = """\
click(point='<point>x1 y1</point>')
long_press(point='<point>x1 y1</point>')
scroll(point='<point>x1 y1</point>', direction='down or up or right or left') # Reveals what lies in that direction.
drag(start_point='<point>x1 y1</point>', end_point='<point>x2 y2</point>')"""

_CALL = re.compile(r"(?:(?<=Action:)|^)[ \t*`]*+[a-z_]++\(", re.MULTILINE)
_LABEL = re.compile(r"^\*{0,2}(?:Thought|Reflection|Action_Summary):\*{0,2} ?|\*{0,2}Action:\*{0,2}\Z", re.MULTILINE)
_BARE_BOX = re.compile(r"\([0-9., ]++\)")
_START, _END = ("start_box", "point", "start_point"), ("end_box", "end_point")
_TOUCHES = {"click": "tap", "left_double": "double_tap", "long_press": "long_press", "right_single": "long_press"}
# The direction is that of what comes into view, so the finger goes the other way.
_FINGER = {"down": (0, -1), "up": (0, 1), "right": (-1, 0), "left": (1, 0)}
_SCROLL_LENGTH, _SHORTEST_SCROLL = 400, 150


class UiTars(Dialect):
    prompt = _PROMPT % _BOX_ACTIONS
    patch = 28
    min_pixels = 100 * 28 * 28
    max_pixels = 2700 * 28 * 28
    history_images = 4

    def shown(self, opening: str, view: View) -> list[Message]:
        return [*user_says(opening), *user_says(view.notice, view.image)]

    def parse(self, text: str, view: View) -> Reading:
        words, calls = last_actions(text, _CALL, call_at)
        thought = _LABEL.sub("", words).strip()
        actions = [action for call in calls for action in _actions(call, self.grid(view), thought)]
        return Reading(actions, thought, _reply(thought, *map(_with_box_tokens, calls)))

    def call_text(self, name: str, arguments: Arguments) -> str:
        return Call(name, arguments).text("'")

    def write(self, action: Action, view: View, thought: str = "") -> str | None:
        grid = self.grid(view)
        touch, line = self._points(grid.start(action)), self._points(grid.start(action), grid.end(action))
        call = {
            "tap": Call("click", touch),
            "double_tap": Call("left_double", touch),
            "long_press": Call("long_press", touch),
            "swipe": Call("scroll", line),
            "drag": Call("drag", line),
            "type": Call("type", {"content": action.text}),
            "open_app": Call("open_app", {"app_name": action.app}),
            "wait": Call("wait", {}),
            "back": Call("press_back", {}),
            "home": Call("press_home", {}),
            "enter": Call("hotkey", {"key": "enter"}),
            "ask": Call("call_user", {}),
            "answer": Call("finished", {"content": action.text}),
            "complete": Call("finished", {"content": ""}),
        }.get(action.type)
        return _reply(action.text if action.type == "ask" else thought, call) if call else None

    def _points(self, *points: list[int]) -> Arguments:
        boxes = (f"<|box_start|>({x},{y})<|box_end|>" for x, y in points)
        return dict(zip(("start_box", "end_box"), boxes, strict=False))


class UiTars15(UiTars):
    prompt = _PROMPT % _POINT_ACTIONS
    in_pixels = True
    max_pixels = 16384 * 28 * 28

    def _points(self, *points: list[int]) -> Arguments:
        names = ("point",) if len(points) == 1 else ("start_point", "end_point")
        return {name: f"<point>{x} {y}</point>" for name, (x, y) in zip(names, points, strict=True)}


def _actions(call: Call, grid: Grid, thought: str) -> list[Action]:
    name, arguments = call
    match name:
        case _ if name in _TOUCHES:
            return [Action(_TOUCHES[name], *grid.point(needed(arguments, *_START)))]
        case "scroll" if not any(end in arguments for end in _END):
            start = next((arguments[each] for each in _START if arguments.get(each)), None)
            x, y = grid.point(start) if start else (500, 500)
            return [_scroll(x, y, text_of(arguments, "direction"))]
        case "scroll" | "swipe" | "drag":
            ends = (*grid.point(needed(arguments, *_START)), *grid.point(needed(arguments, *_END)))
            return [Action("drag" if name == "drag" else "swipe", *ends)]
        case "type":
            return [Action("type", text=text_of(arguments, "content"))]
        case "open_app":
            return [Action("open_app", app=text_of(arguments, "app_name"))]
        case "press_back" | "press_home" | "press_enter":
            return [key(name.removeprefix("press_"))]
        case "hotkey" | "press":
            return [key(text_of(arguments, "key", "hotkey"))]
        case "wait":
            return [wait(arguments.get("time"), 5)]
        case "call_user":
            return [Action("ask", text=text_of(arguments, "content", default=thought or PLEA))]
        case "finished":
            return finish(text_of(arguments, "content", default=""))
    raise Unreadable(f"there is no action {name}; use one from the action space")


def _scroll(x: float, y: float, direction: str) -> Action:
    if not (finger := _FINGER.get(direction.strip().lower())):
        raise Unreadable(f"the direction is one of {', '.join(_FINGER)}, not {direction!r}")

    def stroke(start: float, sign: int) -> tuple[float, float]:
        end = min(max(start + sign * _SCROLL_LENGTH, 0), SCALE)
        # From near an edge, a stroke would be short enough to count as a tap.
        return (start if abs(end - start) >= _SHORTEST_SCROLL else end - sign * _SHORTEST_SCROLL), end

    (x, x2), (y, y2) = stroke(x, finger[0]), stroke(y, finger[1])
    return Action("swipe", x, y, x2, y2)


def _with_box_tokens(call: Call) -> Call:
    """Servers drop them from a reply, as special tokens, and the model expects them in its history."""
    boxes = {
        name: f"<|box_start|>{value}<|box_end|>"
        for name, value in call.arguments.items()
        if name.endswith("_box") and _BARE_BOX.fullmatch(value)
    }
    return Call(call.name, {**call.arguments, **boxes})


def _reply(thought: str, *calls: Call) -> str:
    action = "Action: " + "\n\n".join(call.text("'") for call in calls)
    return f"Thought: {thought}\n{action}" if thought else action
