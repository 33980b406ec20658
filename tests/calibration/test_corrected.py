import pytest

from farmdesk.records import Ending, Outcome, Verdict
from farmdesk.runs.folder import RunFolder
from farmdesk.service.labelling.api import Answer, Sampling
from farmdesk.store.run_store import RunStore
from tests.calibration.helpers import fill, item
from tests.runs.helpers import WIFI_OFF, WIFI_ON, evaluate, task_file


class Run:
    """Twenty episodes of `idle`, of which half pass, and any that a test adds."""

    def __init__(self, service, folder):
        self.service, self.id, self.store = service, folder.manifest().id, RunStore(folder.path, "rw")
        self.episodes = {each.summary.number: each for each in self.store.episodes()}
        self.passed = [n for n, each in self.episodes.items() if each.summary.outcome is Outcome.PASSED]

    def add(self, copies, outcome=Outcome.FAILED, **fields):
        episode = self.episodes[1].model_copy(deep=True)
        episode.summary = episode.summary.model_copy(update=fields | {"outcome": outcome})
        episode.detail.verdict = Verdict(outcome, "")
        return self.store.append([episode] * copies, [])

    async def label(self, name, passes, sampling=None):
        await self.service.queue_for_labels(name, "eval", sampling)
        for each in await self.service.list_label_items(name):
            label = "pass" if int(each.item.split("/")[1]) in passes else "fail"
            await self.service.save_label(name, each.item, "first", Answer(label=label))

    async def rate(self):
        return await self.service.corrected_rate("eval")


@pytest.fixture
async def run(service, workspace, tmp_path):
    await evaluate(service, task_file(tmp_path, WIFI_OFF, WIFI_ON), repeats=10)
    return Run(service, RunFolder.find(workspace, "eval"))


async def test_only_peoples_sampled_labels_of_this_run_count_and_each_once(run, workspace):
    fill(workspace, "checks", [item("a", "pass", "pass", run_id=run.id, number=1)], truth="state")
    fill(workspace, "doubts", [item("a", "pass", "pass", run_id=run.id, number=1, chance=None)])
    fill(workspace, "namesake", [item("eval/1", "pass", "pass", run_id="deleted", number=1)])
    before = await run.rate()
    assert (before.labels, before.judged_rate, before.corrected) == (0, 0.5, None)

    await run.label("one", run.passed[:6])
    once = await run.rate()
    assert (once.labels, once.judged_rate, once.corrected.value) == (20, 0.5, pytest.approx(0.3))
    assert "Too few labels" in once.warning
    await run.label("two", run.passed[:6], Sampling(method="uniform", size=7))
    assert await run.rate() == once
    await run.label("three", run.passed[:5])
    assert (await run.rate()).labels == 19


async def test_a_stratified_sample_is_weighted_and_follows_the_current_verdicts(run):
    run.add(80)
    await run.label("set", run.passed[:5], Sampling(method="stratified", size=20))
    found = await run.rate()
    assert (found.judged_rate, found.corrected.value, found.labels_only.value) == pytest.approx((0.1, 0.05, 0.05))

    run.store.revise(dict.fromkeys(run.passed[5:8], Verdict(Outcome.FAILED, "")))
    run.store.revise(dict.fromkeys(run.passed[8:], Verdict(Outcome.UNSCORED, "")))
    run.add(9, Outcome.PASSED, phase="teardown")
    found = await run.rate()
    assert (found.episodes, found.labels) == (98, 18)
    assert (found.judged_rate, found.corrected.value) == pytest.approx((5 / 98, 5 / 98))

    run.add(50)
    assert "50 of the 148 episodes had no chance of a label" in (await run.rate()).warning


async def test_a_judge_is_neither_blamed_nor_corrected_for_an_ending(run):
    cut_off = run.add(10, ending=Ending.CUT_OFF)
    run.add(10, ending=Ending.UNREADABLE)
    await run.label("set", run.passed + cut_off[:4])
    report, found = await run.service.label_report("set"), await run.rate()
    assert (report.fn, report.unfinished, report.agreement) == (0, 4, 1)
    assert (found.judged_rate, found.corrected.value, found.labels_only.value) == pytest.approx((0.25, 0.25, 0.25))
    assert (found.labels, found.warning) == (30, "")


async def test_a_second_set_with_the_same_seed_changes_no_weight(run):
    run.add(80)
    sampling = Sampling(method="stratified", size=20)
    await run.label("first", run.passed[:5], sampling)
    await run.label("second", run.passed[:5], sampling)
    found = await run.rate()
    assert (found.labels, found.labels_only.value) == (20, pytest.approx(0.05))
