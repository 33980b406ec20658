import asyncio

from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from farmdesk_trainer.experience import Experience, Rollout
from farmdesk_trainer.policies.protocol import PolicyStep

INSTANCE = instantiate(Task(id="task", instruction="Do it", max_steps=8), 0)


def rollout(*versions):
    return Rollout([PolicyStep(None, None, version) for version in versions], [0.0] * len(versions), 1, True)


async def test_a_group_is_learnt_from_only_when_whole_and_without_its_unscored_members():
    experience = Experience(batch_steps=2, max_staleness=1)
    group, taking = experience.open(INSTANCE, 3), asyncio.create_task(experience.take(0))
    experience.finish(group, rollout(0, 0))
    experience.finish(group, None)
    await asyncio.sleep(0)
    assert not taking.done()
    experience.finish(group, rollout(0))
    assert [[len(item.steps) for item in group.rollouts] for group in (await taking).groups] == [[2, 1]]


async def test_staleness_counts_from_the_oldest_step_and_over_age_groups_are_counted_by_task():
    experience = Experience(batch_steps=2, max_staleness=2)
    for versions in ((2, 5), (3, 3)):
        experience.finish(experience.open(INSTANCE, 1), rollout(*versions))
    batch = await experience.take(5)
    assert ([group.staleness(5) for group in batch.groups], batch.dropped_by_task) == ([2], {"task": 1})


async def test_rollouts_wait_while_a_full_batch_does():
    experience = Experience(batch_steps=4, max_staleness=5)
    experience.finish(experience.open(INSTANCE, 1), rollout(0, 0, 0, 0))
    assert not experience.has_room
    await experience.take(0)
    assert experience.has_room


def test_no_more_is_admitted_than_could_be_learnt_from_in_time():
    experience, admitted = Experience(batch_steps=8, max_staleness=2), 0
    while experience.has_room:
        experience.open(INSTANCE, 1)
        admitted += 1
    assert admitted == 6
