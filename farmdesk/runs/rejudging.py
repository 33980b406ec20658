"""Judging the episodes of a run that has ended."""

import asyncio
from collections import Counter
from collections.abc import Callable

from farmdesk.errors import BadInput
from farmdesk.judges.protocol import Judge
from farmdesk.records import LACKS_JUDGEMENT, Cause, Verdict
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.judging import Judging, wants_judge
from farmdesk.runs.launch import while_ended
from farmdesk.runs.scores import Scores
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.run_store import RunStore
from farmdesk.uncut import uncut


async def judge_run(
    folder: RunFolder, judge: Judge, *, every: bool, report: Callable[[str, int, int], None]
) -> tuple[int, Counter[str]]:
    """Those that lack a judgement or, with `every`, all that need one.

    Returns how many were judged, and why the others were not. A fault never takes the place of an earlier verdict.
    """
    manifest = folder.manifest()
    if manifest.kind == "training":
        raise BadInput(
            f"Run {folder.name} has learnt from its verdicts, so they stay; add it to a label set and judge that"
        )

    def with_task(episode: StoredEpisode | None) -> StoredEpisode:
        assert episode
        episode.task = manifest.task(episode.summary.task_id)
        return episode

    def due() -> list[int]:
        verdicts = [
            (each.summary.number, each.detail.verdict) for each in store.episodes() if wants_judge(with_task(each))
        ]
        # One on which a judge has failed before comes last, so that it cannot keep the others from their turn.
        verdicts.sort(key=lambda pair: pair[1].cause is Cause.JUDGE and pair[1].judgement is not None)
        return [number for number, verdict in verdicts if every or verdict.cause in LACKS_JUDGEMENT]

    async def keep(episode: StoredEpisode, verdict: Verdict) -> None:
        if verdict.cause in LACKS_JUDGEMENT:
            faults[verdict.reason] += 1
        if verdict.cause not in LACKS_JUDGEMENT or episode.detail.verdict.cause in LACKS_JUDGEMENT:
            await uncut(asyncio.to_thread(store.revise, {episode.summary.number: verdict}))
        report("Judging", len(numbers) - judging.left, len(numbers))

    async with while_ended(folder, "a judge"):
        store, faults = await asyncio.to_thread(RunStore, folder.path, "rw"), Counter[str]()
        numbers = await asyncio.to_thread(due)
        judging = Judging(judge, lambda number: with_task(store.episode(number)), store, keep)
        judging.add(numbers)
        judging.close()
        try:
            report("Judging", 0, len(numbers))
            await judging.work()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        finally:
            await uncut(asyncio.to_thread(_recount, folder, store))
    return len(numbers) - faults.total(), faults


def _recount(folder: RunFolder, store: RunStore) -> None:
    status = folder.status()
    status.outcomes = store.outcomes()
    status.summary |= Scores.of(store.episodes()).summary()
    folder.write_status(status)
