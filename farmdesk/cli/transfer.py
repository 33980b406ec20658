"""`farmdesk transfer ...`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from farmdesk.cli.common import emit, emit_table, note, options
from farmdesk.cli.in_process import call
from farmdesk.cli.runs import name_hosts
from farmdesk.errors import BadInput, FarmDeskError

if TYPE_CHECKING:
    from farmdesk.service.calibration.api import Interval
    from farmdesk.service.local import Service
    from farmdesk.service.transfer.api import FourRuns, TransferReport

app = typer.Typer(help="See how much of a gain on simulators holds on real phones.", no_args_is_help=True)

POLL_S = 0.25
Wait = Annotated[bool, typer.Option("--wait", help="Wait for the four runs, and print the report.")]


@app.command()
def start(
    training: Annotated[str, typer.Argument(metavar="RUN", help="A training run.")],
    phones: Annotated[str, typer.Option(metavar="ID,ID", help="The real phones.")],
    base: Annotated[str, typer.Option(metavar="AGENT", help="Else policy:RUN@0.")] = "",
    trained: Annotated[str, typer.Option(metavar="AGENT", help="Else policy:RUN@best, or the latest.")] = "",
    tasks: Annotated[str, typer.Option(metavar="SET_OR_FILE", help="For the simulators. Else the run's.")] = "",
    real_tasks: Annotated[str, typer.Option(metavar="SET_OR_FILE", help="For the real phones. Else the same.")] = "",
    simulators: Annotated[int, typer.Option(metavar="N", help="How many to play on.")] = 8,
    repeats: Annotated[int, typer.Option(metavar="K", help="How often to play each task.")] = 3,
    seed: Annotated[int, typer.Option(metavar="S", help="Decides each episode's instance.")] = 0,
    judge: Annotated[str, typer.Option(metavar="MODEL", help="A model or a judge, for tasks that need one.")] = "",
    name: Annotated[str, typer.Option(help="The four runs are named after it.")] = "",
    wait: Wait = False,
) -> None:
    """Evaluate a base agent and a trained one, on simulators and on real phones, in the background."""
    from farmdesk.service.transfer.api import TransferOrder

    order = TransferOrder(
        training=training,
        phones=phones,
        base=base,
        trained=trained,
        tasks=tasks,
        real_tasks=real_tasks,
        simulators=simulators,
        repeats=repeats,
        seed=seed,
        judge=judge,
        name=name,
    )
    name_hosts(base, judge)
    name_hosts(trained, "")
    started = call(lambda service: service.start_transfer(order))
    words = (
        f"Started {started.name}; `farmdesk transfer report {started.name}` reports once its four runs have finished"
    )
    if wait:
        note(words)
        report([started.name], wait)
    else:
        emit(started.model_dump(), words)


@app.command("list")
def list_transfers() -> None:
    """List the transfers, newest first."""
    rows = [each.model_dump() for each in call(lambda service: service.list_transfers())]
    emit_table(rows, ("name", "training"), empty="No transfers yet; `farmdesk transfer start` starts one")


@app.command()
def report(
    names: Annotated[list[str], typer.Argument(metavar="NAME | BASE_SIM TRAINED_SIM BASE_REAL TRAINED_REAL")],
    wait: Wait = False,
) -> None:
    """Report on a transfer, or on any four finished evaluations."""

    async def make(service: "Service") -> "TransferReport":
        runs = await _four_runs(service, names)
        if wait:
            await await_runs(service, [name for _, name in runs])
        return await service.transfer_report(runs)

    made = call(make)
    emit(made.model_dump(), f"{made.trained} against {made.base}")
    if not options.json:
        rows = [
            {"on": where, "tasks": side.tasks, "base": _span(side.base.success), "trained": _span(side.trained.success)}
            | {"gain": _span(side.gain, "+"), "unscored": side.base.unscored + side.trained.unscored}
            for where, side in (("simulators", made.simulators), ("real phones", made.real))
        ]
        emit_table(rows, tuple(rows[0]), empty="")
        emit(None, "\n".join([made.conclusion, *made.notes]))


async def _four_runs(service: "Service", names: list[str]) -> "FourRuns":
    from farmdesk.service.transfer.api import FourRuns

    if len(names) == len(FourRuns.model_fields):
        return FourRuns(**dict(zip(FourRuns.model_fields, names, strict=True)))
    if len(names) > 1:
        raise BadInput(f"A report takes a transfer's name or four runs, not {len(names)} names; correct them")
    if found := [each.runs for each in await service.list_transfers() if each.name == names[0]]:
        return found[0]
    raise BadInput(f"There is no transfer {names[0]!r} with all its runs; `farmdesk transfer list` shows them")


async def await_runs(service: "Service", names: Sequence[str]) -> None:
    import asyncio

    from farmdesk.runs.status import ENDED

    left = list(names)
    while left:
        for run in [await service.get_run(name) for name in left]:
            if run.state == "finished":
                left.remove(run.run)
                note(f"{run.run}: finished")
            elif run.state in ENDED:
                why = f": {run.error}" if run.error else f"; `farmdesk runs resume {run.run}` continues it"
                raise FarmDeskError(f"Run {run.run} has ended as {run.state}{why}")
        await asyncio.sleep(POLL_S)


def _span(interval: "Interval | None", sign: str = "") -> str:
    return f"{interval.value:{sign}z.0%} ({interval.low:z.0%} to {interval.high:z.0%})" if interval else ""
