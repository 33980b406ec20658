"""Matching tasks to phones, and keeping phones that are never reset clean."""

import asyncio
from collections import Counter
from itertools import count
from random import Random

import pytest

from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause
from farmdesk.runs import steward
from farmdesk.sim.shell.handset import handset_of
from farmdesk.store.traces import switched_off
from farmdesk.tasks.instances import Template
from farmdesk.tasks.model import Task
from tests.lasting_phone import (
    BY_AGENT,
    CLOCK,
    MESSY,
    RECOVERY,
    LastingPhone,
    Sloppy,
    dispatch,
    results,
    steward_for,
    traces_of,
)
from tests.runs.helpers import until

BROKEN = MESSY | {"teardown": [{"shell": "nope"}]}


@pytest.fixture(autouse=True)
def short_rests(monkeypatch):
    monkeypatch.setattr(steward, "FIRST_RETRY_S", 0.01)


def farm(size, on_call=lambda *_: None):
    return [LastingPhone(f"p{number}", on_call) for number in range(size)]


async def test_a_task_goes_only_to_phones_with_its_packages_locale_and_tags(workspace):
    phones = farm(3)
    handset_of(phones[0].simulator).added_packages.add("org.shop")
    handset_of(phones[1].simulator).faults.locale = "zh-Hans-CN"
    needs = {
        "shop": {"packages": ["org.shop"]},
        "zh": {"locale": "zh-CN"},
        "eu": {"tags": ["eu"]},
        "fr": {"locale": "fr"},
    }
    tasks = [CLOCK | {"id": name, "needs": each} for name, each in needs.items()]
    played, work = dispatch(workspace, phones, tasks, seeds=3, tags={"p2": ["eu"]})
    await work
    assert Counter((each.task_id, each.phone_id, each.verdict.cause) for each in played) == {
        ("shop", "p0", None): 3,
        ("zh", "p1", None): 3,
        ("eu", "p2", None): 3,
        ("fr", "", Cause.NO_PHONE): 3,
    }
    assert "Lacks the locale fr (it is in en-US)" in played[-1].verdict.reason


async def test_tasks_that_share_an_account_never_overlap_even_across_runs(workspace):
    signed_in, most = set(), Counter()

    def follow(phone, what):
        if what.startswith("echo"):
            (signed_in.add if what == "echo in" else signed_in.discard)(phone.id)
            most[len(signed_in)] += 1

    phones = farm(4, follow)
    task = CLOCK | {"setup": [{"shell": "echo in"}], "teardown": [{"shell": "echo out"}]}
    runs = [
        dispatch(workspace, part, [task | {"id": account, "accounts": [account]}], seeds=4)
        for part, account in ((phones[:2], "Shop"), (phones[2:], "shop"))
    ]
    await asyncio.gather(*(work for _, work in runs))
    assert [results(played) for played, _ in runs] == [["passed"] * 4] * 2
    assert max(most) == 1


async def test_a_failed_teardown_blocks_only_its_apps_until_they_are_verified_clean(workspace):
    [phone] = farm(1)
    same_app = CLOCK | {"id": "same-app", "needs": {"packages": ["com.android.settings"]}}
    no_app = CLOCK | {"id": "no-app", "apps": []}
    played, work = dispatch(workspace, [phone], [BROKEN, same_app, no_app, CLOCK])
    await work
    causes = {each.task_id: each.verdict.cause for each in played}
    assert causes == {"messy": None, "clock": None, "same-app": Cause.DIRTY, "no-app": Cause.DIRTY}
    assert "The teardown of messy failed (shell: nope: exit status 127" in played[-1].verdict.reason

    played, work = dispatch(workspace, [phone], [same_app, MESSY])
    await work
    assert (results(played), traces_of(workspace).all()) == (["passed"] * 2, [])
    assert await phone.is_clean()


async def test_another_runs_episode_on_an_account_is_never_taken_for_dirt(workspace):
    ours, theirs = farm(2)
    template = Template(Task(**MESSY, accounts=["shop"]))
    waiting, traces = steward_for(workspace, [ours]), traces_of(workspace)
    with steward_for(workspace, [theirs]).claim(theirs, template):
        traces.owe(theirs.id, template.draw(0))
        await waiting.prepare(ours, None)
        assert waiting.obstacle(ours, template).passing
        traces.settle(theirs.id, template.task, worked=True)
    assert waiting.obstacle(ours, template) is None


