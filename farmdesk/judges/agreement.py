"""How far two sets of passes and fails agree, by plain counts, without the slow import of the statistics."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Confusion:
    """A measure is None where its denominator is 0."""

    tp: int
    fp: int
    fn: int
    tn: int

    @classmethod
    def count(cls, labels_and_verdicts: Iterable[tuple[bool, bool]]) -> "Confusion":
        pairs = Counter(labels_and_verdicts)
        return cls(tp=pairs[True, True], fp=pairs[False, True], fn=pairs[True, False], tn=pairs[False, False])

    @property
    def n(self) -> int:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def agreement(self) -> float | None:
        return _ratio(self.tp + self.tn, self.n)

    @property
    def kappa(self) -> float | None:
        """Cohen's (observed - chance) / (1 - chance), with both scaled by n squared to stay whole numbers."""
        chance = (self.tp + self.fp) * (self.tp + self.fn) + (self.tn + self.fn) * (self.tn + self.fp)
        return _ratio((self.tp + self.tn) * self.n - chance, self.n**2 - chance)


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
