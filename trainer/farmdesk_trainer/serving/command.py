"""`farmdesk vllm`."""

import signal
from typing import Annotated, Literal

from typer import Argument, Option

from farmdesk.cli.common import current_workspace, emit_fields, note
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk_trainer.serving import environment


def vllm(
    action: Annotated[Literal["install", "status"], Argument(help="install downloads several GB.")],
    again: Annotated[bool, Option("--again", help="With install: replace the one that is there.")] = False,
) -> None:
    """Install vLLM in an environment of its own, or show the one that training would start."""
    workspace = current_workspace()
    if action == "install":
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            environment.install(workspace, note, again=again)
        except KeyboardInterrupt:
            raise FarmDeskError("Installing vLLM was cancelled, and nothing of it is kept; run it again") from None
        finally:
            signal.signal(signal.SIGTERM, before)
    elif again:
        raise BadInput("--again is for `farmdesk vllm install`; leave it out")
    version = device = problem = None
    try:
        version, device = environment.inspect(workspace)
        environment.check_device(environment.Build(version, device))
    except FarmDeskError as error:
        problem = str(error)
    installed = environment.is_installed(workspace)
    python = str(environment.interpreter(workspace)) if installed else None
    emit_fields(
        {"installed": installed, "python": python, "version": version, "device": device or None, "problem": problem}
    )
