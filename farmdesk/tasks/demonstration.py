"""From what an operator did on a phone to moves that find their elements again."""

from collections.abc import Sequence
from dataclasses import replace

from farmdesk.actions import Action
from farmdesk.records import Step
from farmdesk.screen import Element, Screen
from farmdesk.sim.apps import app_named
from farmdesk.tasks.parts import Check, Move, Selector
from farmdesk.tasks.playback import WAYS_PAST, matching

_KEYS = ("back", "home", "recent", "enter")
_SWITCHES = ("switch", "checkbox")
# Tried in this order. A field's text is whatever was typed into it, and a row's detail changes more than its text.
_FIELDS = (("text",), ("detail",), ("id",), ("text", "role"), ("text", "id"), ("detail", "id"), ("text", "detail"))


def selector_for(index: int, elements: Sequence[Element]) -> Selector:
    """The plainest one that finds this element, whatever its place."""
    element = elements[index]
    known = {key: value for key in ("text", "detail", "id") if (value := getattr(element, key)) and "{{" not in value}
    if element.role == "field" and len(known) > 1:
        known.pop("text", None)
    known["role"] = element.role
    candidates = [Selector(**{key: known[key] for key in keys}) for keys in _FIELDS if set(keys) <= known.keys()]
    for selector in candidates:
        found = matching(selector, {}, elements)
        if [each for each in found if elements[each].clickable == element.clickable] == [index] == found[:1]:
            return selector
    selector = next(iter(candidates), Selector(role=element.role))
    place = matching(selector, {}, elements).index(index) + 1
    return selector.model_copy(update={"nth": place if place > 1 else None})


def check_for(index: int, elements: Sequence[Element]) -> Check:
    """That the screen shows this element as it is now."""
    element = elements[index]
    seen = {"checked": element.checked} | ({"text": element.text} if element.role == "field" else {})
    return Check(element=selector_for(index, elements).model_copy(update=seen | {"nth": None}))


def touched(step: Step) -> int | None:
    """The place of the element that took a touch, unless the point itself matters, as on a slider."""
    action, elements = step.action, step.screen.elements
    if action.type not in ("tap", "long_press"):
        return None
    under = [index for index, each in enumerate(elements) if _holds(each, action)]
    # The last is on top.
    index = next((index for index in reversed(under) if elements[index].clickable), None)
    if index is None:
        index = next((index for index in reversed(under) if elements[index].text), None)
    return None if index is None or elements[index].role == "slider" else index


def opened_app(step: Step, after: Screen) -> bool:
    is_launcher = "launcher" in step.screen.package and "launcher" not in after.package
    return step.action.type == "tap" and is_launcher and touched(step) is not None and bool(after.package)


def moves_from(steps: Sequence[Step], last: Screen, *, sets_switches: bool) -> list[Move]:
    """With `sets_switches`, a switch is put in a position rather than flipped, so the moves can be played twice."""
    moves: list[Move] = []
    scrolls: list[Move] = []
    for step, after in zip(steps, [*(step.screen for step in steps[1:]), last], strict=False):
        action, index = step.action, touched(step)
        if action.ends_episode or step.note or _goes_without_saying(step, after):
            continue
        if _is_scroll(step):
            scrolls.append(Move(action=action.to_json()))
            continue
        # A selector scrolls by itself, as far as it needs to.
        moves += scrolls if index is None else []
        scrolls = []
        if opened_app(step, after):
            moves.append(Move(open_app=after.package))
        elif index is not None:
            element = step.screen.elements[index]
            turns = sets_switches and action.type == "tap" and element.role in _SWITCHES and element.checked is not None
            turn = {"turn": "off" if element.checked else "on"} if turns else {}
            moves.append(Move.model_validate({action.type: selector_for(index, step.screen.elements), **turn}))
        elif action.type == "type":
            earlier = moves.pop().type if moves and moves[-1].type is not None else ""
            moves.append(Move(type=_after_backspaces(f"{earlier}{action.text}")))
        elif action.type in _KEYS:
            moves.append(Move.model_validate({"press": action.type}))
        else:
            moves.append(Move(open_app=action.app) if action.app else Move(action=_rounded(action).to_json()))
    return [move for move in moves + scrolls if move.type != ""]


def _goes_without_saying(step: Step, after: Screen) -> bool:
    """Whoever plays a solution gets past a simulator's mess, and fills in its answer sheet from the checks."""
    index = touched(step)
    is_way_past = index is not None and step.screen.elements[index].id in WAYS_PAST
    return is_way_past or after.package == app_named("answers").package


def _holds(element: Element, action: Action) -> bool:
    left, top, right, bottom = element.bounds
    return left <= action.x <= right and top <= action.y <= bottom


def _is_scroll(step: Step) -> bool:
    action = step.action
    is_upright = action.type == "swipe" and abs(action.y2 - action.y) > abs(action.x2 - action.x)
    area = next((element for element in step.screen.elements if element.role == "list"), None)
    return is_upright and area is not None and _holds(area, action)


def _after_backspaces(text: str) -> str:
    """Those that rub out what was in the field before stay."""
    kept: list[str] = []
    for character in text:
        if character == "\b" and kept and kept[-1] not in "\b\n":
            kept.pop()
        else:
            kept.append(character)
    return "".join(kept)


def _rounded(action: Action) -> Action:
    return replace(action, x=round(action.x), y=round(action.y), x2=round(action.x2), y2=round(action.y2))
