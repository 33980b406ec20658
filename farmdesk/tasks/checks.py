"""Whether a task's goal holds, and whether anything else changed."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from farmdesk.errors import FarmDeskError
from farmdesk.phones.protocol import Phone
from farmdesk.records import CheckResult
from farmdesk.screen import Screen
from farmdesk.sim.apps import installed
from farmdesk.sim.paths import NoRecord, State, is_within, value_at
from farmdesk.sim.state import lasting_changes
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.parts import Check
from farmdesk.tasks.placeholders import as_text, fill_shell, fill_text, fill_value
from farmdesk.tasks.playback import matching

_CANNOT_RUN = (126, 127)
_LONGEST_FINDING = 200


class BrokenCheck(FarmDeskError):
    """A check that says nothing about the agent, because it cannot be evaluated."""


async def run_checks(
    checks: Sequence[Check], instance: Instance, phone: Phone, screens: Sequence[Screen], *, at_start: bool = False
) -> list[CheckResult]:
    """All but a judge's, with secrets masked. `screens` are those seen so far, of which the last shows now."""
    state = await phone.state.read() if phone.state and any(check.state for check in checks) else None
    results = []
    for check in checks:
        if not check.judge:
            result = instance.mask.check(await _run(check, instance.values, phone, state, screens, at_start))
            results.append(replace(result, found=result.found[:_LONGEST_FINDING]))
    return results


async def _run(
    check: Check,
    values: Mapping[str, Any],
    phone: Phone,
    state: State | None,
    screens: Sequence[Screen],
    at_start: bool,
) -> CheckResult:
    if selector := check.element or check.no_element:
        shown = bool(matching(selector, values, screens[-1].elements))
        name = f"{'shows' if check.element else 'does not show'} {fill_text(str(selector), values)}"
        return CheckResult(name, shown == bool(check.element), "shown" if shown else "not shown")
    if check.key_text:
        return key_text_check([fill_text(text, values) for text in check.key_text], screens)
    if check.shell:
        return await _shell_check(check, fill_shell(check.shell, values), values, phone)
    path, matcher = fill_text(check.state or "", values), check.matcher or ""
    expected = fill_value(getattr(check, matcher), values)
    name = f"{path} {matcher} {_shown(expected)}"
    try:
        found = value_at(state, path)
    except KeyError as missing:
        if isinstance(missing, NoRecord) and not at_start:
            return CheckResult(name, False, f"no record {missing}")
        raise BrokenCheck(f"The check of {path} finds no {missing} in the state; check its spelling") from None
    example = found if matcher == "equals" or not isinstance(found, list) else _example_item(path, found)
    if mismatch := _mismatch(expected, example):
        raise BrokenCheck(f"The check {name} can never tell anything, as {mismatch}; correct it")
    if matcher == "equals":
        return CheckResult(name, found == expected, _shown(found))
    if isinstance(found, list):
        count = len(_matches(found, expected))
        return CheckResult(name, bool(count) == (matcher == "contains"), f"{count} of {len(found)} match")
    if not isinstance(found, str) or not isinstance(expected, str):
        raise BrokenCheck(f"The check {name} needs a list, or text on both sides; use equals")
    return CheckResult(name, (expected in found) == (matcher == "contains"), _shown(found))


def side_effects(instance: Instance, before: State, after: State) -> tuple[str, ...] | None:
    """The changes that the task does not ask for; None if it does not say what it changes."""
    task, values = instance.task, instance.values
    if not task.expected_changes and any(check.state is None for check in task.checks):
        return None
    expected = [fill_text(path, values) for path in task.expected_changes]
    for check in task.checks:
        if check.state and not any(_is_part_of(check, other) for other in task.checks):
            expected += _asked_for(check, values, before)
    additions = Counter(path.removesuffix(".+") for path in expected if path.endswith(".+"))
    unexpected = []
    for change in lasting_changes(before, after):
        collection = change.path.rpartition(".")[0]
        if change.kind == "added" and additions[collection]:
            additions[collection] -= 1
        elif not any(is_within(change.path, path) for path in expected):
            unexpected.append(f"{change.path} {change.kind}")
    return tuple(unexpected)


def _example_item(path: str, items: list[Any]) -> Any:
    """What an item of a list looks like; None if that is not known."""
    blanks = {f"apps.{app.name}.{name}": blank for app in installed().values() for name, blank in app.records.items()}
    return {"id": "", **blanks[path]} if path in blanks else next(iter(items), None)


def _mismatch(expected: Any, example: Any) -> str | None:
    if example is None:
        return None
    if type(expected) is not type(example):
        return f"{_shown(expected)} is another kind of value than {_shown(example)}"
    for key in expected if isinstance(expected, dict) else ():
        if mismatch := _mismatch(expected[key], example[key]) if key in example else f"there is no field {key}":
            return mismatch
    return None


def _is_part_of(check: Check, other: Check) -> bool:
    """Whether it asks for only some fields of the record that the other asks for, and so for no record of its own."""
    part, whole = check.contains, other.contains
    return (
        check.state == other.state
        and isinstance(part, dict)
        and isinstance(whole, dict)
        and part != whole
        and bool(_matches([whole], part))
    )


def _asked_for(check: Check, values: Mapping[str, Any], before: State) -> list[str]:
    """The paths that must change for a state check to pass."""
    path = fill_text(check.state or "", values)
    if check.matcher == "equals" or not isinstance(record := check.contains or check.lacks, dict):
        return [path]
    try:
        present = _matches(value_at(before, path), fill_value(record, values))
    except KeyError:
        return []
    if check.matcher == "contains":
        return [] if present else [f"{path}.+"]
    return [f"{path}.{item['id']}" if "id" in item else path for item in present]


def _matches(items: list[Any], wanted: Any) -> list[Any]:
    if isinstance(wanted, dict):
        return [item for item in items if isinstance(item, dict) and wanted.items() <= item.items()]
    return [item for item in items if item == wanted]


async def _shell_check(check: Check, command: str, values: Mapping[str, Any], phone: Phone) -> CheckResult:
    output = await phone.shell(command)
    # A missing file may be the agent's failure to make it, but it never proves that something is absent.
    is_answer = "No such file" in output.stderr and check.matcher != "lacks"
    complains = output.status and output.stderr and not is_answer
    if complains or output.status in _CANNOT_RUN or "inaccessible or not found" in output.stderr:
        raise BrokenCheck(f"The check `{command}` cannot run on {phone.id}: {output.stderr.strip()}")
    if not check.matcher:
        return CheckResult(f"{command} succeeds", output.status == 0, f"exit status {output.status}")
    found, expected = output.stdout.strip(), fill_text(as_text(getattr(check, check.matcher)), values)
    passed = (
        found == expected.strip() if check.matcher == "equals" else (expected in found) == (check.matcher == "contains")
    )
    return CheckResult(f"{command} {check.matcher} {_shown(expected)}", passed, _shown(found))


def key_text_check(wanted: list[str], screens: Sequence[Screen]) -> CheckResult:
    """As in SPA-Bench, one screen must hold them all, whatever their case and spacing."""

    def squeezed(text: str) -> str:
        return "".join(text.casefold().split())

    texts = (squeezed("".join(item.text + item.detail for item in screen.elements)) for screen in screens)
    lacking = min(([each for each in wanted if squeezed(each) not in text] for text in texts), key=len)
    found = f"the nearest screen lacks {_shown(lacking)}" if lacking else "all on one screen"
    return CheckResult(f"one screen holds {_shown(wanted)}", not lacking, found)


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
