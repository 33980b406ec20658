import numpy as np
import pytest
from scipy.stats import binomtest

from benchmarks.coverage import Case, simulate
from farmdesk.judges.parts import part_of
from farmdesk.judges.statistics.corrected import corrected_rate
from farmdesk.judges.statistics.measures import MEASURES, calibrate, compare


def judged(seed, size, success=0.4, right=0.85):
    random = np.random.default_rng(seed)
    labels = (random.random(size) < success).astype(int)
    return random, labels, np.where(random.random(size) < right, labels, 1 - labels)


def test_the_split_is_frozen_and_even():
    assert [part_of(task) for task in ("wifi-off", "a", "b", "打开")] == ["test", "test", "development", "test"]
    assert 470 < sum(part_of(f"task-{at}") == "test" for at in range(1000)) < 530


@pytest.mark.parametrize("seed", range(5))
def test_weighted_measures_match_scikit_learn(seed):
    from sklearn import metrics

    random, labels, verdicts = judged(seed, 150)
    weights = 1 / random.uniform(0.05, 1, 150)
    scores = [metrics.accuracy_score, metrics.precision_score, metrics.recall_score, metrics.f1_score]
    expected = [score(labels, verdicts, sample_weight=weights) for score in (*scores, metrics.cohen_kappa_score)]
    expected.append(1 - metrics.recall_score(labels, verdicts, pos_label=0, sample_weight=weights))
    found = calibrate(labels, verdicts, weights, random.integers(0, 20, 150))
    assert [found[name].value for name in MEASURES] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("labelled", "size", "right"), [(30, 500, 0.9), (200, 400, 1), (200, 5000, 0.9), (50, 900, 0.2)]
)
def test_the_corrected_rate_matches_ppi_python_with_its_power_tuning(labelled, size, right):
    from ppi_py import ppi_mean_pointestimate

    for seed in range(10):
        _, labels, verdicts = judged(seed, size, right=right)
        [expected] = ppi_mean_pointestimate(labels[:labelled], verdicts[:labelled], verdicts[labelled:])
        weights = (np.arange(size) < labelled) * 3.0
        assert corrected_rate(labels, verdicts, weights, np.arange(size)).value == pytest.approx(expected)


def test_the_corrected_rate_of_a_stratified_sample_matches_ppi_python():
    from ppi_py import ppi_mean_pointestimate

    _, labels, verdicts = judged(0, 2000, success=0.15)
    weights = np.zeros(2000)
    for verdict in (0, 1):
        weights[np.flatnonzero(verdicts == verdict)[:50]] = (verdicts == verdict).sum() / 50
    taken = weights > 0
    [expected] = ppi_mean_pointestimate(labels[taken], verdicts[taken], verdicts, w=weights[taken])
    assert corrected_rate(labels, verdicts, weights, np.arange(2000)).value == pytest.approx(expected)


@pytest.mark.parametrize("errors", [0, 1, 7, 30])
def test_independent_items_get_the_exact_binomial_interval(errors):
    verdicts = (np.arange(30) < errors).astype(int)
    found = calibrate(np.zeros(30, int), verdicts, np.ones(30), np.arange(30))["false_pass_rate"]
    assert found[1:] == pytest.approx(tuple(binomtest(errors, 30).proportion_ci()), abs=1e-5)


def test_copies_of_a_task_add_no_certainty():
    _, labels, verdicts = judged(1, 40)
    once = (labels, verdicts, np.ones(40), np.arange(40))
    copied = calibrate(*(np.repeat(each, 25) for each in once))
    assert np.array(list(copied.values())) == pytest.approx(np.array(list(calibrate(*once).values())), abs=1e-5)


def test_pairing_shows_a_difference_that_two_intervals_would_hide():
    _, labels, first = judged(2, 300, right=0.7)
    second, sample = first.copy(), (np.ones(300), np.arange(300))
    second[np.flatnonzero(first != labels)[:15]] ^= 1
    assert calibrate(labels, second, *sample)["agreement"].low < calibrate(labels, first, *sample)["agreement"].high
    change = compare(labels, first, second, *sample)["agreement"]
    assert change.value == pytest.approx(0.05)
    assert change.low > 0


@pytest.mark.filterwarnings("error")
def test_any_tiny_table_gives_ordered_bounds_or_nothing():
    random = np.random.default_rng(0)
    for _ in range(300):
        size = random.integers(1, 6)
        labels, first, second, tasks = random.integers(0, 2, (4, size))
        weights = random.choice([1, 2.5, 20], size)
        shares = [corrected_rate(labels, first, weights * (np.arange(size) < 2), tasks)]
        found = calibrate(labels, first, weights, tasks)
        assert (found["precision"] is None) == (not first.any())
        for each in filter(None, [*shares, *found.values(), *compare(labels, first, second, weights, tasks).values()]):
            assert -2 <= each.low <= each.value <= each.high <= 2
            assert each.high - each.low > 0.05


@pytest.mark.parametrize(
    "case",
    [
        Case(30, 0.5, 0.01, 0.01),
        Case(30, 0.85, 0.3, 0.05, 5, 0.5, "verdict"),
        Case(30, 0.05, 0.02, 0.2, sampling="app"),
        Case(200, 0.2, 0.1, 0.1, 20, 1),
        Case(200, 0.5, 0.05, 0.05, 20, fooling=0.1),
    ],
)
def test_intervals_cover_the_truth(case):
    coverages = {name: coverage for name, (coverage, _) in simulate(case, 400).items() if "wilson" not in name}
    assert len(coverages) == 15
    assert min(coverages.values()) >= 0.93, coverages


@pytest.mark.parametrize("success", [0.2, 0.5, 0.9])
def test_a_judge_that_is_mostly_right_narrows_what_200_labels_give(success):
    widths = {name: width for name, (_, width) in simulate(Case(200, success, 0.1, 0.1), 100).items()}
    assert widths["corrected"] < 0.95 * min(widths["labels only"], widths["wilson"])
    assert widths["agreement"] < 1.1 * widths["wilson for agreement"]
