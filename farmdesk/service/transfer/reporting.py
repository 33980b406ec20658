"""From four evaluations to the report, with what must be said beside its figures."""

from collections.abc import Iterator

from farmdesk.judges.statistics.intervals import Estimate
from farmdesk.service.calibration.api import Interval
from farmdesk.service.transfer import statistics
from farmdesk.service.transfer.api import FourRuns, Played, Side, TaskTransfer, TransferReport
from farmdesk.service.transfer.evaluations import Evaluated, read_evaluation, require_comparable
from farmdesk.workspace import Workspace

_MOST_NAMED = 3


class _Pair:
    """Both agents on one kind of phone."""

    def __init__(self, where: str, base: Evaluated, trained: Evaluated) -> None:
        self.where, self.base, self.trained = where, base, trained
        self._rates = before, after = _rates(base), _rates(trained)
        self.gains = {task: after[task] - before[task] for task in before if task in after}

    def side(self) -> Side:
        base, trained = map(self._played, (self.base, self.trained), self._rates)
        return Side(
            base=base,
            trained=trained,
            tasks=len(self.gains),
            unpaired=sorted(self.base.versions.keys() - self.gains.keys()),
            gain=_interval(statistics.gain(self.gains)) if self.gains else None,
            judges=sorted(self.base.judges | self.trained.judges),
        )

    def _played(self, run: Evaluated, rates: dict[str, float]) -> Played:
        paired = {task: rates[task] for task in self.gains}
        return Played(
            run=run.run,
            success=_interval(statistics.rate(paired)) if paired else None,
            episodes=sum(each.scored + each.unscored for each in run.by_task.values()),
            unscored=sum(each.unscored for each in run.by_task.values()),
            unscored_by_cause=run.unscored_by_cause,
        )


def report(workspace: Workspace, runs: FourRuns) -> TransferReport:
    four = {role: read_evaluation(workspace, run) for role, run in runs}
    require_comparable(**four)
    sim = _Pair("simulators", four["base_sim"], four["trained_sim"])
    real = _Pair("real phones", four["base_real"], four["trained_real"])
    share = statistics.retained(sim.gains, real.gains) if sim.gains and real.gains else None
    sides, retained = (sim.side(), real.side()), _interval(share) if share else None
    phones = {phone.id: phone.served for phone in (*real.base.phones, *real.trained.phones)}
    by_task = [
        TaskTransfer(
            task=task,
            gain_sim=sim.gains.get(task),
            gain_real=real.gains.get(task),
            **{role: run.by_task.get(task) for role, run in four.items()},
        )
        for task in sorted(sim.base.versions | real.base.versions)
    ]
    return TransferReport(
        base=sim.base.agent,
        trained=sim.trained.agent,
        simulators=sides[0],
        real=sides[1],
        retained=retained,
        conclusion=_conclusion(*sides, retained),
        served=[phone_id for phone_id, is_served in phones.items() if is_served],
        notes=[*_on_served(phones), *_on_side(sim, sides[0]), *_on_side(real, sides[1]), *_on_both(sim, real)],
        by_task=by_task,
    )


def _conclusion(sim: Side, real: Side, retained: Interval | None) -> str:
    if not (sim.gain and real.gain):
        where = "real phones" if sim.gain else "simulators"
        return f"The share retained is undetermined: on {where}, no task has a scored episode of both agents."
    gain = f"{sim.gain.low * 100:+z.0f} to {sim.gain.high * 100:+z.0f} points"
    if sim.gain.high < 0:
        return f"The share retained is undetermined: on simulators the trained agent is the worse ({gain})."
    if not retained:
        return (
            f"The share retained is undetermined: the gain on simulators cannot be told from 0 ({gain}). "
            "More tasks would narrow that."
        )
    doubt = " The gain on real phones cannot be told from 0." * (real.gain.low <= 0 <= real.gain.high)
    return (
        f"Real phones retain {retained.value:z.0%} of the gain on simulators; "
        f"with 95% confidence, {retained.low:z.0%} to {retained.high:z.0%}.{doubt}"
    )


def _on_served(phones: dict[str, bool]) -> Iterator[str]:
    if all(phones.values()):
        yield "The real phones are served simulators, so this tests the way through adb, and says nothing of Android."
    elif served := sum(phones.values()):
        yield f"Served simulators are among the real phones: {served:,} of {len(phones):,}."


def _on_side(pair: _Pair, side: Side) -> Iterator[str]:
    if side.judges:
        yield f"The rates on {pair.where} rest on the judge {side.judges[0]}. The intervals leave out its errors."
    if unscored := side.base.unscored + side.trained.unscored:
        causes = ", ".join(sorted(side.base.unscored_by_cause | side.trained.unscored_by_cause)).replace("_", " ")
        episodes = side.base.episodes + side.trained.episodes
        yield f"Unscored on {pair.where}, and in no rate: {unscored:,} of {episodes:,} episodes ({causes})."
    if left_out := side.unpaired:
        more = f" and {len(left_out) - _MOST_NAMED:,} more" * (len(left_out) > _MOST_NAMED)
        yield f"Left out on {pair.where}, as not scored for both agents: {', '.join(left_out[:_MOST_NAMED])}{more}."
    if pair.base.settings["seed"] != pair.trained.settings["seed"]:
        yield f"On {pair.where} the agents played different instances, as the runs' seeds differ."


def _on_both(sim: _Pair, real: _Pair) -> Iterator[str]:
    if {phone.id for phone in real.base.phones} != {phone.id for phone in real.trained.phones}:
        yield "The agents had different real phones, which may account for part of the gain there."
    tasks = [{task: pair.base.versions[task] for task in pair.gains} for pair in (sim, real)]
    if all(tasks) and tasks[0] != tasks[1]:
        is_varied = sim.base.settings.get("conditions", "") != real.base.settings.get("conditions", "")
        what = "tasks or conditions" if is_varied else "tasks"
        yield f"The two gains rest on different {what}, so the share reflects the {what} as well as the phones."
    if sim.base.settings["split"] != "held-out":
        yield "The instances were not held out, so the trained agent may have practised them."


def _rates(run: Evaluated) -> dict[str, float]:
    return {task: each.success_rate for task, each in run.by_task.items() if each.success_rate is not None}


def _interval(estimate: Estimate) -> Interval:
    return Interval(**estimate._asdict())
