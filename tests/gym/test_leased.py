"""The environment on a leased phone: a served simulator through real adb, and a MobileGym."""

import math

import pytest

from farmdesk.errors import BadInput
from farmdesk.gym import Unscored
from farmdesk.phones.leases import Held, phone_lease
from farmdesk.records import Cause
from farmdesk.store.guard_settings import GuardSettings
from farmdesk.store.workspace_store import open_workspace
from tests.adb_fixtures import adb
from tests.gym.helpers import COMPLETE, tap_through, turn_wifi_off
from tests.judges.replies import says
from tests.lasting_phone import BY_AGENT, CLOCK, MESSY, WIFI_IS, traces_of
from tests.mobilegym.stand_in import WIFI_ON
from tests.models.server import ModelServer, Raw
from tests.runs.helpers import task_file


@pytest.fixture
def on_phone(connected, make, tmp_path):
    return lambda task, **options: make(tasks=task_file(tmp_path, task), phone=connected, size=(54, 120), **options)


def shell(serial, command):
    return adb("-s", serial, "shell", command).stdout.decode().strip()


@pytest.mark.parametrize("task", [MESSY, BY_AGENT], ids=["by script", "by agent"])
def test_an_episode_is_set_up_scored_and_torn_down(on_phone, connected, task):
    env = on_phone(task)
    seen, _ = env.reset()
    assert (seen["pixels"].any(), shell(connected, "cat /sdcard/mark")) == (True, "mark")
    turn_wifi_off(env, seen)
    assert env.step(COMPLETE)[1:3] == (1, True)
    assert (shell(connected, "cat /sdcard/mark"), shell(connected, WIFI_IS)) == ("", "1")


def test_it_is_leased_from_the_first_reset_and_closing_tears_down_and_frees_it(on_phone, connected, workspace):
    env, rival = on_phone(MESSY), on_phone(MESSY)
    turn_wifi_off(env, env.reset()[0])
    with pytest.raises(Held, match="held by a Gymnasium environment"):
        rival.reset()
    env.close()
    assert (phone_lease(workspace, connected).holder(), shell(connected, WIFI_IS)) == (None, "1")
    assert rival.reset()[1]["task"] == "messy"


def test_the_guard_fails_an_agent_that_opens_a_barred_app(on_phone, workspace):
    GuardSettings(open_workspace(workspace)).write({"barred": ["contacts"]})
    env = on_phone(CLOCK)
    env.reset()
    seen, reward, terminated, _, info = env.step({"type": "open_app", "app": "contacts"})
    assert (reward, terminated, info["ending"], seen["package"]) == (0, True, "refused", "com.android.launcher3")


@pytest.mark.parametrize("unscored", ["raise", "nan"])
def test_a_lost_phone_gives_no_reward_and_is_reconnected_and_cleaned(on_phone, connected, workspace, unscored):
    env = on_phone(MESSY, unscored=unscored)
    turn_wifi_off(env, env.reset()[0])
    adb("disconnect", connected)
    if unscored == "raise":
        with pytest.raises(Unscored) as raised:
            env.step(COMPLETE)
        assert raised.value.cause is Cause.PHONE
    else:
        _, reward, _, truncated, info = env.step(COMPLETE)
        assert (math.isnan(reward), truncated, info["unscored"], info["cause"]) == (True, True, True, "phone")
    assert [each.task.id for each in traces_of(workspace).all()] == ["messy"]
    assert (env.reset()[1]["unscored"], shell(connected, WIFI_IS)) == (False, "1")


def test_a_judge_scores_what_checks_cannot_and_one_that_fails_gives_no_reward(on_phone, workspace):
    with ModelServer(says("pass"), Raw(400)) as server:
        server.save(workspace)
        env = on_phone({"id": "judged", "instruction": "Open Clock"}, judge="m", observe="elements")
        tap_through(env, env.reset()[0], "Clock")
        assert env.step(COMPLETE)[1:3] == (1, True)
        assert server.asked[0].images
        env.reset()
        with pytest.raises(Unscored) as raised:
            env.step(COMPLETE)
        assert raised.value.cause is Cause.JUDGE


def test_what_needs_a_simulator_is_refused(on_phone):
    with pytest.raises(BadInput, match="Conditions are for FarmDesk's simulators"):
        on_phone(CLOCK, conditions={"theme": "dark"})
    with pytest.raises(BadInput, match="Lacks a simulator's state"):
        on_phone(CLOCK | {"setup": [{"state": {"os.settings.wifi": True}}]})


def test_a_mobilegym_is_played_too(farmdesk, stand_in, make, tmp_path):
    farmdesk("phones", "add", stand_in.url)
    env = make(tasks=task_file(tmp_path, WIFI_ON), phone=stand_in.url)
    tap_through(env, env.reset()[0], "Settings", "Wi-Fi")
    assert env.step(COMPLETE)[1:3] == (1, True)
