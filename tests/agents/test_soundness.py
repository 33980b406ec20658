import pytest

from farmdesk.agents.soundness import check_tasks
from farmdesk.tasks.model import Task
from tests.lasting_phone import BY_AGENT, MESSY, RECOVERY, TO_SWITCH

WIFI_OFF = [{"state": "os.settings.wifi", "equals": False}]
TO_WIFI = [{"open_app": "settings"}, {"tap": "Network & internet"}, {"tap": "Internet"}]


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        ({"checks": [{"state": "os.settings.wifi", "equals": True}]}, "passes with no action"),
        ({"checks": WIFI_OFF, "solution": TO_WIFI}, "its solution fails: 0 of 1 checks passed"),
        ({"checks": WIFI_OFF, "solution": [*TO_WIFI[:1], {"tap": "Nowhere"}]}, "no element with text 'Nowhere'"),
        ({"checks": [{"state": "os.settings.wfi", "equals": False}]}, "finds no 'wfi'"),
        ({"checks": WIFI_OFF, "setup": [{"launch": "chess"}]}, "setup step 1 failed"),
        ({"checks": WIFI_OFF, "expected_changes": ["os.setings"]}, "names no 'setings'"),
        ({"checks": WIFI_OFF, "teardown": [{"shell": "nope"}]}, "its teardown fails"),
        ({"solution": [{"tap": "Nowhere"}]}, "its solution fails: no element"),
        ({"setup": [{"state": {"apps.clock.alarms.+": {"days": [9]}}}], "solution": [{"tap": "Clock"}]}, "crashed"),
        ({"checks": WIFI_OFF, "goal_screen": "settings/wifi"}, "settings/wifi is not a screen"),
        (
            {"checks": WIFI_OFF, "solution": [*TO_WIFI, {"tap": "Use Wi-Fi"}], "teardown": [{"shell": "nope"}]},
            "its teardown fails at shell: nope",
        ),
        (MESSY | {"teardown": MESSY["teardown"][:1]}, "does not restore the start: os.settings.wifi changed"),
        (MESSY | {"teardown": MESSY["teardown"][1:]}, "does not restore the start: the file /sdcard/mark"),
        (MESSY | {"setup": [{"state": {"apps.clock.alarms.+": {"hour": 3}}}]}, "apps.clock.alarms.n1 added"),
        (MESSY | {"setup": [], "teardown": [{"actions": TO_SWITCH}]}, "after an agent that does nothing, its teardown"),
        (BY_AGENT | {"recovery": [{"shell": "echo"}]}, "with recovery in its place, its teardown fails at clean"),
    ],
)
async def test_an_unsound_task_is_named_with_its_problem(parts, problem):
    [found] = await check_tasks([Task(**parts | {"id": "mine", "instruction": "Do it"})])
    assert found.startswith("mine") and problem in found


@pytest.mark.parametrize(
    "task",
    [
        MESSY,
        BY_AGENT | RECOVERY,
        MESSY | {"teardown": [{"agent": "Put it all back"}]},
        MESSY | {"setup": [{"shell": "svc bluetooth enable"}]},
        MESSY | {"needs": {"packages": ["org.shop"]}, "setup": [{"launch": "org.shop"}]},
        MESSY | {"parameters": {"key": {"secret": "unset"}}},
    ],
)
async def test_a_sound_task_or_one_that_a_simulator_cannot_judge_has_no_problem(task):
    assert await check_tasks([Task(**task)]) == []
