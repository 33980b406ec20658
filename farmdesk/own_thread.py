"""A thread for one recurring piece of work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class OwnThread(ThreadPoolExecutor):
    """Works in order. A thread keeps the most memory that it ever used, and in a pool each thread would."""

    def __init__(self, name: str) -> None:
        super().__init__(1, name)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self, work, *arguments)
