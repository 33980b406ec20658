import asyncio
from types import SimpleNamespace

import pytest

from farmdesk.agents.baselines import Reference
from farmdesk.runs.crew import Crew
from farmdesk.runs.dispatch import Dispatch, Order
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.tasks.instances import Template
from farmdesk.tasks.model import Task
from tests.lasting_phone import CLOCK, LastingPhone, results, steward_for
from tests.runs.helpers import until

TASK = Task(**CLOCK | {"setup": [{"shell": "echo setup"}], "teardown": [{"shell": "echo teardown"}]})


def held(name, *how):
    return HeldPhone(LastingPhone(name, *how))


async def test_the_episode_of_a_phone_that_leaves_is_torn_down_unrecorded_and_played_by_one_that_joins(workspace):
    leaving, played = [], []

    def leave(_, what):
        if what == "tap" and not leaving:
            leaving.append(asyncio.create_task(crew.remove(first)))

    async def keep(trajectory):
        played.append(trajectory)

    crew = Crew([first := held("a", leave)])
    steward = steward_for(workspace, [first], [TASK])
    context = SimpleNamespace(phones=crew.phones, on_each_phone=crew.on_each_phone, show=lambda *_: 0, steward=steward)
    work = asyncio.create_task(Dispatch(context, Reference(), "all", keep).play_all([Order(Template(TASK), 0)], 0))
    await until(lambda: leaving and leaving[0].done())
    await asyncio.wait([work], timeout=0.3)
    assert (work.done(), played, first.direct.commands) == (False, [], ["echo setup", "echo teardown"])
    steward.welcome(second := held("b"), ())
    crew.add(second)
    await work
    assert (results(played), played[0].phone_id) == (["passed"], "b")


@pytest.mark.parametrize("pause_first", [True, False])
async def test_a_pause_and_a_departure_together_cancel_the_work_once_and_both_wait_for_it(pause_first):
    crew, may_end, seen = Crew([phone := held("a")]), asyncio.Event(), []

    async def work(_):
        try:
            seen.append("began")
            await asyncio.Event().wait()
        finally:
            await may_end.wait()
            seen.append("torn down")

    shift = asyncio.create_task(crew.on_each_phone(work))
    await until(lambda: seen)
    if pause_first:
        shift.cancel()
        await asyncio.wait([shift], timeout=0.01)
    leaving = asyncio.create_task(crew.remove(phone))
    await asyncio.wait([leaving], timeout=0.01)
    shift.cancel()
    await asyncio.wait([shift], timeout=0.01)
    crew.add(held("b"))
    assert not (await asyncio.wait([shift, leaving], timeout=0.01))[0]
    may_end.set()
    await asyncio.wait([shift, leaving])
    assert (seen, shift.cancelled()) == (["began", "torn down"], True)


async def test_an_error_on_one_phone_ends_the_work_on_all():
    async def work(phone):
        if phone.id == "b":
            raise KeyError("oops")
        await asyncio.Event().wait()

    with pytest.raises(ExceptionGroup) as raised:
        await Crew([held("a"), held("b")]).on_each_phone(work)
    assert raised.group_contains(KeyError)
