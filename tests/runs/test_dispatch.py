import asyncio
from types import SimpleNamespace

import pytest

from farmdesk.agents.baselines import Reference
from farmdesk.errors import FarmDeskError, PhoneFault
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause
from farmdesk.runs import held_phone
from farmdesk.runs.dispatch import Dispatch, Order
from farmdesk.runs.held_phone import HeldPhone
from farmdesk.tasks.instances import Template
from farmdesk.tasks.model import Task
from tests.runs.helpers import until

TASK = Task(
    id="open",
    instruction="Open Clock",
    setup=[{"shell": "echo setup"}],
    checks=[{"element": {"role": "tab", "text": "Alarm"}}],
    solution=[{"tap": "Clock"}],
    teardown=[{"shell": "echo teardown"}],
)


class Unreliable(SimPhone):
    """Runs `on_act` at each action, and is away while `away`."""

    away = False

    def __init__(self, name, on_act=lambda phone: None):
        super().__init__(name)
        self.on_act, self.commands = on_act, []

    async def make_ready(self):
        if self.away:
            raise PhoneFault(f"{self.id} is away")

    async def act(self, action):
        self.on_act(self)
        await self.make_ready()
        await super().act(action)

    async def shell(self, command, *, timeout_s=20):
        await self.make_ready()
        self.commands.append(command.removeprefix("echo "))
        return await super().shell(command)


def vanish(phone):
    phone.away, phone.on_act = True, lambda _: None


def stumble(phone):
    raise PhoneFault(f"{phone.id} stumbled")


@pytest.fixture(autouse=True)
def short_rests(monkeypatch):
    monkeypatch.setattr(held_phone, "backoff_delays", lambda _: iter(lambda: 0.01, None))
    monkeypatch.setattr(held_phone, "FIRST_REST_S", 0.01)


def dispatch(phones, seeds, patience_s=None):
    played = []

    async def keep(trajectory):
        played.append((trajectory.seed, trajectory.phone_id, trajectory.verdict.cause or trajectory.verdict.outcome))

    held = [phone if isinstance(phone, HeldPhone) else HeldPhone(phone) for phone in phones]
    context = SimpleNamespace(phones=held, show=lambda *_: None)
    orders = [Order(Template(TASK), seed) for seed in range(seeds)]
    return played, asyncio.create_task(Dispatch(context, Reference(), "all", keep).play_all(orders, patience_s))


async def test_a_lost_episode_is_unscored_and_played_again_on_another_phone():
    played, work = dispatch([Unreliable("a", stumble), Unreliable("b")], seeds=1)
    await work
    assert played == [(0, "a", Cause.PHONE), (0, "b", "passed")]


async def test_a_phone_that_comes_back_is_torn_down_before_it_works_again():
    phone = Unreliable("a", vanish)
    played, work = dispatch([phone], seeds=1)
    await until(lambda: played)
    assert phone.commands == ["setup"]
    phone.away = False
    await work
    assert played == [(0, "a", Cause.PHONE), (0, "a", "passed")]
    assert phone.commands == ["setup", "teardown", "setup", "teardown"]


async def test_phones_that_are_away_from_the_start_cost_an_episode_none_of_its_tries():
    dead = [Unreliable(name) for name in "abcde"]
    for phone in dead:
        phone.away = True
    played, work = dispatch(dead, seeds=1)
    await until(lambda: len(played) == 5)
    dead[0].away = False
    await work
    assert played[5:] == [(0, "a", "passed")]
    assert [phone.commands for phone in dead[1:]] == [[]] * 4


async def test_a_task_that_brings_down_every_phone_gets_three_tries():
    played, work = dispatch([Unreliable(name, stumble) for name in "abcde"], seeds=1)
    await work
    assert len({phone for _, phone, _ in played}) == len(played) == 3


async def test_with_every_phone_away_it_ends_and_says_why():
    _, work = dispatch([Unreliable("a", vanish)], seeds=2, patience_s=0)
    with pytest.raises(FarmDeskError, match=r"with 2 episodes left to play \(a is away\)"):
        await work


async def test_even_a_brief_takeover_marks_the_episode_and_it_is_played_again():
    def interfere(inner):
        inner.on_act = lambda _: None
        phone.take_over()
        phone.hand_back()

    phone = HeldPhone(Unreliable("a", interfere))
    played, work = dispatch([phone], seeds=1)
    await work
    assert played == [(0, "a", Cause.TAKEN_OVER), (0, "a", "passed")]


async def test_the_run_leaves_a_phone_alone_until_it_is_handed_back_however_long_that_takes():
    phone = HeldPhone(Unreliable("a", lambda _: played or phone.take_over()))
    played, work = dispatch([phone], seeds=1, patience_s=0)
    await until(lambda: played)
    left_as = phone.direct.simulator.snapshot()
    await asyncio.wait([work], timeout=0.3)
    assert (work.done(), phone.direct.commands, phone.direct.simulator.snapshot()) == (False, ["setup"], left_as)
    phone.hand_back()
    await work
    assert phone.direct.commands == ["setup", "teardown", "setup", "teardown"]
