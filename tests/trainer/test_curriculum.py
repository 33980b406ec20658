from collections import Counter
from random import Random

import pytest

from farmdesk_trainer.curriculum import Curriculum
from farmdesk_trainer.experience import Experience, Rollout
from tests.trainer.test_experience import INSTANCE, rollout


def test_a_task_that_is_being_learnt_is_drawn_most_and_a_solved_one_least_but_still():
    names = ["solved", "hopeless", "rising"]
    curriculum = Curriculum(names, {}, Random(0), 0)
    for episode in range(100):
        for name, success in zip(names, (True, False, episode > 80), strict=True):
            curriculum.note(name, success, success)
    drawn = Counter(names[next(curriculum.candidates())] for _ in range(2000))
    assert drawn["rising"] > 2 * drawn["hopeless"] > 2 * drawn["solved"] > 300
    assert [drawn[name] / 2000 for name in names] == pytest.approx(curriculum.shares(), abs=0.03)
    assert sorted(curriculum.candidates()) == [0, 1, 2]
    assert curriculum.points()["task_share/rising"] == pytest.approx(1 / 3)


def test_without_it_tasks_take_turns():
    curriculum, order = Curriculum(["a", "b", "c"], {}, None, 1), []
    for _ in range(4):
        order.append(next(curriculum.candidates()))
        curriculum.took(order[-1])
    assert order == [1, 2, 0, 1]


@pytest.mark.parametrize(("algorithm", "skipped"), [("ppo", 0), ("grpo", 2), ("gigpo", 1)])
async def test_a_group_whose_advantages_would_all_be_0_is_counted_and_not_learnt_from(algorithm, skipped):
    experience = Experience(4, 5, algorithm)
    failure = Rollout(rollout(0, 0).steps, [0, 0], 0, False)
    for tries in ([failure, failure], [rollout(0), rollout(0, 0)], [rollout(0, 0), failure]):
        group = experience.open(INSTANCE, 2)
        for each in tries:
            experience.finish(group, each)
    batch = await experience.take(0)
    assert (len(batch.groups), len(batch.no_signal)) == (3 - skipped, skipped)
