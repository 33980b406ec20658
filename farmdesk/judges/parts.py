"""The split of tasks into those that a judge may be tuned on, and those that only measure it."""

from hashlib import sha256
from typing import Literal

Part = Literal["development", "test"]


def part_of(task_id: str) -> Part:
    """Half and half, and the same in every set and workspace. A change here would leak tuned tasks into the test."""
    return "development" if sha256(task_id.encode()).digest()[0] < 128 else "test"
