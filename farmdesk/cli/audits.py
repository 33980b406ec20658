"""`farmdesk judges measure` and `farmdesk judges apply`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from farmdesk.cli.common import emit, emit_fields, emit_table, note, options
from farmdesk.cli.in_process import JOB, call, followed

if TYPE_CHECKING:
    from farmdesk.service.audits.api import Applied, JudgingPlan, Measured
    from farmdesk.service.local import Service

JudgeArgument = Annotated[str, typer.Argument(metavar="JUDGE", help="A judge, NAME@VERSION, or a model.")]

_FIGURES = ("n", "tp", "fp", "fn", "tn", "precision", "recall", "f1", "kappa")
_TASKS_NAMED = 5


def measure(
    judge: JudgeArgument,
    tasks: Annotated[str, typer.Option(metavar="SET", help="Tasks with state checks and solutions.")] = "starter",
    episodes: Annotated[int, typer.Option(metavar="N", help="About half are successes.")] = 300,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same episodes.")] = 0,
) -> None:
    """Measure a judge against state checks, on simulated successes, near misses and false claims."""

    async def work(service: "Service") -> tuple["Measured", dict[str, Any]]:
        plan = await service.plan_measure(judge, tasks, episodes, seed)
        _announce(plan)
        measured = await followed(service, service.measure_judge(plan.judge, tasks, episodes, seed, JOB))
        return measured, await _figures(service, measured)

    measured, figures = call(work)
    for reason, ids in measured.unusable_tasks.items():
        named = ", ".join(ids[:_TASKS_NAMED]) + ", ..." * (len(ids) > _TASKS_NAMED)
        note(f"Left out {len(ids):,} of the tasks ({reason}): {named}")
    if measured.episodes < episodes:
        note(f"These tasks give only {measured.episodes:,} episodes that differ; more tasks or parameters give more")
    kinds = {
        kind: {"episodes": tally.episodes, "unscored": tally.unscored, "wrong": tally.wrong}
        | {"false_pass_rate": None, "false_fail_rate": None}
        | {"false_fail_rate" if tally.succeeds else "false_pass_rate": tally.error_rate}
        for kind, tally in measured.kinds.items()
    }
    if options.json:
        emit(figures | {"episodes": measured.episodes, "kinds": kinds, "unusable_tasks": measured.unusable_tasks}, "")
        return
    emit_fields(figures)
    emit(None, "")
    columns = ("kind", "episodes", "unscored", "false_pass_rate", "false_fail_rate")
    emit_table([{"kind": kind} | row for kind, row in kinds.items()], columns, empty="")


def apply(
    judge: JudgeArgument,
    label_set: Annotated[str, typer.Option("--set", metavar="NAME", help="The label set.")],
) -> None:
    """Judge a label set's stored episodes. Running it again asks only for what is missing."""

    async def work(service: "Service") -> dict[str, Any]:
        plan = await service.plan_apply(label_set, judge)
        _announce(plan)
        return await _figures(service, await followed(service, service.apply_judge(label_set, plan.judge, JOB)))

    emit_fields(call(work))


def _announce(plan: "JudgingPlan") -> None:
    if plan.hosts and plan.to_judge:
        note(f"Screenshots of up to {plan.to_judge:,} episodes go to {', '.join(plan.hosts)}")


async def _figures(service: "Service", applied: "Applied") -> dict[str, Any]:
    figures = {"set": applied.label_set} | applied.model_dump(include={"judge", "judged", "already_judged"})
    figures |= {"unscored": applied.unscored, "passed_over": applied.passed_over}
    if not applied.judged + applied.already_judged:
        return figures
    report = await service.label_report(applied.label_set, applied.judge)
    failures, successes = report.fp + report.tn, report.tp + report.fn
    return (
        figures
        | {name: getattr(report, name) for name in _FIGURES}
        | {"false_pass_rate": report.fp / failures if failures else None}
        | {"false_fail_rate": report.fn / successes if successes else None}
    )
