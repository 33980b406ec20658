"""`farmdesk runs tensorboard`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from farmdesk.cli.common import emit
from farmdesk.cli.in_process import call, output_file
from farmdesk.errors import BadInput


def tensorboard(
    name: Annotated[str, Argument(metavar="RUN")],
    out: Annotated[Path, Argument(metavar="OUT", help="A folder. Runs that share one are shown together.")],
) -> None:
    """Write a run's curves to OUT/RUN, for `tensorboard --logdir OUT`."""
    from farmdesk.service.training.api import EVENTS_FILE

    events, path = call(lambda service: service.tensorboard_events(name)), out / name / EVENTS_FILE
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"The folder {path.parent} cannot be made ({error.strerror}); choose another path") from None
    with output_file(path) as file:
        file.write(events)
    emit({"run": name, "path": str(path)}, f"Wrote {path}")
