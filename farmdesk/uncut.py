"""Work that a cancellation must not cut in half."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

Result = TypeVar("Result")


async def uncut(work: Awaitable[Result], on_cancel: Callable[[], object] = lambda: None) -> Result:
    """A cancellation goes through only once the work has finished. `on_cancel` may tell it to hurry."""
    task = asyncio.ensure_future(work)
    cancellation: asyncio.CancelledError | None = None
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError as error:
            cancellation = error
            on_cancel()
    result = task.result()
    if cancellation:
        raise cancellation
    return result
