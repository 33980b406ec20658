"""A task as it is being written, valid or not, and its history."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import yaml
from pydantic import ValidationError

from farmdesk.errors import BadInput
from farmdesk.tasks.files import dump_tasks
from farmdesk.tasks.model import Task
from farmdesk.tasks.placeholders import names_in
from farmdesk.tasks.yaml_text import parse_entries
from farmdesk_ui.widgets.validation import Problem, problems_of

Draft = dict[str, Any] | str
"""What the form holds, or YAML as it was typed."""
Location = tuple[int | str, ...]

_ID_WORDS, _ID_CHARACTERS = 6, 60
_MOST_UNDONE = 500
_NOT_A_NAME = "write it with letters, digits and _ only, starting with a letter"
_NOT_A_LOCALE = "write a language, with or without its region, such as zh or en-GB"


@dataclass(frozen=True, slots=True)
class Reading:
    """The task, or else why the draft is none."""

    task: Task | None = None
    problems: tuple[Problem, ...] = ()
    line: int | None = None
    """In YAML, that of the first problem."""


def read(draft: Draft) -> Reading:
    if isinstance(draft, dict):
        return _validated(draft)
    try:
        entries = parse_entries(draft, "YAML")
    except BadInput as error:
        place = re.match(r"YAML, line (\d+): ", str(error))
        cause = str(error)[place.end() if place else 0 :]
        return Reading(problems=(Problem((), cause),), line=int(place[1]) if place else 1)
    if len(entries) > 1:
        cause = f"the YAML holds {len(entries)} tasks; keep one here, or use Import for several"
        return Reading(problems=(Problem((), cause),), line=entries[1].line)
    if not entries:
        return replace(_validated({}), line=1)
    if not isinstance(entries[0].data, dict):
        return Reading(problems=(Problem((), "write lines like `instruction: Turn Wi-Fi off`"),), line=entries[0].line)
    reading = _validated(entries[0].data)
    return replace(reading, line=entries[0].part(*reading.problems[0].location).line) if reading.problems else reading


def is_blank(draft: Draft) -> bool:
    return not (draft.strip() if isinstance(draft, str) else draft)


def as_yaml(draft: Draft) -> str:
    if isinstance(draft, str):
        return draft
    if task := read(draft).task:
        return dump_tasks([task])
    return yaml.safe_dump(draft, allow_unicode=True, sort_keys=False, width=2**30) if draft else ""


def is_same(one: object, other: object) -> bool:
    """As JSON, in which 1 is not true."""
    return json.dumps(one) == json.dumps(other)


def id_from(instruction: str) -> str:
    words = re.findall(r"\w+(?:-\w+)*", instruction.casefold())
    return "-".join(words[:_ID_WORDS])[:_ID_CHARACTERS] or "task"


def _validated(data: dict[str, Any]) -> Reading:
    try:
        return Reading(Task.model_validate({"id": id_from(str(data.get("instruction", "")))} | data))
    except ValidationError as error:
        return Reading(problems=tuple(_clarified(each, data) for each in problems_of(error)))


def _clarified(problem: Problem, data: dict[str, Any]) -> Problem:
    if problem.cause.startswith("String should match pattern"):
        return replace(problem, cause=_NOT_A_LOCALE if "locale" in problem.location else _NOT_A_NAME)
    if not problem.location and (name := next(iter(names_in(problem.cause)), None)):
        return replace(problem, location=next(_uses(name, data | {"extra": None}, ()), ()))
    return problem


def _uses(name: str, value: Any, location: Location) -> Iterator[Location]:
    if name in names_in(value):
        for key, item in _children(value).items():
            yield from _uses(name, item, (*location, key))
        yield location


def _children(value: Any) -> dict[Any, Any]:
    return dict(enumerate(value)) if isinstance(value, list) else value if isinstance(value, dict) else {}


class History:
    def __init__(self, draft: Draft) -> None:
        self.now = draft
        self.earlier: list[Draft] = []
        self.later: list[Draft] = []
        self._typed_at: Location | None = None

    def record(self, draft: Draft, *, typing: bool = False) -> None:
        """While the user goes on `typing` in one place, it all counts as one change."""
        if is_same(draft, self.now):
            return
        place = _place_typed_at(self.now, draft)
        if not (typing and place is not None and place == self._typed_at):
            self.earlier = [*self.earlier[-_MOST_UNDONE:], self.now]
        self.now, self.later, self._typed_at = draft, [], place

    def undo(self) -> None:
        self._move(self.earlier, self.later)

    def redo(self) -> None:
        self._move(self.later, self.earlier)

    def _move(self, source: list[Draft], target: list[Draft]) -> None:
        if source:
            target.append(self.now)
            self.now, self._typed_at = source.pop(), None


def _place_typed_at(old: Any, new: Any) -> Location | None:
    """Where the two differ, if it is in one text or number."""
    if not isinstance(old, dict | list) and not isinstance(new, dict | list):
        return ()
    before, after = _children(old), _children(new)
    keys = [key for key in before | after if before.get(key) != after.get(key)]
    if type(old) is not type(new) or len(keys) != 1 or (isinstance(old, list) and len(before) != len(after)):
        return None
    within = _place_typed_at(before.get(keys[0]), after.get(keys[0]))
    return None if within is None else (keys[0], *within)
