import csv
from pathlib import Path

import pytest

from farmdesk.judges.agreement import Confusion

DEVAI = Path(__file__).parents[3] / "shared/data/devai/metagpt-labels.csv"


def test_the_measures_of_a_worked_example():
    pairs = [(True, True)] * 20 + [(False, True)] * 10 + [(True, False)] * 5 + [(False, False)] * 15
    table = Confusion.count(pairs)
    assert table == Confusion(tp=20, fp=10, fn=5, tn=15)
    assert (table.agreement, table.kappa) == pytest.approx((0.7, 0.4))


def test_a_measure_with_nothing_to_divide_by_is_none():
    assert Confusion.count([]).agreement is None
    table = Confusion(tp=0, fp=0, fn=0, tn=4)
    assert (table.agreement, table.kappa) == (1, None)


@pytest.mark.skipif(not DEVAI.exists(), reason="the DevAI labels are not beside this checkout")
def test_devai_gives_its_published_agreement():
    rows = csv.DictReader(DEVAI.read_text().splitlines())
    table = Confusion.count((row["label"] == "pass", row["verdict"] == "pass") for row in rows)
    assert table == Confusion(tp=69, fp=17, fn=12, tn=268)
    assert (table.agreement, table.kappa) == pytest.approx((0.9208, 0.775), abs=0.0005)
