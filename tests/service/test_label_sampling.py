from collections import Counter
from itertools import count, islice, pairwise
from random import Random

import pytest

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.judges.parts import part_of
from farmdesk.records import Cause, CheckResult, Ending, Finding, Judgement, Outcome, Verdict
from farmdesk.runs.folder import RunFolder
from farmdesk.service.labelling.api import Sampling
from farmdesk.service.labelling.building import SetBuilder
from farmdesk.service.labelling.sampling import Candidate, Key, draw
from farmdesk.store.label_sets import NewItem
from farmdesk.store.label_tables import LabelledItem
from tests.service.labelling import episode, write_run


def tasks_of(part):
    return (task for number in count() if part_of(task := f"task-{number}") == part)


def judged(task, outcome=Outcome.PASSED, checks=(), **opinion):
    judgement = Judgement(outcome, "", **opinion)
    verdict = Verdict(outcome, "", judgement.cause, checks, judgement=judgement)
    return episode(task=task, verdict=verdict, needs_judge=True)


def rows(service, name="set"):
    return [each.row for each in service._label_sets.standings(name)]


@pytest.fixture
def rare_failures(workspace):
    write_run(workspace, "run", [episode(passed=number >= 10) for number in range(50)])


async def test_a_stratified_sample_records_each_stratums_chance_also_once_topped_up(service, rare_failures):
    async def chances(size):
        await service.queue_for_labels("set", "run", Sampling(method="stratified", size=size))
        return Counter((row.verdict, row.chance) for row in rows(service))

    assert await chances(8) == {("fail", 0.4): 4, ("pass", 0.1): 4}
    assert await chances(8) == {("fail", 0.8): 8, ("pass", 0.2): 8}
    assert await chances(10) == {("fail", 1): 10, ("pass", 0.4): 16}
    assert await service.queue_for_labels("set", "run") == 24
    assert {row.chance for row in rows(service)} == {1}


async def test_an_imported_sample_is_not_topped_up_with_guessed_chances(service, rare_failures):
    await service.queue_for_labels("set", "run", sample := Sampling(method="uniform", size=5))
    service._label_sets.add("copy", [NewItem(LabelledItem(**row.model_dump())) for row in rows(service)])
    with pytest.raises(BadInput, match="imported sample of run run"):
        await service.queue_for_labels("copy", "run", sample)
    assert await service.queue_for_labels("copy", "run") == 45
    assert {row.chance for row in rows(service, "copy")} == {1}


async def test_a_seed_fixes_the_sample_and_several_runs_are_sampled_as_one(service, workspace, rare_failures):
    write_run(workspace, "more", [episode() for _ in range(30)])
    for name, seed in (("set", 1), ("same", 1), ("other", 2)):
        assert (
            await service.queue_for_labels(name, ["run", "more"], Sampling(method="uniform", size=20, seed=seed)) == 20
        )
    first, same, other = ([row.item for row in rows(service, name)] for name in ("set", "same", "other"))
    assert first == same != other
    assert {row.chance for row in rows(service)} == {0.25}
    assert {item.partition("/")[0] for item in first} == {"run", "more"}


async def test_a_sample_can_be_stratified_by_difficulty(service, workspace):
    tasks = [{"id": "easy", "instruction": "Easy"}, {"id": "hard", "instruction": "Hard", "difficulty": "L3"}]
    write_run(workspace, "run", [episode(task="hard" if number < 4 else "easy") for number in range(20)], tasks)
    await service.queue_for_labels("set", "run", Sampling(method="stratified", by="difficulty", size=4))
    assert Counter((row.difficulty, row.chance) for row in rows(service)) == {("L3", 0.5): 2, ("L1", 0.125): 2}


