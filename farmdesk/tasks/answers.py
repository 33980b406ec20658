"""A task's questions: putting them on the answer sheet, the moves that answer them, and the typed matchers."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from farmdesk.sim.formats import MONTHS
from farmdesk.sim.look import tr
from farmdesk.sim.paths import State, with_value
from farmdesk.tasks.parts import Check, Move, Selector
from farmdesk.tasks.placeholders import as_text, fill_text, fill_value

HOW_TO_ANSWER = "Give the answer in the Answer Sheet app."
_TIME_SLACK_MINUTES = 5
_NUMBER = r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
_MULTIPLE = re.compile(r"[十百千万亿](?![米克卡])|(?:k|bn|dozen|hundred|thousand|[mb]illion)\b")
_UNIT_S = {"h": 3600, "小时": 3600, "时": 3600, "m": 60, "分": 60, "s": 1, "秒": 1}


def questions_of(checks: Sequence[Check]) -> dict[str, Check]:
    return {f"q{number}": check for number, check in enumerate((each for each in checks if each.kind == "answer"), 1)}


def with_questions(state: State, checks: Sequence[Check], values: Mapping[str, Any]) -> State:
    """The phone learns the questions, and never their answers."""
    questions = [
        {
            "id": name,
            "label": fill_text(tr(check.label or "Answer"), values),
            "kind": check.type,
            "options": _options(check, values),
            "repeats": bool(check.repeat),
            "given": [],
        }
        for name, check in questions_of(checks).items()
    ]
    return with_value(state, ("apps", "answers", "questions"), questions) if questions else state


def _options(check: Check, values: Mapping[str, Any]) -> list[str]:
    """Sorted, so that their order gives nothing away."""
    filled = (fill_value(tr(option), values) for option in check.options)
    return sorted({as_text(each) for option in filled for each in (option if isinstance(option, list) else [option])})


def expected_lines(check: Check, values: Mapping[str, Any]) -> list[str]:
    """In the current language, for a choice that is written out."""
    answer = fill_value(check.answer, values)
    lines = [as_text(line) for line in (answer if isinstance(answer, list) else [answer])]
    return [tr(line) if line in check.options else line for line in lines]


def answering_moves(checks: Sequence[Check], values: Mapping[str, Any]) -> list[Move]:
    moves = []
    for name, check in questions_of(checks).items():
        for number, line in enumerate(expected_lines(check, values), 1):
            if check.options:
                moves.append(Move(tap=Selector(id=name, text=line)))
                continue
            if number > 1:
                moves.append(Move(tap=Selector(id=f"more_{name}")))
            moves += [Move(tap=Selector(id=f"{name}_{number}"))] * (number == 1) + [Move(type=line)]
    opening = [Move(press="home"), Move(tap=Selector(text="Answer Sheet"))]
    return [*opening, *moves, Move(tap=Selector(id="submit"))] if moves else []


def is_right(check: Check, expected: Sequence[str], given: Sequence[str]) -> bool:
    same, left = _MATCHERS[check.type], list(given)
    if len(expected) != len(given):
        return False
    if check.repeat != "set":
        return all(map(same, expected, given))
    for line in expected:
        if (match := next((each for each in left if same(line, each)), None)) is None:
            return False
        left.remove(match)
    return True


def is_readable(check: Check, expected: Sequence[str]) -> bool:
    """Whether the task's own answer is one of the kind that it asks for."""
    return bool(expected) and (len(expected) == 1 or bool(check.repeat)) and is_right(check, expected, expected)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def _number(text: str) -> float | None:
    """One number, with or without a sign of money or a unit."""
    match = re.fullmatch(rf"(-?)[$¥]?({_NUMBER})\s*([^\d\s.,]{{0,12}})", _plain(text).replace("\u2212", "-"))
    if not match or _MULTIPLE.match(match[3]):
        return None
    return float(match[2].replace(",", "")) * (-1 if match[1] else 1)


def _date(text: str) -> tuple[int, int, int] | None:
    """Year, month and day. The year is 0 if it is left out, as screens mostly leave it."""
    text = re.sub(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |\s*(?:周|星期).$", "", _plain(text))
    if match := re.fullmatch(r"(?:(\d{4})\s*[-/.年]\s*)?(\d\d?)\s*[-/月]\s*(\d\d?)[日号]?", text):
        return int(match[1] or 0), int(match[2]), int(match[3])
    if match := re.fullmatch(r"(?:(\d\d?) )?([a-z]{3,9})\.?(?: (\d\d?))?(?:,? (\d{4}))?", text):
        months = [number for number, name in enumerate(MONTHS, 1) if name.lower().startswith(match[2])]
        if months and bool(match[1]) != bool(match[3]):
            return int(match[4] or 0), months[0], int(match[1] or match[3])
    return None


def _minute_of_day(text: str) -> int | None:
    match = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)\s*(am|pm)?", _plain(text))
    if not match or (match[3] and not 1 <= int(match[1]) <= 12):
        return None
    return (int(match[1]) % 12 + 12 * (match[3] == "pm") if match[3] else int(match[1])) * 60 + int(match[2])


def _lengths_s(text: str) -> set[float]:
    """`3:45` may be hours or minutes, and a bare number is minutes."""
    text = _plain(text)
    if match := re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?", text):
        short = int(match[1]) * 60 + int(match[2])
        return {short * 60 + int(match[3])} if match[3] else {short, short * 60}
    if re.fullmatch(r"\d{1,6}", text):
        return {int(text) * 60}
    part = r"(\d{1,6}(?:\.\d+)?) ?(h|m|s|小时|时|分|秒)(?:ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?|钟)? ?"
    parts = re.findall(part, text) if re.fullmatch(f"(?:{part}){{1,3}}", text) else []
    return {sum(float(count) * _UNIT_S[unit] for count, unit in parts)} if parts else set()


def _same_number(expected: str, given: str) -> bool:
    one, other = _number(expected), _number(given)
    return one is not None and other is not None and abs(one - other) <= 1e-6


def _same_date(expected: str, given: str) -> bool:
    one, other = _date(expected), _date(given)
    return bool(one and other and one[1:] == other[1:] and (one[0] == other[0] or not one[0] * other[0]))


def _same_time(expected: str, given: str) -> bool:
    one, other = _minute_of_day(expected), _minute_of_day(given)
    return one is not None and other is not None and abs((one - other + 720) % 1440 - 720) <= _TIME_SLACK_MINUTES


_MATCHERS: dict[str, Callable[[str, str], bool]] = {
    "text": lambda expected, given: expected.strip() == given.strip() != "",
    "number": _same_number,
    "date": _same_date,
    "time": _same_time,
    "duration": lambda expected, given: bool(_lengths_s(expected) & _lengths_s(given)),
}
