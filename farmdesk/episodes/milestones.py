"""The step at which each of a task's checks came to hold."""

from collections.abc import Sequence

from farmdesk.records import CheckResult


class Milestones:
    def __init__(self, first: Sequence[CheckResult]) -> None:
        self.held_from: tuple[int | None, ...] = tuple(0 if check.passed else None for check in first)

    def note(self, steps: int, checks: Sequence[CheckResult]) -> None:
        """One that is undone counts from when it is done again."""
        pairs = zip(self.held_from, checks, strict=True)
        self.held_from = tuple((steps if since is None else since) if check.passed else None for since, check in pairs)
