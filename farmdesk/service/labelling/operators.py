"""How far the people who label a set agree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from farmdesk.judges.agreement import Confusion
from farmdesk.service.labelling.api import LabelItem, OperatorPair, OperatorsView
from farmdesk.service.labelling.blinding import answer_of
from farmdesk.store.label_sets import Standing


def compare_operators(standings: Sequence[Standing]) -> OperatorsView:
    """Settling a dispute changes nobody's own label, and so no figure here."""
    shared: defaultdict[tuple[str, str], list[tuple[bool, bool]]] = defaultdict(list)
    disputes = []
    for each in standings:
        passes = {author: entry.label == "pass" for author, entry in each.labels.items() if entry.label != "unsure"}
        for first, second in combinations(sorted(passes), 2):
            shared[first, second].append((passes[first], passes[second]))
        if len(set(passes.values())) > 1:
            settlement = answer_of(each.settlement) if each.settlement else None
            disputes.append(LabelItem(item=each.row.item, task=each.row.task, answer=settlement))
    counts = {pair: Confusion.count(shared[pair]) for pair in sorted(shared)}
    return OperatorsView(
        labelled=dict(sorted(Counter(author for each in standings for author in each.labels).items())),
        pairs=[
            OperatorPair(first=first, second=second, n=count.n, agreement=count.agreement, kappa=count.kappa)
            for (first, second), count in counts.items()
        ],
        disputes=disputes,
    )
