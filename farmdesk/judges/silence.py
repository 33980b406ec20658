"""Telling a judge that is down from one that fails on a single episode."""

from time import monotonic

from farmdesk.records import Cause, Judgement

MOST_IN_A_ROW = 3
# With one more timeout of the default length, that is still under a minute.
LONGEST_S = 10.0


class Silence:
    """The questions that a judge has left without any reply, since it last gave one. An unreadable reply is one."""

    def __init__(self, *, has_model: bool) -> None:
        self.unanswered: list[Judgement] = []
        self._has_model = has_model
        self._answered_at = self._began = self._noted_at = 0.0

    @property
    def seconds(self) -> float:
        return self._noted_at - self._began if self.unanswered else 0

    @property
    def is_outage(self) -> bool:
        return len(self.unanswered) >= MOST_IN_A_ROW or self.seconds > LONGEST_S

    def note(self, judgement: Judgement, asked_at: float) -> bool:
        """Whether it went unanswered. `asked_at` is by the monotonic clock."""
        if judgement.cause is Cause.JUDGE and not judgement.exchanges:
            self._began = max(self._answered_at, min(self._began, asked_at) if self.unanswered else asked_at)
            self._noted_at = monotonic()
            self.unanswered.append(judgement)
            return True
        # What a first stage decides by itself is no sign of life from the model.
        if judgement.exchanges or not self._has_model:
            self._answered_at = monotonic()
            self.unanswered.clear()
        return False
