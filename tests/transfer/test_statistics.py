import numpy as np
import pytest
from scipy import stats

from farmdesk.service.transfer.statistics import gain, rate, retained


def by_task(values, first=0):
    return {f"task-{number}": float(value) for number, value in enumerate(values, first)}


def graded(rng, tasks):
    base = rng.beta(1, 4, tasks)
    trained = base + (1 - base) * rng.beta(4, 1.5, tasks)
    return base, trained, 0.8 * base, 0.8 * base + (trained - base) * rng.beta(3, 2, tasks)


def all_or_none(share):
    return lambda rng, tasks: (np.zeros(tasks), np.ones(tasks), np.zeros(tasks), 1.0 * (rng.random(tasks) < share))


def opposed(rng, tasks):
    ease = rng.random(tasks)
    return np.zeros(tasks), 0.3 + 0.7 * ease, np.full(tasks, 0.2), 1 - ease


WORLDS = {"graded": graded, "nearly none": all_or_none(0.07), "nearly all": all_or_none(0.93), "opposed": opposed}


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize(("tasks", "repeats", "same_tasks"), [(12, 3, True), (30, 3, False), (100, 1, True)])
def test_the_interval_covers_the_true_share(world, tasks, repeats, same_tasks):
    rng, draw, found = np.random.default_rng(0), WORLDS[world], []
    base_sim, trained_sim, base_real, trained_real = (each.mean() for each in draw(rng, 500_000))
    truth = (trained_real - base_real) / (trained_sim - base_sim)
    for _ in range(400):
        chances = draw(rng, tasks)
        chances = chances if same_tasks else (*chances[:2], *draw(rng, tasks)[2:])
        seen = [rng.binomial(repeats, each) / repeats for each in chances]
        found.append(retained(by_task(seen[1] - seen[0]), by_task(seen[3] - seen[2], 0 if same_tasks else tasks)))
    given = [share for share in found if share]
    assert len(given) > 0.85 * len(found)
    assert np.mean([share.low <= truth <= share.high for share in given]) >= 0.93


@pytest.mark.parametrize("slope", [0.6, -0.6])
def test_with_many_tasks_it_is_fiellers_interval(slope):
    rng, tasks = np.random.default_rng(1), 20_000
    simulated = rng.uniform(-0.4, 0.8, tasks)
    real = slope * simulated + rng.uniform(-0.3, 0.3, tasks)
    (var_s, cov), (_, var_r) = np.cov(simulated, real) / tasks * stats.t.ppf(0.975, tasks - 1) ** 2
    s, r = simulated.mean(), real.mean()
    low, high = sorted(np.roots([s * s - var_s, -2 * (r * s - cov), r * r - var_r]))
    assert retained(by_task(simulated), by_task(real)) == pytest.approx((r / s, low, high), abs=0.04 * (high - low))


def test_without_a_gain_on_simulators_a_share_is_seldom_given():
    rng = np.random.default_rng(2)
    gains = (rng.binomial(3, 0.5, (500, 40)) - rng.binomial(3, 0.5, (500, 40))) / 3
    assert np.mean([retained(by_task(each), by_task(np.ones(40))) is not None for each in gains]) <= 0.025


@pytest.mark.parametrize("gains", [[1], [1] * 5, [0] * 50, [-1] * 50, [1, -1] * 25])
def test_it_is_undetermined_with_too_few_tasks_no_gain_or_a_loss(gains):
    assert retained(by_task(gains), by_task(gains)) is None


def test_unanimous_tasks_still_leave_doubt():
    doubt = 1 - 0.025 ** (1 / 10)
    assert rate(by_task([0] * 10)) == pytest.approx((0, 0, doubt), abs=1e-4)
    assert rate(by_task([1] * 10)) == pytest.approx((1, 1 - doubt, 1), abs=1e-4)
    assert gain(by_task([1] * 10)) == pytest.approx((1, 1 - 2 * doubt, 1), abs=1e-4)
    whole, none = (retained(by_task([1] * 10), by_task([real] * 10)) for real in (1, 0))
    assert whole == pytest.approx((1, 1 - 2 * doubt, 1 / (1 - 2 * doubt)), abs=1e-3)
    assert none.low < -0.1 < none.value == 0 < 0.1 < none.high
