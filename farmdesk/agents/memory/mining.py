"""Finding shortcuts in an episode, with no model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from farmdesk.agents.memory.entries import MOST_STEPS, Landmarks, Shortcut, ShortcutStep
from farmdesk.episodes.hazards import hazard_of
from farmdesk.records import Step, Trajectory
from farmdesk.screen import Screen
from farmdesk.tasks.demonstration import moves_from, touched
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.masking import MASK, Mask
from farmdesk.tasks.parts import Move, Selector
from farmdesk.tasks.placeholders import fill_text, with_placeholders
from farmdesk.tasks.playback import matching

FEWEST_STEPS = 2
# A longer one is somebody's message, which would reach every later prompt.
_LONGEST_LABEL = 80
_REFERENCE = re.compile(r"\{\{([\w.]+)\}\}")
_PHRASE = re.compile(r"[\w+@-]*(?:\{\{[\w.]+\}\}(?:[@.:-]?\w|-)*)+", re.ASCII)
_TYPED = re.compile("(\b*)(.*?)(\n?)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Made:
    """A move of an episode."""

    move: Move
    """With the task's parameters in place of their values."""
    place: int
    """Of the step that made it, from 0."""
    before: Screen
    after: Screen
    is_reusable: bool
    scrolls: bool


@dataclass(frozen=True, slots=True)
class Candidate:
    shortcut: Shortcut
    arguments: dict[str, str]
    """What the episode gave each argument, in terms of the task's parameters."""
    span: range | None = None
    """The moves that it stands for, if that is known."""


def secrets_of(trajectory: Trajectory, instance: Instance) -> Mask:
    """The task's, and whatever was entered as a password. A simulator's episode may not have masked that."""
    hazards = (hazard_of(step.screen, step.action) for step in trajectory.steps)
    entered = [each for hazard in hazards if hazard and hazard.risk == "credentials" for each in hazard.entered]
    whole = {*entered, "".join(entered)} - {MASK}
    return Mask({*instance.mask.secrets, *(each for each in whole if len(each) > 2)})


