"""Commands call the service's operations in their own process, so they need no running service."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from farmdesk.cli.common import current_workspace, note
from farmdesk.errors import BadInput
from farmdesk.workspace import replacing

if TYPE_CHECKING:
    from farmdesk.service.local import Service

R = TypeVar("R")
JOB = "command"
_LOOK_EVERY_S, _LOG_EVERY_S = 0.2, 5


def call(operation: Callable[["Service"], Awaitable[R]]) -> R:
    import asyncio

    from farmdesk.service.local import open_service

    async def opened() -> R:
        async with open_service(current_workspace(), one_shot=True) as service:
            return await operation(service)

    return asyncio.run(opened())


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """A file that was there stays as it was unless all goes well."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device, such as /dev/stdout, must be written to and not replaced.
            with path.open("wb") as file:
                yield file
        else:
            with replacing(path.resolve()) as file:
                yield file
    except OSError as error:
        raise BadInput(f"{path} cannot be written ({error.strerror}); choose another path") from None


async def followed(service: "Service", operation: Awaitable[R]) -> R:
    """Notes the progress of an operation that was given `JOB` as its job."""
    import asyncio
    import time

    work, stage, logged_at = asyncio.ensure_future(operation), "", 0.0
    while not (await asyncio.wait([work], timeout=_LOOK_EVERY_S))[0]:
        progress = await service.job_progress(JOB)
        if progress.stage and (progress.stage != stage or time.monotonic() > logged_at + _LOG_EVERY_S):
            note(f"{progress.stage}: {progress.done:,} of {progress.total:,}")
            stage, logged_at = progress.stage, time.monotonic()
    return work.result()
