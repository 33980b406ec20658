"""Playing a shortcut as ordinary decisions, so that each of its steps passes the guard."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from farmdesk.actions import SCALE, Action, parse_action
from farmdesk.agents.memory.entries import Entry, Landmarks, ShortcutStep, Use, label
from farmdesk.episodes.agent import Decision
from farmdesk.errors import BadInput
from farmdesk.screen import Screen
from farmdesk.tasks.aiming import touch_point
from farmdesk.tasks.parts import Move, Selector
from farmdesk.tasks.placeholders import as_text, fill_text, fill_value, names_in
from farmdesk.tasks.playback import ElementMissing, Playback, matching

Confirm = Callable[[str, Screen], Awaitable[bool]]
"""Asks a model whether a precondition in words holds on a screen. Anything but a clear yes is False."""

_MOST_SCROLLS = 20
_NO_FIELD = "no field is ready for typing"


class _Broken(Exception):
    def __init__(self, why: str, *, misused: bool = False) -> None:
        super().__init__(why)
        self.misused = misused


def lacking(landmarks: Landmarks, values: Mapping[str, Any], screen: Screen) -> str:
    """What keeps a screen from being the one meant. Text that was read by OCR names no app, so that cannot count."""
    if landmarks.app and screen.package != landmarks.app and (screen.package or not landmarks.shows):
        return f"{landmarks.app} is not in front"
    missing = (each for each in landmarks.shows if not matching(each, values, screen.elements))
    return next((f"the screen does not show {label(each)}" for each in missing), "")


class ShortcutPlay:
    """One call of a shortcut. `start` it, then give `next` each screen, that one first, until it returns None."""

    def __init__(self, entry: Entry, arguments: Mapping[str, Any]) -> None:
        assert entry.shortcut
        self.entry, self.shortcut = entry, entry.shortcut
        self.problem = ""
        """Why it did not start or did not finish, for the agent. It holds no argument's value."""
        self.use: Use | None = None
        """For its record, once it is over. A play that the guard or the episode's end cut short has none."""
        self._values = {name: as_text(value) for name, value in arguments.items() if value is not None}
        self._is_going = False
        self._place = 0
        self._has_acted = False
        self._has_waited = False
        self._scrolls = 0
        self._search: Playback | None = None
        self._before_blind_touch: Screen | None = None

    async def start(self, screen: Screen, confirm: Confirm | None = None) -> bool:
        """Whether its arguments are whole and its precondition holds. Words never hold without `confirm`."""
        shortcut = self.shortcut
        why = self._wrong_arguments() or (shortcut.requires and lacking(shortcut.requires, self._values, screen))
        if not why and shortcut.steps[0].type and _has_no_focus(screen):
            why = _NO_FIELD
        if not why and shortcut.needs_model:
            words = shortcut.precondition or f"This can be done on this screen: {shortcut.description or shortcut.name}"
            if confirm is None:
                why = "only a model can check its precondition, and there is none"
            elif not await confirm(words, screen):
                why = f"its precondition does not hold ({words})"
        if why:
            self.problem = f"{shortcut.name} did not start: {why}"
            self.use = Use(entry=self.entry, result="declined", detail=why)
        self._is_going = not why
        return self._is_going

    def next(self, screen: Screen) -> Decision | None:
        """None once it is over: it has worked unless there is a `problem`."""
        if not self._is_going:
            return None
        name, count = self.shortcut.name, len(self.shortcut.steps)
        if self._has_acted and screen.message:
            self._is_going, self.problem = False, f"{name} stopped, as its last step was not carried out"
            if screen.message.startswith("Refused"):
                self.use = Use(entry=self.entry, result="misused", detail="the phone refused one of its steps")
            return None
        try:
            found = self._action(screen)
        except _Broken as broken:
            where = f"at step {self._place + 1} of {count}" if self._place < count else "after its last step"
            self._is_going, self.problem = False, f"{name} stopped {where}: {broken}"
            self.use = Use(
                entry=self.entry, result="misused" if broken.misused else "failed", detail=f"{where}, {broken}"
            )
            return None
        if found is None:
            self._is_going, self.use = False, Use(entry=self.entry, result="worked")
            return None
        self._has_acted = True
        return Decision(found[1], f"{name}, step {min(found[0] + 1, count)} of {count}")

    def _wrong_arguments(self) -> str:
        if missing := [name for name in self.shortcut.arguments if name not in self._values]:
            return f"it lacks {', '.join(missing)}; call it as {self.shortcut.signature}"
        points = [step.tap_at or step.swipe for step in self.shortcut.steps]
        for name in names_in(points):
            try:
                parse_action({"type": "tap", "x": float(self._values[name]), "y": 0})
            except (ValueError, BadInput):
                return f"{name} must be a number from 0 to {SCALE}"
        return ""

    def _action(self, screen: Screen) -> tuple[int, Action] | None:
        steps = self.shortcut.steps
        while True:
            place = self._place
            step = steps[place] if place < len(steps) else None
            try:
                self._require_an_effect(step, screen)
                if step is None:
                    if why := self.shortcut.ends and lacking(self.shortcut.ends, self._values, screen):
                        raise _Broken(why, misused=_is_aimed_by_argument(steps[-1]))
                    return None
                action = self._make(step, screen)
            except _Broken:
                # A real app may still be loading.
                if self._has_waited or not self._has_acted or self._scrolls:
                    raise
                self._has_waited = True
                return place, Action("wait", seconds=2)
            if action:
                return place, action

    def _require_an_effect(self, following: ShortcutStep | None, screen: Screen) -> None:
        """A touch at a point names no element, so only a change shows that it met one."""
        before = self._before_blind_touch
        was_in_the_field = following and following.type and any(each.focused for each in screen.elements)
        if before and not was_in_the_field and _is_unchanged(before, screen):
            raise _Broken("the touch before it changed nothing", misused=bool(self.shortcut.arguments))
        self._before_blind_touch = None

    def _make(self, step: ShortcutStep, screen: Screen) -> Action | None:
        """None if the step is made without acting."""
        if step.app and screen.package and screen.package != step.app:
            raise _Broken(f"{step.app} is not in front")
        action: Action | None
        if selector := step.selector:
            found = matching(selector, self._values, screen.elements)
            if found and (step.see or (step.turn and screen.elements[found[0]].checked == (step.turn == "on"))):
                action = None
            elif point := next(filter(None, (touch_point(screen.elements, index) for index in found)), None):
                action = Action(step.kind, *point)
            else:
                return self._scroll_for(step, selector, screen)
        elif points := step.tap_at or step.swipe:
            action = self._touch(points, screen)
            self._before_blind_touch = screen if step.tap_at else None
        elif step.action:
            action = parse_action(fill_value(step.action, self._values))
        elif step.type is not None:
            if _has_no_focus(screen):
                raise _Broken(_NO_FIELD)
            action = Action("type", text=fill_text(step.type, self._values))
        else:
            action = Action(step.press or "open_app", app=fill_text(step.open_app or "", self._values))
        self._place, self._has_waited, self._scrolls, self._search = self._place + 1, False, 0, None
        return action

    def _scroll_for(self, step: ShortcutStep, selector: Selector, screen: Screen) -> Action:
        self._search = self._search or Playback([Move(tap=selector)], self._values)
        try:
            action = self._search.next_action(screen.elements) if step.scrolls else None
        except ElementMissing:
            action = None
        if action is None or action.type != "swipe" or self._scrolls == _MOST_SCROLLS:
            raise _Broken(f"the screen does not show {label(selector)}", misused=_is_aimed_by_argument(step))
        self._scrolls += 1
        return action

    def _touch(self, points: tuple[int | str, ...], screen: Screen) -> Action:
        size = (0, 0)
        if any(isinstance(each, int) for each in points):
            if not screen.picture:
                raise _Broken("its point is in pixels, and the screen's size is not known")
            size = screen.picture.image().size
        scaled = [
            each * SCALE / side if isinstance(each, int) else float(fill_text(each, self._values))
            for each, side in zip(points, size * 2, strict=False)
        ]
        if max(scaled) > SCALE:
            raise _Broken(f"its point lies beyond this screen of {size[0]}x{size[1]} pixels")
        x, y, x2, y2 = (*map(round, scaled), 0, 0)[:4]
        return Action("tap" if len(points) == 2 else "swipe", x, y, x2, y2)


def _is_aimed_by_argument(step: ShortcutStep) -> bool:
    return bool(step.selector and any(names_in(step.selector.to_json())))


def _has_no_focus(screen: Screen) -> bool:
    """Text that was read by OCR comes with no package, and cannot tell."""
    return bool(screen.package and screen.elements) and not any(each.focused for each in screen.elements)


def _is_unchanged(before: Screen, after: Screen) -> bool:
    if before.elements != after.elements:
        return False
    if before.package or not (before.picture and after.picture):
        return bool(before.elements)
    return before.picture.image(180).tobytes() == after.picture.image(180).tobytes()
