"""The two experience reflectors, which read a scored episode and hand what they find to the memory."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress

from farmdesk.agents.memory.entries import Entry, Use
from farmdesk.agents.memory.store import Memory
from farmdesk.agents.memory.teaching import Teaching
from farmdesk.agents.team.definition import TITLES, Role
from farmdesk.agents.team.member import Garbled, Member
from farmdesk.agents.team.player import recall_for
from farmdesk.agents.team.prompts import EXAMPLE_TIP, sections
from farmdesk.agents.team.replies import NewShortcuts, NewTips
from farmdesk.episodes.agent import Scored
from farmdesk.episodes.hazards import mentions_secret
from farmdesk.errors import BadInput, ModelFault
from farmdesk.records import Exchange, Exit, Lesson, Step, Trajectory
from farmdesk.tasks.demonstration import touched

MOST_TIPS, MOST_SHORTCUTS = 3, 2
_MOST_STEPS = 60
_LONGEST_LINE = 600


async def learn(members: Mapping[Role, Member], memory: Memory, scored: Scored) -> Lesson:
    """What needs no model is done first, so that it is kept whatever becomes of the models."""
    teaching = Teaching(memory, scored)
    calls: list[Exchange] = []
    await teaching.record(*await asyncio.to_thread(_uses, members["operator"], memory, scored))
    await teaching.mine()
    known = await asyncio.to_thread(memory.recall, scored.trajectory.instruction, scored.instance.task.apps)
    # A task's wording may spell out a password, and only what an episode has entered is masked.
    story = _story(scored, [each for each in scored.coming if not (teaching.has_password or mentions_secret(each))])

    async def write_tips() -> None:
        facts = f"{story}\n\n{sections(known_tips=known.tips_text)}"
        for tip in (await members["tips"].ask(NewTips, facts, (), calls.append)).tips[:MOST_TIPS]:
            # A small model copies the form of the reply.
            if tip.text == EXAMPLE_TIP:
                continue
            await teaching.add_tip(tip.text, next((each for each in known.tips if each.id == tip.replaces), None))

    async def write_shortcuts() -> None:
        facts = f"{story}\n\n{sections(known_shortcuts=known.shortcuts_text)}"
        for each in (await members["shortcuts"].ask(NewShortcuts, facts, (), calls.append)).shortcuts[:MOST_SHORTCUTS]:
            await teaching.propose_steps(each.first_step, each.last_step, each.name, each.description)

    writers = [(write_tips, members["tips"]), (write_shortcuts, members["shortcuts"])]
    if teaching.has_unsought_password:
        writers = []
        teaching.remarks.append("The reflectors were not asked, as a password was entered that cannot be masked")
    down = None
    for write, member in writers:
        if member.chat is down:
            continue
        try:
            await write()
        except Garbled as garbled:
            teaching.remarks.append(str(garbled))
        except ModelFault as fault:
            teaching.remarks.append(f"The {TITLES[member.role]} was cut short. {fault}")
            down = member.chat
    mask, version = scored.instance.mask, await asyncio.to_thread(lambda: memory.version)
    return Lesson(tuple(map(mask.text, teaching.remarks)), tuple(map(mask.exchange, calls)), version)


def _uses(operator: Member, memory: Memory, scored: Scored) -> tuple[list[Use], tuple[Entry, ...]]:
    """The shortcuts that were played and the tips that were shown, from the version that the episode recalled."""
    minutes = [step.deliberation for step in scored.trajectory.steps if step.deliberation]
    # The memory may have been deleted since, and that version with it.
    with suppress(BadInput):
        then = recall_for(memory.at(minutes[0].memory_version if minutes else 0), scored.instance, operator)
        entries = {entry.id: entry for entry in then.shortcuts}
        used = (each.shortcut_use for each in minutes if each.shortcut_use and each.shortcut_use.entry in entries)
        # A model that cannot keep to the form would otherwise retire every tip.
        tips = () if scored.trajectory.exit is Exit.UNREADABLE else then.tips
        return [Use(entry=entries[use.entry], result=use.result, detail=use.detail) for use in used], tips
    return [], ()


def _story(scored: Scored, coming: Sequence[str]) -> str:
    played = scored.trajectory
    lines = [_step_line(number, step) for number, step in enumerate(played.steps, 1)]
    if len(lines) > _MOST_STEPS:
        lines[_MOST_STEPS // 2 : -_MOST_STEPS // 2] = ["(steps left out)"]
    last = next((step.deliberation for step in reversed(played.steps) if step.deliberation), None)
    return sections(
        task=played.instruction,
        last_plan=last.plan if last else "",
        steps="\n".join(lines),
        how_the_team_stopped=played.exit.replace("_", " "),
        verdict=_verdict(played),
        tasks_to_come="\n".join(coming),
    )


def _step_line(number: int, step: Step) -> str:
    index, mind = touched(step), step.deliberation
    target = None if index is None else step.screen.elements[index]
    parts = [f"{number}. {step.action}", target and f'on "{target.text or target.detail or target.id}"']
    parts.append(step.screen.package and f"in {step.screen.package}")
    if mind:
        parts += [mind.shortcut and f"(shortcut {mind.shortcut})", mind.subgoal and f"| subgoal: {mind.subgoal}"]
        if seen := mind.reflection:
            parts.append(f"| {seen.result.replace('_', ' ')} {seen.error}")
    return " ".join(" ".join(filter(None, parts)).split())[:_LONGEST_LINE]


def _verdict(played: Trajectory) -> str:
    verdict = played.verdict
    checks = (f"{'Held' if check.passed else 'Did not hold'}: {check.name}" for check in verdict.checks)
    effects = (f"Changed, though not asked for: {path}" for path in (verdict.side_effects or ())[:10])
    return "\n".join([f"The attempt {verdict.outcome}. {verdict.reason}", *checks, *effects])
