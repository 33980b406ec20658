import asyncio

import pytest

from farmdesk.actions import Action
from farmdesk.agents.baselines import Idle, Reference
from farmdesk.episodes.episode import Episode
from farmdesk.episodes.play import play
from farmdesk.errors import PhoneFault
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause, Ending, Outcome
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task

WIFI_OFF = [{"shell": "settings get global wifi_on", "equals": "0"}]
TURN_OFF = [{"open_app": "settings"}, {"tap": "Network & internet"}, {"tap": "Internet"}, {"tap": "Use Wi-Fi"}]
MARK = [{"shell": "settings put global torn_down 1"}]
ADD_ALARM = [{"tap": {"detail": "Add alarm"}}, {"type": "3\n21\n"}]


def instance(**parts):
    return instantiate(Task(**{"id": "task", "instruction": "Do it", "checks": WIFI_OFF} | parts), 0)


async def torn_down(phone):
    return (await phone.shell("settings get global torn_down")).stdout == "1\n"


class FailingPhone(SimPhone):
    """Fails once, at its nth call."""

    def __init__(self, nth):
        super().__init__("flaky")
        self.calls_left = nth

    def __getattribute__(self, name):
        if name in ("observe", "act", "shell", "read", "write"):
            self.calls_left -= 1
            if self.calls_left == 0:
                raise PhoneFault("flaky: the link dropped")
        return super().__getattribute__(name)


async def test_an_episode_sets_up_plays_checks_and_tears_down():
    phone = SimPhone("sim")
    setup = [{"shell": "svc wifi enable"}, {"launch": "com.android.settings"}, {"wait_for": "Battery"}]
    result = await play(phone, instance(setup=setup, solution=TURN_OFF[1:], teardown=MARK), Reference())
    assert (result.verdict.outcome, result.verdict.side_effects) == (Outcome.PASSED, None)
    assert [step.action.type for step in result.steps] == ["tap", "tap", "tap", "complete"]
    assert [(step.phase, step.ok) for step in result.lifecycle] == [("setup", True)] * 3 + [("teardown", True)]
    assert await torn_down(phone)


@pytest.mark.parametrize("nth", range(1, 17))
async def test_a_fault_at_any_call_is_unscored_and_teardown_still_runs(nth):
    phone = FailingPhone(nth)
    result = await play(
        phone, instance(setup=[{"shell": "svc wifi enable"}], solution=TURN_OFF, teardown=MARK), Reference()
    )
    assert (result.verdict.outcome, result.verdict.cause, result.verdict.reward) == ("unscored", Cause.PHONE, None)
    assert await torn_down(phone)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"shell": "nope"}, "exit status 127"),
        ({"launch": "chess"}, "no app 'chess'"),
        ({"state": {"apps.clock.nothing": 1}}, "does not exist"),
        ({"actions": [{"tap": "Nowhere"}]}, "no element with text 'Nowhere'"),
        ({"wait_for": "Nowhere", "timeout_s": 0.01}, "timed out after 0.01 s"),
    ],
)
async def test_a_failed_setup_is_unscored_and_is_torn_down(step, cause):
    phone = SimPhone("sim")
    result = await play(phone, instance(setup=[step, {"shell": "svc wifi disable"}], teardown=MARK), Idle())
    assert (result.verdict.cause, result.steps) == (Cause.SETUP, ())
    assert "setup step 1 failed" in result.verdict.reason and cause in result.verdict.reason
    assert await torn_down(phone) and phone.simulator.state()["os"]["settings"]["wifi"]


@pytest.mark.parametrize("setup", [[{"wait_for": "Nowhere"}], []], ids=["setup", "play"])
async def test_teardown_runs_when_an_episode_is_cancelled(setup):
    phone = SimPhone("sim")
    playing = asyncio.create_task(play(phone, instance(setup=setup, teardown=MARK), Idle()))
    await asyncio.sleep(0)
    playing.cancel()
    await asyncio.wait([playing])
    assert playing.cancelled() and await torn_down(phone)


