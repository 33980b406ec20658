"""Whether training on a proposed task would be training on a validation task, or on a held-out instance."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from farmdesk.tasks.instances import Template
from farmdesk.tasks.masking import MASK
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import Check

_PLACEHOLDER = re.compile(r"\{\{.*?\}\}")
_ALIKE = 0.9
_DRAWS = 20


def leak(task: Task, validation: Sequence[Task], trained: Sequence[Task]) -> str | None:
    """It errs towards finding one. The reason names nothing that is held out, as the proposer is told it."""
    if any(_is_like(task, each) for each in validation):
        return "It is too like a task that is set aside for validation"
    if alike := [each for each in trained if each.parameters and _is_like(task, each)]:
        template = Template(task)
        told = [template.draw(seed, "train").instruction for seed in range(_DRAWS if task.parameters else 1)]
        said = "\n".join([*told, json.dumps([check.to_json() for check in task.checks], ensure_ascii=False)])
        for value in (value for each in alike for value in _held_out_values(each)):
            if re.search(rf"(?<![A-Za-z0-9]){re.escape(value)}(?![A-Za-z0-9])", said, re.IGNORECASE):
                return "It uses a value that is held out for the tests"
    return None


def _is_like(task: Task, other: Task) -> bool:
    """In its words, or in that it checks all that the other does, whatever the values of their parameters."""
    ours = _plain(task.instruction)
    for theirs in map(_plain, (other.instruction, *other.wordings, *other.translations.get("zh", ()))):
        if _fits(ours, theirs) or SequenceMatcher(None, ours, theirs).ratio() >= _ALIKE:
            return True
    return bool(other.checks) and all(any(_same_aim(our, their) for our in task.checks) for their in other.checks)


def _same_aim(ours: Check, theirs: Check) -> bool:
    if ours.kind != theirs.kind or not _same_value(getattr(ours, ours.kind), getattr(theirs, ours.kind)):
        return False
    if ours.matcher != theirs.matcher:
        # Either can say what the other does in other terms, unless one asks for what the other forbids.
        return {ours.matcher, theirs.matcher} != {"contains", "lacks"}
    return not ours.matcher or _same_value(getattr(ours, ours.matcher), getattr(theirs, ours.matcher))


def _same_value(ours: object, theirs: object) -> bool:
    """A record or a comparison can be written in many ways, so any counts as the same."""
    return isinstance(ours, dict) or isinstance(theirs, dict) or _fits(_plain(str(ours)), _plain(str(theirs)))


def _fits(one: str, other: str) -> bool:
    """Whether either is the other with its placeholders filled."""
    return _fills(one, other) or _fills(other, one)


def _fills(text: str, pattern: str) -> bool:
    first, *rest = _PLACEHOLDER.split(pattern)
    if not rest:
        return text == first
    position = len(first) if text.startswith(first) else -1
    for piece in rest[:-1]:
        found = text.find(piece, position) if position >= 0 else -1
        position = found + len(piece) if found >= 0 else -1
    return position >= 0 and text[position:].endswith(rest[-1])


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".!?")


def _held_out_values(task: Task) -> Iterator[str]:
    """Those that the tests of a training run draw."""
    template = Template(task, lambda _: MASK)
    for seed in range(_DRAWS if template.held_out_parameters else 0):
        values = template.draw(seed, "held-out").values
        for name in template.held_out_parameters:
            value = values[name]
            yield str(value.get(task.parameters[name].key, value) if isinstance(value, dict) else value)