async def test_another_task_of_the_same_id_does_not_pay_an_owed_teardown(workspace):
    await dispatch(workspace, farm(1), [BROKEN])[1]
    played, work = dispatch(workspace, farm(1), [MESSY | {"instruction": "Other", "teardown": [{"shell": "echo"}]}])
    await work
    assert results(played) == [Cause.DIRTY]


async def test_one_bad_phone_of_two_does_not_stop_a_task(workspace):
    good, bad = farm(2)
    shell = bad.shell
    bad.shell = lambda command, **_: shell("nope" if command.startswith("rm") else command)
    bad.away = True
    played, work = dispatch(workspace, [good, bad], [MESSY], seeds=60)
    await until(lambda: "passed" in results(played))
    bad.away = False
    await work
    assert (results(played).count("passed"), [each.phone_id for each in traces_of(workspace).all()]) == (60, ["p1"])


async def test_a_dirty_phone_that_has_since_been_given_state_holds_no_run_up(workspace):
    await dispatch(workspace, farm(1), [BROKEN])[1]
    played, work = dispatch(workspace, [SimPhone("p0"), LastingPhone("p1")], [CLOCK | {"needs": {"tags": ["eu"]}}])
    await work
    assert results(played) == [Cause.NO_PHONE]


async def test_a_dirty_account_is_blocked_on_every_phone(workspace):
    first, second = farm(2)
    await dispatch(workspace, [first], [BROKEN | {"accounts": ["shop"]}])[1]
    played, work = dispatch(workspace, [second], [CLOCK | {"accounts": ["shop"]}, CLOCK | {"id": "other"}])
    await work
    assert results(played) == ["passed", Cause.DIRTY]


async def test_a_task_whose_teardown_always_fails_is_switched_off_with_few_phones_dirty(workspace):
    phones = farm(20)
    played, work = dispatch(workspace, phones, [BROKEN, CLOCK], seeds=25)
    await work
    assert Counter(results(played)) == {"passed": 27, Cause.SWITCHED_OFF: 23}
    assert sum([await phone.is_clean() for phone in phones]) == 18

    traces = traces_of(workspace)
    played, work = dispatch(workspace, [LastingPhone("fresh")], [BROKEN])
    await work
    assert results(played) == [Cause.SWITCHED_OFF]
    traces.forget(traces.all()[0].phone_id)
    assert switched_off(traces.all()) == {}


@pytest.mark.parametrize("task", [BY_AGENT, BY_AGENT | RECOVERY], ids=["retries", "recovery"])
async def test_with_an_agent_that_seldom_tidies_up_no_episode_starts_on_a_dirty_phone(workspace, task):
    rng, starts = Random(0), []

    def follow(phone, what):
        if what.startswith("echo mark"):
            starts.append(phone.simulator.snapshot()["os"]["settings"]["wifi"])

    played, work = dispatch(workspace, farm(8, follow), [task], seeds=40, agent=Sloppy(lambda: rng.random() < 0.3))
    await work
    assert (results(played), starts) == (["passed"] * 40, [True] * 40)
    assert Counter(results(played, "teardown")).keys() == {"passed", "failed"}


@pytest.mark.parametrize("task", [MESSY, BY_AGENT, BY_AGENT | RECOVERY], ids=["script", "agent", "recovery"])
async def test_a_stop_at_any_call_leaves_the_phone_as_it_began(workspace, task):
    [phone] = farm(1)
    for nth in count():
        calls = count()
        _, work = dispatch(workspace, [phone], [task])
        phone.on_call = lambda *_, calls=calls, nth=nth, work=work: next(calls) == nth and work.cancel()
        await asyncio.wait([work])
        assert await phone.is_clean() and traces_of(workspace).all() == [], nth
        if not work.cancelled():
            break
    assert nth > 10


async def test_a_halted_agent_takes_no_part_in_teardown_which_stays_owed(workspace, monkeypatch):
    [phone], taps = farm(1), count(1)
    _, work = dispatch(workspace, [phone], [BY_AGENT])

    def halt(_, what):
        if what == "tap" and next(taps) == 3:
            monkeypatch.setattr(steward.Steward, "halted", property(lambda _: True), raising=False)
            work.cancel()

    phone.on_call = lambda *call: halt(*call)
    act = phone.act
    phone.act = lambda action: asyncio.shield(act(action))
    await asyncio.wait([work])
    [owed] = traces_of(workspace).all()
    assert (next(taps), owed.failures, await phone.is_clean()) == (4, 0, False)
    monkeypatch.undo()
    await dispatch(workspace, [phone], [CLOCK])[1]
    assert await phone.is_clean()
