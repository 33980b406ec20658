from itertools import combinations

import pytest
from scipy.stats import binomtest

from farmdesk.errors import BadInput
from farmdesk.service.benchmark.reporting import pass_at
from tests.transfer.stored import store_run


def stored(workspace, name, results, **more):
    store_run(workspace, name, results, **{"agent": "idle", "repeats": 4} | more)


@pytest.mark.parametrize(("k", "tries", "passed"), [(1, 4, 1), (2, 5, 2), (3, 4, 2), (4, 4, 0)])
def test_pass_at_k_is_the_share_of_all_picks_that_hold_a_pass(k, tries, passed):
    picks = list(combinations([True] * passed + [False] * (tries - passed), k))
    assert pass_at(k, tries, passed) == pytest.approx(sum(map(any, picks)) / len(picks))


async def test_tasks_count_alike_and_unscored_episodes_in_no_rate(service, workspace):
    stored(workspace, "one", "++++ +--- ---- +??? ????")
    overall = (await service.benchmark_report("one")).overall
    assert (overall.tasks, overall.episodes, overall.unscored) == (5, 20, 7)
    values = {name: figure.value for name, figure in overall.figures.items()}
    assert values == pytest.approx({"success": 2.25 / 4, "pass@2": 1.5 / 3, "pass@4": 2 / 3})


async def test_one_episode_a_task_has_the_exact_binomial_interval(service, workspace):
    stored(workspace, "one", "+ " * 7 + "- " * 23)
    success = (await service.benchmark_report("one")).overall.figures["success"]
    assert (success.low, success.high) == pytest.approx(tuple(binomtest(7, 30).proportion_ci()), abs=1e-4)


async def test_two_runs_are_compared_on_the_tasks_that_both_scored(service, workspace):
    stored(workspace, "new", "++ +- -- ++")
    stored(workspace, "old", "-- +- +- ??", wording="Do it otherwise", state="stopped")
    report = await service.benchmark_report("new", "old")
    assert [task.gain for task in report.tasks] == [1, 0, -0.5, None]
    assert report.overall.gain.value == pytest.approx(0.5 / 3) and report.overall.gain.low < 0
    assert [
        "partial" in report.notes[0],
        "better on 1 and worse on 1" in report.notes[1],
        ": 4." in report.notes[2],
    ] == [True] * 3


async def test_the_page_needs_nothing_else_and_keeps_text_as_text(service, workspace):
    stored(workspace, "one", "+-", agent="model:<script>alert(1)</script>")
    page = (await service.benchmark_page("one")).decode()
    assert "&lt;script&gt;" in page and "<script" not in page and "http://" not in page and "https://" not in page
    assert all(words in page for words in ("By app", "By difficulty", "task-0", "50.0%", "pass@2"))


async def test_a_training_run_has_no_report(service, workspace):
    stored(workspace, "one", "+", kind="training")
    with pytest.raises(BadInput, match="not an evaluation"):
        await service.benchmark_report("one")
