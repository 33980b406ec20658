"""A run's curves as the desk holds them."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from farmdesk.service.api import Api
from farmdesk.service.views import Curve, RunView

IMITATION = "warm_start/loss"
HELD_OUT = {"untrained": "Untrained", "before_rl": "Before RL", "after": "After RL"}
"""The moments at which success is measured on held-out instances."""
DEFAULT_SMOOTHING = 0.6


class CurveFeed:
    """Fetches only the points that are new."""

    def __init__(self, run: str, created: datetime | None = None) -> None:
        self.run, self._created = run, created
        self.curves: dict[str, Curve] = {}
        self._cursor: str | None = None

    @staticmethod
    def of(run: RunView, held: "Iterable[CurveFeed | None]") -> "CurveFeed":
        """The run's feed among those held, or a new one. A new run may have the name of one that was deleted."""
        same = (feed for feed in held if feed and (feed.run, feed._created) == (run.run, run.created))
        return next(same, CurveFeed(run.run, run.created))

    async def catch_up(self, api: Api) -> bool:
        """Whether anything changed."""
        news = await api.curves(self.run, self._cursor)
        self._cursor = news.cursor
        if news.whole:
            self.curves = {}
        for name, more in news.curves.items():
            curve = self.curves.setdefault(name, Curve(updates=[], steps=[], seconds=[], values=[]))
            for column in Curve.model_fields:
                getattr(curve, column).extend(getattr(more, column))
        return news.whole or bool(news.curves)


def smoothed(values: Sequence[float], weight: float) -> list[float]:
    """An exponential moving average, corrected so that it is not pulled towards zero at its start."""
    total = mass = 0.0
    averages = []
    for value in values:
        total, mass = total * weight + value, mass * weight + 1
        averages.append(total / mass)
    return averages