async def test_a_failed_teardown_step_keeps_the_verdict_and_the_next_step_runs():
    phone = SimPhone("sim")
    result = await play(phone, instance(solution=TURN_OFF, teardown=[{"shell": "nope"}, *MARK]), Reference())
    assert (result.verdict.outcome, [step.ok for step in result.lifecycle]) == (Outcome.PASSED, [False, True])


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"checks": []}, Cause.NO_JUDGE),
        ({"checks": [*WIFI_OFF, {"judge": "It is off"}]}, Cause.NO_JUDGE),
        ({"setup": [{"agent": "Turn Wi-Fi on"}]}, Cause.NO_JUDGE),
        ({"checks": [{"shell": "nope", "lacks": "x"}]}, Cause.CHECK),
        ({"checks": [{"shell": "cat /sdcard/missing", "lacks": "x"}]}, Cause.CHECK),
        ({"checks": [{"shell": "settings gett global wifi_on", "equals": "0"}]}, Cause.CHECK),
        ({"checks": [{"shell": "nope | grep -c x", "equals": "0"}]}, Cause.CHECK),
        ({"checks": [{"state": "os.settings.wifi", "equals": "off"}]}, Cause.CHECK),
        ({"checks": [{"state": "apps.clock.alarms", "lacks": {"lable": "Gym"}}]}, Cause.CHECK),
        ({"checks": [{"state": "apps.clock.alarms", "contains": {"hour": "7"}}]}, Cause.CHECK),
        ({"checks": [{"state": "apps.clock.alarms.0.enabled", "equals": True}]}, Cause.CHECK),
        ({"checks": [{"judge": "It is off"}, {"state": "os.nothing", "equals": 1}]}, Cause.CHECK),
        ({"setup": [{"state": {"os.settings.wfi": False}}]}, Cause.SETUP),
        ({"setup": [{"state": {"apps.clock.alarms.+": {"hour": 0, "days": [9]}}}, {"launch": "clock"}]}, Cause.SETUP),
        ({"checks": [{"state": "os.setings.wifi", "equals": False}]}, Cause.CHECK),
    ],
)
async def test_what_cannot_be_judged_is_unscored(parts, cause):
    assert (await play(SimPhone("sim"), instance(**parts), Idle())).verdict.cause is cause


async def test_a_refused_action_costs_the_agent_a_step_and_the_budget_cuts_it_off():
    async with Episode(SimPhone("sim"), instance(max_steps=2)) as episode:
        while not episode.done:
            await episode.step(Action("open_app", app="chess"))
        result = await episode.finish()
    assert (result.ending, result.verdict.outcome, len(result.steps)) == (Ending.CUT_OFF, Outcome.FAILED, 2)
    assert result.steps[0].note.startswith("Refused: This phone has no app")


@pytest.mark.parametrize(
    ("more", "expected_changes", "side_effects"),
    [
        ([], [], ()),
        (ADD_ALARM, [], ("apps.clock.alarms.n2 added",)),
        (ADD_ALARM, ["apps.clock.alarms.+"], ()),
        (TURN_OFF, [], ("os.settings.wifi changed",)),
        (TURN_OFF, ["os.settings"], ()),
    ],
)
async def test_only_what_the_task_asks_for_may_change(more, expected_changes, side_effects):
    checks = [{"state": "apps.clock.alarms", "contains": record} for record in ({"hour": 3}, {"hour": 3, "minute": 21})]
    task = instance(
        checks=checks, expected_changes=expected_changes, solution=[{"open_app": "clock"}, *ADD_ALARM, *more]
    )
    verdict = (await play(SimPhone("sim"), task, Reference())).verdict
    assert (verdict.side_effects, verdict.outcome) == (side_effects, "failed" if side_effects else "passed")


@pytest.mark.parametrize("text", ["a'b\"c", "$(svc wifi disable)", "x; svc wifi disable", "{{text"])
async def test_a_parameter_reaches_the_shell_as_text(text):
    phone = SimPhone("sim")
    task = instance(
        parameters={"text": {"choices": [text]}},
        setup=[{"shell": "settings put global note {{text}}"}],
        checks=[{"shell": "settings get global note", "equals": "{{text}}"}],
    )
    assert (await play(phone, task, Idle())).verdict.outcome is Outcome.PASSED
    assert phone.simulator.state()["os"]["settings"]["wifi"]


async def test_an_element_check_sees_the_last_screen_even_for_an_agent_that_reads_none():
    task = instance(
        setup=[{"launch": "clock"}], checks=[{"element": {"role": "tab", "text": "Alarm", "checked": True}}]
    )
    assert (await play(SimPhone("sim"), task, Idle())).verdict.outcome is Outcome.PASSED


async def test_a_file_that_the_agent_did_not_make_is_its_failure():
    task = instance(checks=[{"shell": "cat /sdcard/result", "equals": 1}])
    assert (await play(SimPhone("sim"), task, Idle())).verdict.outcome is Outcome.FAILED


async def test_a_number_in_a_written_action_is_typed_as_text():
    solution = [{"action": {"type": "type", "text": "{{n}}"}}]
    result = await play(SimPhone("sim"), instance(parameters={"n": {"range": [4, 4]}}, solution=solution), Reference())
    assert result.steps[0].action.text == "4"
