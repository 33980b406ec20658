"""Telling that something changed, where nobody says so."""

from collections import Counter
from typing import TypeVar

from farmdesk.service.views import Topic

T = TypeVar("T")


class Changes:
    """Is told every reading, whoever made it: a desk may see a state that comes and goes between two polls."""

    def __init__(self) -> None:
        self.counts: Counter[Topic] = Counter()
        self._latest: dict[Topic, object] = {}

    def note(self, topic: Topic, reading: T) -> T:
        self.counts[topic] += reading != self._latest.get(topic)
        self._latest[topic] = reading
        return reading
