import pytest

from farmdesk.agents.soundness import check_tasks
from farmdesk.tasks.model import Task

WIFI_OFF = [{"state": "os.settings.wifi", "equals": False}]
TO_WIFI = [{"open_app": "settings"}, {"tap": "Network & internet"}, {"tap": "Internet"}]


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        ({"checks": [{"state": "os.settings.wifi", "equals": True}]}, "passes with no action"),
        ({"checks": WIFI_OFF, "solution": TO_WIFI}, "its solution fails: 0 of 1 checks passed"),
        ({"checks": WIFI_OFF, "solution": [*TO_WIFI[:1], {"tap": "Nowhere"}]}, "no element with text 'Nowhere'"),
        ({"checks": [{"state": "os.settings.wfi", "equals": False}]}, "finds no 'wfi'"),
        ({"checks": WIFI_OFF, "setup": [{"launch": "maps"}]}, "setup step 1 failed"),
        ({"checks": WIFI_OFF, "expected_changes": ["os.setings"]}, "names no 'setings'"),
        ({"checks": WIFI_OFF, "teardown": [{"shell": "nope"}]}, "its teardown fails"),
        ({"solution": [{"tap": "Nowhere"}]}, "its solution fails: no element"),
        ({"setup": [{"state": {"apps.clock.alarms.+": {"days": [9]}}}], "solution": [{"tap": "Clock"}]}, "crashed"),
        ({"checks": WIFI_OFF, "goal_screen": "settings/wifi"}, "settings/wifi is not a screen"),
        (
            {"checks": WIFI_OFF, "solution": [*TO_WIFI, {"tap": "Use Wi-Fi"}], "teardown": [{"shell": "nope"}]},
            "its teardown fails at shell: nope",
        ),
    ],
)
async def test_an_unsound_task_is_named_with_its_problem(parts, problem):
    [found] = await check_tasks([Task(id="mine", instruction="Do it", **parts)])
    assert found.startswith("mine") and problem in found