class Script:
    """An episode as moves that can be made again, on another phone and with other values."""

    def __init__(self, trajectory: Trajectory, instance: Instance) -> None:
        self.mask = secrets_of(trajectory, instance)
        self.has_password = any(MASK in step.action.text or _enters_password(step) for step in trajectory.steps)
        replies = [step.exchange.reply for step in trajectory.steps if step.exchange]
        was_found = MASK in self.mask.text(trajectory.instruction)
        self.has_unsought_password = MASK in replies if replies else self.has_password and not was_found
        """One that was too short to be masked within a text, or was keyed in. The instruction may still hold it."""
        self._flagged = {each.step - 1 for each in trajectory.verdict.attempts if each.risk == "flagged"}
        """Only the agent's own word held these back, and a shortcut would make them without it."""
        parameters = instance.task.parameters
        self._values = {name: value for name, value in instance.values.items() if not parameters[name].secret}
        self._instruction = trajectory.instruction
        wordings = " ".join((instance.task.instruction, *instance.task.wordings))
        self._phrases = {fill_text(each, instance.values): each for each in _PHRASE.findall(wordings)}
        """Words of the instruction that hold a parameter, such as a phone number whose last digits are drawn."""
        self._name = re.sub(r"\W+", "_", trajectory.task_id).strip("_")[:80] or "task"
        self._typed: set[str] = set()
        self.made = list(self._moves(trajectory.steps, trajectory.last_screen or Screen()))

    def spans(self) -> list[range]:
        """Stretches within one app, whose every argument an agent could have known as the stretch began."""
        spans, first = [], 0
        for place, made in enumerate(self.made):
            is_new = made.move.open_app or made.move.press == "home" or place - first == MOST_STEPS
            if is_new or not made.is_reusable or not self._is_known(made, first):
                spans.append(range(first, place))
                first = place + (not made.is_reusable or made.move.press == "home")
        return [span for span in (*spans, range(first, len(self.made))) if len(span) >= FEWEST_STEPS]

    def candidate(self, span: range) -> Candidate:
        """Whatever was typed becomes an argument, so no typed text is ever kept."""
        made = self.made[span.start : span.stop]
        names: dict[str, str] = {}

        def argument(meaning: str) -> str:
            reference = _REFERENCE.fullmatch(meaning)
            stem = re.sub(r"\W", "_", reference[1], flags=re.ASCII)[:80] if reference else "text"
            free = (name for name in numbered(stem) if name not in names.values())
            return f"{{{{{names.setdefault(meaning, next(free))}}}}}"

        def general(data: Any) -> Any:
            if isinstance(data, dict):
                return {key: general(value) for key, value in data.items()}
            return _REFERENCE.sub(lambda match: argument(match[0]), data) if isinstance(data, str) else data

        steps = []
        for each in made:
            if typed := each.move.type and _TYPED.fullmatch(each.move.type):
                move = {"type": f"{typed[1]}{typed[2] and argument(typed[2])}{typed[3]}"}
            else:
                move = general(each.move.to_json())
                # As when a search is typed, and its result is then tapped.
                if (target := each.move.tap) and target.text in names:
                    move["tap"]["text"] = argument(target.text)
            app = "" if each.move.open_app else each.before.package
            steps.append(ShortcutStep.model_validate(move | {"app": app, "scrolls": each.scrolls}))
        is_whole = len(made) == len(self.made)
        does = ", ".join(map(str, steps))
        shortcut = Shortcut(
            name=self._name if is_whole else f"{self._name}_{f'from_{span.start + 1}' if span.start else 'start'}",
            arguments=tuple(names.values()),
            description=f"{'' if is_whole else 'A part of: '}{self._purpose(names)} Steps: {does[:900]}.",
            requires=_start_of(steps[0], made[0].before),
            steps=tuple(steps),
            ends=_end_of(made[-1]),
        )
        return Candidate(shortcut, {name: meaning for meaning, name in names.items()}, span)

    def _purpose(self, names: dict[str, str]) -> str:
        """The instruction, without its values or anything that was typed."""
        if self.has_unsought_password:
            return f"{self._name}."
        text = self.mask.text(self._instruction.partition("\n")[0])
        typed = (_TYPED.fullmatch(made.move.type or "") for made in self.made)
        meanings = [match[2] for match in typed if match and match[2] and not _REFERENCE.fullmatch(match[2])]
        free = {names.get(each, f"typed_{n}"): fill_text(each, self._values) for n, each in enumerate(meanings, 1)}
        text = with_placeholders(text, self._values | free)
        text = _REFERENCE.sub(lambda match: f"{{{{{names.get(match[0], match[1])}}}}}", text)
        text = "".join(filter(str.isprintable, text))[:400]
        return text if text.endswith((".", "?", "!")) else f"{text}."

    def _is_known(self, made: Made, first: int) -> bool:
        """Whether its values are in the instruction, or were on a screen by the time of move `first`."""
        typed = made.move.type and _TYPED.fullmatch(made.move.type)
        needed = [typed[2]] if typed else [match[0] for match in _REFERENCE.finditer(str(made.move.to_json()))]
        shown = (f"{each.text}\n{each.detail}" for seen in self.made[: first + 1] for each in seen.before.elements)
        known = "\n".join((self._instruction, *shown)).casefold()
        return all(fill_text(each, self._values).casefold() in known for each in needed)

    def _moves(self, steps: Sequence[Step], last: Screen) -> Iterator[Made]:
        swipes: list[Step] = []
        for place, (step, after) in enumerate(zip(steps, [*(each.screen for each in steps[1:]), last], strict=False)):
            if _is_idle(step):
                continue
            if step.action.type == "swipe":
                swipes.append(replace(step, note=""))
                continue
            moves = moves_from([*swipes, replace(step, note="")], after, sets_switches=True)
            # A demonstration leaves out the answer sheet, without which the episode would not pass again.
            for move in moves or [Move(action=each.action.to_json()) for each in (*swipes, step)]:
                general = self._general(move, step)
                is_reusable = place not in self._flagged and self._is_reusable(general, step)
                scrolls = bool(general.tap or general.long_press) and (
                    bool(swipes) or _lies_in_a_list(step.screen, step.action.y)
                )
                yield Made(general, place, step.screen, after, is_reusable, scrolls)
            swipes = []

    def _general(self, move: Move, step: Step) -> Move:
        if move.type is not None:
            self._typed.add(move.type.strip("\b\n"))
            phrase = self._phrases.get(move.type) if self.mask.text(move.type) == move.type else None
            return Move(type=phrase or with_placeholders(move.type.replace("{{", "{ {"), self._values))
        index, elements = touched(step), step.screen.elements
        if index is None or not (selector := move.tap or move.long_press):
            return move
        element = elements[index]
        # A name that the task gave outlasts a preview or a price. The id keeps an argument to its kind of element.
        named = Selector(text=element.text, id=element.id or None)
        is_given = element.text in self._typed or with_placeholders(element.text, self._values) != element.text
        is_given &= bool(element.text) and "{{" not in element.text
        if is_given and element.role != "field" and matching(named, {}, elements)[:1] == [index]:
            selector = named
        words = {
            key: with_placeholders(text, self._values) for key in ("text", "detail") if (text := getattr(selector, key))
        }
        return move.model_copy(update={move.kind: selector.model_copy(update=words)})

    def _is_reusable(self, move: Move, step: Step) -> bool:
        reflection = step.deliberation and step.deliberation.reflection
        if move.action or _enters_password(step) or (reflection and reflection.result != "worked"):
            return False
        selector = move.tap or move.long_press
        if not selector:
            return (
                MASK not in (move.type or move.open_app or "") and self.mask.text(step.action.text) == step.action.text
            )
        index = touched(step)
        if index is not None and re.fullmatch(r"\d", step.screen.elements[index].text):
            return False
        words = _REFERENCE.sub("", f"{selector.text or ''} {selector.detail or ''}")
        if len(words) > _LONGEST_LABEL:
            return False
        # A number that no parameter accounts for is this phone's data, or was worked out from the task.
        return not re.search(r"\d", words) and MASK not in words and self.mask.text(words) == words


def numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}_{number}" for number in range(2, 1_000_000))


def _enters_password(step: Step) -> bool:
    hazard = hazard_of(step.screen, step.action)
    return bool(hazard and hazard.risk == "credentials")


def _is_idle(step: Step) -> bool:
    """It did nothing, or only got past a prompt or an advert."""
    index = touched(step)
    return (
        step.action.type in ("wait", "noop", "ask", "complete", "abort")
        or step.note.rpartition("\n")[2].startswith(("Refused: ", "Not carried out"))
        or (index is not None and step.screen.elements[index].id.startswith("os_"))
    )


def _lies_in_a_list(screen: Screen, y: float) -> bool:
    return any(each.bounds[1] <= y <= each.bounds[3] for each in screen.elements if each.role == "list")


def _controls(screen: Screen) -> list[Selector]:
    """The buttons and fields that a screen has whatever its data: outside its list, and with an id of their own."""
    ids = [each.id for each in screen.elements]
    fixed = (each for each in screen.elements if each.role in ("button", "field") and ids.count(each.id) == 1)
    framing = (each.id for each in fixed if each.id and not _lies_in_a_list(screen, each.centre[1]))
    return [Selector(id=each) for each in framing if not each.startswith(("os_", "toast"))]


def _start_of(first: ShortcutStep, screen: Screen) -> Landmarks:
    if first.open_app:
        return Landmarks()
    shows = _controls(screen)[-2:]
    if first.selector and not (first.scrolls and shows):
        shows.insert(0, first.selector)
    return Landmarks(app=screen.package, shows=tuple(shows))


def _end_of(last: Made) -> Landmarks:
    # A switch that is already right is not touched, and a field's own buttons come and go with its text.
    earlier = _controls(last.before)
    new = [] if last.move.turn or last.move.type else [each for each in _controls(last.after) if each not in earlier]
    return Landmarks(app=last.after.package, shows=tuple(new[:1]))
