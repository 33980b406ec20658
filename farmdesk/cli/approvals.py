"""`farmdesk approvals ...`"""

from typing import Annotated

import typer

from farmdesk.cli.common import emit, emit_table
from farmdesk.cli.in_process import call

app = typer.Typer(help="Answer what agents are waiting for.", no_args_is_help=True)

RequestId = Annotated[str, typer.Argument(metavar="ID")]


@app.command("list")
def list_requests() -> None:
    """List the actions and questions that wait, the most urgent first."""
    requests = call(lambda service: service.list_requests())
    rows = [each.model_dump(mode="json") | {"action": each.action.to_json()} for each in requests]
    emit_table(rows, ("id", "kind", "holder", "phone_id", "instruction", "what"), empty="Nothing is waiting")


@app.command()
def approve(request: RequestId) -> None:
    """Let the action be carried out."""
    _answer(request, True, "Approved")


@app.command()
def deny(request: RequestId) -> None:
    """Refuse the action, which fails its episode, or decline the question."""
    _answer(request, False, "Denied")


@app.command()
def answer(request: RequestId, text: Annotated[str, typer.Argument(metavar="TEXT")]) -> None:
    """Answer an agent's question."""
    _answer(request, text, "Answered")


def _answer(request: str, reply: bool | str, done: str) -> None:
    call(lambda service: service.answer_request(request, reply))
    emit({done.lower(): request}, f"{done} {request}")
