"""How a caller hears of an episode that has no reward."""

from farmdesk.errors import FarmDeskError
from farmdesk.records import Cause


class Unscored(FarmDeskError):
    """The episode says nothing about the agent. Drop its steps, and call `reset`."""

    def __init__(self, cause: "Cause | Unscored", reason: str = "") -> None:
        """`AsyncVectorEnv` makes a worker's error anew, from the error itself."""
        if isinstance(cause, Unscored):
            reason, cause = cause.reason, cause.cause
        super().__init__(cause, reason)
        self.cause: Cause = cause
        self.reason: str = reason

    def __str__(self) -> str:
        return f"The episode is unscored ({self.cause}), so drop its steps and reset: {self.reason}"
