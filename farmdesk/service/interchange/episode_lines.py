"""Between a line and an episode as it is stored."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from farmdesk.records import Cause, Criteria, Ending, Outcome, Verdict
from farmdesk.service.interchange.lines import Frame, Line, Origin, outcome_of
from farmdesk.store.episodes import Detail, Seen, StoredEpisode, Summary


def episode_fields(episode: StoredEpisode, run: str, run_id: str | None) -> dict[str, Any]:
    """The fields of its line. Each image lies under frames/, by its name."""
    summary, detail = episode.summary, episode.detail
    frames = [
        Frame(
            image=seen.frame and f"frames/{seen.frame}.webp",
            package=seen.package,
            elements=seen.elements,
            thought=seen.note,
            exchange=seen.exchange,
            deliberation=seen.deliberation,
        )
        for seen in detail.screens
    ]
    played = summary.model_dump(include={"number", "seed", "phase", "stage", "update"})
    return {
        "task": summary.task_id,
        "instruction": summary.instruction,
        "frames": frames,
        "actions": [seen.action for seen in detail.screens if seen.action],
        "ending": summary.ending,
        "exit": detail.stated_exit,
        "criteria": episode.criteria,
        "definition": episode.task,
        "result": detail.verdict,
        "earlier": detail.earlier,
        "lifecycle": detail.lifecycle,
        "duration_s": detail.duration_s,
        "origin": Origin(run=run, run_id=run_id, phone=summary.phone_id, **played),
    }


def stored_episode(line: Line, frame_of: dict[str, str]) -> StoredEpisode:
    """`frame_of` gives the stored frame of each image."""
    verdict, origin = line.result or _plain_verdict(line), line.origin
    # Many harnesses log no final action. Taken as cut off, all their episodes would fail whatever a judge said.
    gave_up = bool(line.actions) and line.actions[-1].type == "abort"
    summary = Summary(
        task_id=line.task or (line.definition or {}).get("id") or line.instruction,
        instruction=line.instruction,
        phone_id=origin.phone,
        outcome=verdict.outcome,
        ending=line.ending or (Ending.ABORT if gave_up else Ending.COMPLETE),
        steps=len(line.actions),
        reward=verdict.reward,
        kept=True,
        **origin.model_dump(exclude={"run", "run_id", "phone"}),
    )
    screens = tuple(
        Seen(
            frame=frame.image and frame_of[frame.image],
            package=frame.package,
            elements=frame.elements,
            action=action,
            note=frame.thought,
            exchange=frame.exchange,
            deliberation=frame.deliberation,
        )
        for frame, action in zip_longest(line.frames, line.actions)
    )
    detail = Detail(
        verdict=verdict,
        lifecycle=line.lifecycle,
        duration_s=line.duration_s,
        screens=screens,
        criteria=line.criteria,
        earlier=line.earlier,
        stated_exit=line.exit,
    )
    episode = StoredEpisode(summary=summary, detail=detail, task=line.definition)
    criteria: Criteria = episode.criteria
    detail.criteria = criteria if line.result else replace(criteria, needs_judge=True)
    return episode


def _plain_verdict(line: Line) -> Verdict:
    if line.verdict is None:
        return Verdict(Outcome.UNSCORED, "It was imported without a verdict", Cause.NO_JUDGE)
    return Verdict(outcome_of(line.verdict), "It was imported with this verdict", reward=float(line.verdict == "pass"))
