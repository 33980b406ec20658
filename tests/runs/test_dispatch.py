import asyncio

import pytest

from farmdesk.errors import FarmDeskError, PhoneFault
from farmdesk.records import Cause
from farmdesk.runs import dispatch as dispatching
from farmdesk.runs import held_phone
from farmdesk.runs.held_phone import HeldPhone
from tests.lasting_phone import CLOCK, LastingPhone, dispatch, results
from tests.runs.helpers import until

SETUP, TEARDOWN = "echo setup", "echo teardown"
TASKS = [CLOCK | {"setup": [{"shell": SETUP}], "teardown": [{"shell": TEARDOWN}]}]


def vanish(phone, what):
    if what == "tap":
        phone.away, phone.on_call = True, lambda *_: None


def stumble(phone, what):
    if what == "tap":
        raise PhoneFault(f"{phone.id} stumbled")


@pytest.fixture(autouse=True)
def short_rests(monkeypatch):
    monkeypatch.setattr(held_phone, "backoff_delays", lambda _: iter(lambda: 0.01, None))
    monkeypatch.setattr(held_phone, "FIRST_REST_S", 0.01)


async def test_a_lost_episode_is_unscored_and_played_again_on_another_phone(workspace):
    def stumble_first(phone, what):
        if not played:
            stumble(phone, what)

    played, work = dispatch(workspace, [LastingPhone(name, stumble_first) for name in "ab"], TASKS)
    await work
    assert results(played) == [Cause.PHONE, "passed"]
    assert {each.phone_id for each in played} == {"a", "b"}


async def test_a_phone_that_comes_back_is_torn_down_before_it_works_again(workspace):
    phone, away = LastingPhone("a", vanish), {}
    played, work = dispatch(workspace, [HeldPhone(phone, away=away)], TASKS)
    await until(lambda: played)
    await asyncio.wait([work], timeout=0.3)
    assert (phone.commands, away) == ([SETUP], {"a": "a is away"})
    phone.away = False
    await work
    assert (results(played), away) == ([Cause.PHONE, "passed"], {})
    assert phone.commands == [SETUP, TEARDOWN] * 2


async def test_phones_that_are_away_from_the_start_cost_an_episode_none_of_its_tries(workspace):
    dead = [LastingPhone(name) for name in "abcde"]
    for phone in dead:
        phone.away = True
    played, work = dispatch(workspace, dead, TASKS)
    await until(lambda: len(played) == 5)
    dead[0].away = False
    await work
    assert results(played[5:]) == ["passed"]
    assert [phone.commands for phone in dead[1:]] == [[]] * 4


async def test_a_task_that_brings_down_every_phone_gets_three_tries(workspace):
    played, work = dispatch(workspace, [LastingPhone(name, stumble) for name in "abcde"], TASKS)
    await work
    assert len({each.phone_id for each in played}) == len(played) == 3


async def test_with_every_phone_away_it_ends_and_says_why(workspace):
    _, work = dispatch(workspace, [LastingPhone("a", vanish)], TASKS, seeds=2, patience_s=0)
    with pytest.raises(FarmDeskError, match=r"with 2 episodes left to play \(a is away\)"):
        await work


async def test_time_spent_playing_between_two_outages_costs_no_patience(workspace, monkeypatch):
    now = [0]
    monkeypatch.setattr(dispatching, "monotonic", lambda: now[0])
    phone = LastingPhone("a", vanish)
    played, work = dispatch(
        workspace, [phone], [CLOCK | {"setup": [{"wait_for": "Alarm"}, {"shell": SETUP}]}], patience_s=12
    )
    phone.on_call = lambda *_: setattr(phone, "away", True)
    await until(lambda: played)
    await asyncio.wait([work], timeout=0.3)
    phone.on_call, phone.away = lambda *_: None, False
    await asyncio.wait([work], timeout=0.3)
    now[0] = 20
    await asyncio.wait([work], timeout=0.3)
    phone.away = True
    phone.simulator.step({"type": "open_app", "app": "clock"})
    await asyncio.wait([work], timeout=1)
    assert not work.done()
    now[0] = 40
    with pytest.raises(FarmDeskError, match="was lost"):
        await work


async def test_even_a_brief_takeover_marks_the_episode_and_it_is_played_again(workspace):
    def interfere(_, what):
        if what == "tap" and not played:
            phone.take_over()
            phone.hand_back()

    phone = HeldPhone(LastingPhone("a", interfere))
    played, work = dispatch(workspace, [phone], TASKS)
    await work
    assert results(played) == [Cause.TAKEN_OVER, "passed"]


async def test_the_run_leaves_a_phone_alone_until_it_is_handed_back_however_long_that_takes(workspace):
    phone = HeldPhone(LastingPhone("a", lambda _, what: what != "tap" or played or phone.take_over()))
    played, work = dispatch(workspace, [phone], TASKS, patience_s=0)
    await until(lambda: played)
    left_as = phone.direct.simulator.snapshot()
    await asyncio.wait([work], timeout=0.3)
    assert (work.done(), phone.direct.commands, phone.direct.simulator.snapshot()) == (False, [SETUP], left_as)
    phone.hand_back()
    await work
    assert phone.direct.commands == [SETUP, TEARDOWN] * 2
