"""`farmdesk proposals ...`"""

from typing import TYPE_CHECKING, Annotated

import typer

from farmdesk.cli.common import emit, emit_table, note
from farmdesk.cli.in_process import JOB, call, followed
from farmdesk.cli.runs import RunName
from farmdesk.errors import BadInput

if TYPE_CHECKING:
    from farmdesk.service.proposals.api import ProposalView

app = typer.Typer(help="Have a model propose tasks from a run's failures, and decide on them.", no_args_is_help=True)

Number = Annotated[int, typer.Argument(metavar="NUMBER")]


@app.command()
def make(
    run: RunName,
    proposer: Annotated[str, typer.Option(metavar="MODEL", help="A model, or own for the run's agent.")] = "own",
    count: Annotated[int, typer.Option(metavar="N")] = 5,
    task_set: Annotated[str, typer.Option("--set", metavar="NAME", help="For those admitted; else RUN-proposed.")] = "",
    validation: Annotated[str, typer.Option(metavar="SET_OR_FILE", help="Tasks that none may be like.")] = "",
) -> None:
    """Propose tasks from a run's failures. Those that a simulator verifies go to a set, and the others wait."""
    _emit(
        call(lambda service: followed(service, service.propose_tasks(run, proposer, count, task_set, validation, JOB)))
    )


@app.command("list")
def list_proposals(run: RunName) -> None:
    """List what was proposed from a run, and what became of it."""
    _emit(call(lambda service: service.list_proposals(run)))


@app.command()
def show(run: RunName, number: Number) -> None:
    """Show a proposed task whole, with its shell commands."""
    from farmdesk.tasks.files import dump_tasks

    found = next((each for each in call(lambda service: service.list_proposals(run)) if each.number == number), None)
    if not found:
        raise BadInput(f"Run {run} has no proposal {number}; `farmdesk proposals list` shows its proposals")
    lines = [f"{found.standing}: {found.reason}", *(f"Runs in the phone's shell: {each}" for each in found.commands)]
    lines += ["Its setup or teardown has moves, which pass no guard"] * found.unguarded
    emit(_row(found), "\n".join([*lines, *(["", dump_tasks([found.task])] if found.task else [])]))


@app.command()
def approve(run: RunName, number: Number) -> None:
    """Admit a task that waits. Its setup, checks and teardown may then run on real phones."""
    found = call(lambda service: service.decide_proposal(run, number, True))
    emit(_row(found), f"Proposal {number} is approved, and in the set {found.task_set}")


@app.command()
def decline(run: RunName, number: Number) -> None:
    """Turn down a task that waits."""
    emit(_row(call(lambda service: service.decide_proposal(run, number, False))), f"Proposal {number} is declined")


def _row(proposal: "ProposalView") -> dict[str, object]:
    task = proposal.task
    written = {"instruction": task and task.instruction, "task": task and task.to_json()}
    return proposal.model_dump(mode="json", exclude={"task"}) | written


def _emit(proposals: "list[ProposalView]") -> None:
    columns = ("number", "standing", "instruction", "failed_task", "reason")
    emit_table(
        [_row(each) for each in proposals], columns, empty="No proposals; `farmdesk proposals make` asks for some"
    )
    if any(each.standing == "waiting" for each in proposals):
        note("Read one that waits with `farmdesk proposals show`, then approve or decline it")