def test_recorded_chances_are_the_true_ones_after_samples_with_different_strata():
    keys, trials = [Key("run", number) for number in range(12)], 4000
    designs = [(lambda n: "", 3), (lambda n: str(n < 3), 4), (lambda n: str(n % 3), 2)]
    times_drawn, recorded = Counter(), set()
    for seed in range(trials):
        random, chances, drawn = Random(seed), dict.fromkeys(keys, 0), set()
        for stratum, size in designs:
            sample = draw(
                [Candidate(key, stratum(key.number), chances[key], key in drawn) for key in keys], size, random
            )
            chances = sample.chances(len(sample.picks))
            drawn |= set(sample.picks)
        times_drawn.update(drawn)
        recorded.add(tuple(chances[key] for key in keys))
    [chances] = recorded
    assert [times_drawn[key] / trials for key in keys] == pytest.approx(chances, abs=0.025)


async def test_the_order_does_not_follow_the_verdict(service, workspace):
    write_run(workspace, "run", [episode(passed=number < 40) for number in range(80)])
    for name, sampling in {"all": Sampling(), "strata": Sampling(method="stratified", size=60)}.items():
        added = await service.queue_for_labels(name, "run", sampling)
        changes = sum(one.verdict != other.verdict for one, other in pairwise(rows(service, name)))
        assert 0.25 < changes / added < 0.75


async def test_episodes_with_nothing_to_label_are_left_out_and_phases_are_shown_as_such(service, workspace):
    lost = episode(verdict=Verdict(Outcome.UNSCORED, "", Cause.PHONE), ending=Ending.FAULT)
    write_run(workspace, "run", [lost, episode(phase="teardown"), episode(kept=False)])
    write_run(workspace, "lost", [lost])
    assert await service.queue_for_labels("set", "run") == 1
    assert (await service.get_label_episode("set", "run/2")).phase == "teardown"
    with pytest.raises(BadInput, match="No kept episode of lost"):
        await service.queue_for_labels("other", "lost")
    assert [each.name for each in await service.list_label_sets()] == ["set"]


async def test_doubtful_cases_come_from_development_tasks_and_have_no_chance_until_sampled(service, workspace):
    unsure, split, contradicted, unreadable, sure = islice(tasks_of("development"), 5)
    episodes = [
        judged(unsure, confidence=0.55),
        judged(split, confidence=2 / 3, parts=tuple(Finding("vote", met) for met in (True, True, False))),
        judged(contradicted, checks=(CheckResult("check", False, ""),)),
        judged(unreadable, Outcome.UNSCORED, cause=Cause.JUDGE),
        judged(sure, confidence=0.95),
        judged(sure, Outcome.FAILED, checks=(CheckResult("check", True, ""),)),
        judged(next(tasks_of("test")), confidence=0.5),
        episode(task=sure),
    ]
    write_run(workspace, "run", episodes)
    assert await service.queue_for_labels("set", "run", Sampling(method="doubtful", size=2)) == 2
    assert {row.task for row in rows(service)} == {contradicted, unreadable}
    assert await service.queue_for_labels("set", "run", Sampling(method="doubtful")) == 2
    assert {row.task: row.chance for row in rows(service)} == dict.fromkeys((unsure, split, contradicted, unreadable))
    await service.queue_for_labels("set", "run", Sampling(method="uniform", size=6))
    assert [row.chance for row in rows(service) if row.chance] == [0.75] * 6


async def test_a_cancelled_copy_leaves_a_smaller_sample_with_true_chances(service, workspace):
    def cancel_part_way(stage, done, total):
        if stage == "Copying episodes" and done == 150:
            raise FarmDeskError("Cancelled")

    write_run(workspace, "run", [episode() for _ in range(250)])
    builder = SetBuilder(service._database, service._label_sets, "set", [RunFolder(workspace, "run")], cancel_part_way)
    with pytest.raises(FarmDeskError, match="Cancelled"):
        builder.build(Sampling())
    assert [row.chance for row in rows(service)] == [0.4] * 100
    assert await service.queue_for_labels("set", "run") == 150
    assert {row.chance for row in rows(service)} == {1}
