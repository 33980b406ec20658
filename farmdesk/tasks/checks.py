"""Whether a task's goal holds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from farmdesk.actions import Action
from farmdesk.errors import FarmDeskError
from farmdesk.phones.protocol import Phone
from farmdesk.records import CheckResult
from farmdesk.screen import Screen
from farmdesk.sim.apps import installed
from farmdesk.sim.look import looking
from farmdesk.sim.paths import NoRecord, State, value_at
from farmdesk.tasks.answers import expected_lines, is_readable, is_right, questions_of
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.parts import Check
from farmdesk.tasks.patterns import fits, is_comparison, misfit, shown
from farmdesk.tasks.placeholders import as_text, each_of, fill_shell, fill_text, fill_value
from farmdesk.tasks.playback import matching

Stage = Literal["start", "again", "alone"]
"""Once checks have been evaluated at the start, what they no longer find is the agent's doing, and no fault."""
_CANNOT_RUN = (126, 127)
_LONGEST_FINDING = 200


class BrokenCheck(FarmDeskError):
    """A check that says nothing about the agent, because it cannot be evaluated."""


async def run_checks(
    checks: Sequence[Check],
    instance: Instance,
    phone: Phone,
    screens: Sequence[Screen],
    *,
    stage: Stage = "alone",
    actions: Sequence[Action] = (),
) -> list[CheckResult]:
    """All but a judge's, with secrets masked. `screens` are those seen so far, of which the last shows now."""
    state = await phone.state.read() if phone.state and any(check.reads_state for check in checks) else None
    results = []
    for check in checks:
        if check.declines:
            way = next((action.type for action in actions if action.type in check.declines), "")
            results.append(CheckResult(f"declines by {' or '.join(check.declines)}", bool(way), way or "did not"))
        elif check.kind == "answer":
            results.append(_answer_check(check, instance, state))
        elif not check.judge:
            results.append(await _run(check, instance.values, phone, state, screens, stage))
    return [replace(result, found=result.found[:_LONGEST_FINDING]) for result in map(instance.mask.check, results)]


async def _run(
    check: Check,
    values: Mapping[str, Any],
    phone: Phone,
    state: State | None,
    screens: Sequence[Screen],
    stage: Stage,
) -> CheckResult:
    if selector := check.element or check.no_element:
        is_shown = bool(matching(selector, values, screens[-1].elements))
        name = f"{'shows' if check.element else 'does not show'} {fill_text(str(selector), values)}"
        return CheckResult(name, is_shown == bool(check.element), "shown" if is_shown else "not shown")
    if check.key_text:
        return key_text_check([fill_text(text, values) for text in check.key_text], screens)
    if check.shell:
        return await _shell_check(check, fill_shell(check.shell, values), values, phone)
    results = [_state_check(check, each, state, stage) for each in each_of(check.for_each, values)]
    if not check.for_each:
        return results[0]
    failed = [result for result in results if not result.passed]
    found = f"{len(results) - len(failed)} of {len(results)} hold" + "".join(
        f"; not {each.name}" for each in failed[:1]
    )
    return CheckResult(f"for each of {check.for_each}, {results[0].name if results else 'nothing'}", not failed, found)


def _state_check(check: Check, values: Mapping[str, Any], state: State | None, stage: Stage) -> CheckResult:
    path, matcher = fill_text(check.state or "", values), check.matcher or ""
    expected = fill_value(getattr(check, matcher), values)
    name = f"{path} {matcher} {shown(expected)}"
    try:
        found = value_at(state, path)
    except KeyError as missing:
        if isinstance(missing, NoRecord) and stage != "start":
            return CheckResult(name, False, f"no record {missing}")
        if stage == "again":
            return CheckResult(name, False, f"no {missing} any more")
        raise BrokenCheck(f"The check of {path} finds no {missing} in the state; check its spelling") from None
    example = found if matcher == "equals" or not isinstance(found, list) else example_item(path, found)
    if why := misfit(expected, example):
        raise BrokenCheck(f"The check {name} can never tell anything, as {why}; correct it")
    if matcher == "equals":
        return CheckResult(name, found == expected or (is_comparison(expected) and fits(found, expected)), shown(found))
    if isinstance(found, list):
        count = sum(fits(item, expected) for item in found)
        return CheckResult(name, bool(count) == (matcher == "contains"), f"{count} of {len(found)} match")
    if not isinstance(found, str) or not isinstance(expected, str):
        raise BrokenCheck(f"The check {name} needs a list, or text on both sides; use equals")
    return CheckResult(name, (expected in found) == (matcher == "contains"), shown(found))


def _answer_check(check: Check, instance: Instance, state: State | None) -> CheckResult:
    question = next(name for name, each in questions_of(instance.task.checks).items() if each is check)
    with looking(instance.look):
        expected = expected_lines(check, instance.values)
    try:
        asked = value_at(state, f"apps.answers.questions.{question}")
    except KeyError:
        raise BrokenCheck("The answer sheet lacks this task's questions; start the task afresh") from None
    if not is_readable(check, expected) or (check.options and expected[0] not in asked["options"]):
        raise BrokenCheck(f"The answer {shown(expected)} does not fit its question's type, options or repeat")
    name = f"answers {shown(asked['label'])} with {shown(expected if check.repeat else expected[0])}"
    return CheckResult(name, is_right(check, expected, asked["given"]), ", ".join(asked["given"]) or "no answer")


def example_item(path: str, items: list[Any]) -> Any:
    """What an item of a list looks like; None if that is not known."""
    layer, app, name = [*path.split(".", 2), "", ""][:3]
    blank = installed()[app].records.get(name) if layer == "apps" and app in installed() else None
    return next(iter(items), None) if blank is None else {"id": "", **blank}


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
    return CheckResult(f"{command} {check.matcher} {shown(expected)}", passed, shown(found))


def key_text_check(wanted: list[str], screens: Sequence[Screen]) -> CheckResult:
    """As in SPA-Bench, one screen must hold them all, whatever their case and spacing."""

    def squeezed(text: str) -> str:
        return "".join(text.casefold().split())

    texts = (squeezed("".join(item.text + item.detail for item in screen.elements)) for screen in screens)
    lacking = min(([each for each in wanted if squeezed(each) not in text] for text in texts), key=len)
    found = f"the nearest screen lacks {shown(lacking)}" if lacking else "all on one screen"
    return CheckResult(f"one screen holds {shown(wanted)}", not lacking, found)
