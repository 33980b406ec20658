"""Commands call the service's operations in their own process, so they need no running service."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from farmdesk.cli.common import current_workspace
from farmdesk.errors import BadInput
from farmdesk.workspace import replacing

if TYPE_CHECKING:
    from farmdesk.service.local import Service

R = TypeVar("R")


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
