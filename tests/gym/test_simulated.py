"""The environment on a simulator of its own."""

import json
import math
import subprocess
import sys
import threading
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from farmdesk.errors import BadInput
from farmdesk.gym import Unscored
from farmdesk.gym.observations import LONGEST_ELEMENTS, observation_of
from farmdesk.gym.options import Options
from farmdesk.gym.text import Unicode
from farmdesk.records import Cause
from farmdesk.screen import Element, Screen
from tests.gym.helpers import COMPLETE, ID, turn_wifi_off
from tests.runs.helpers import WIFI_OFF, task_file

BROKEN = WIFI_OFF | {"id": "broken", "setup": [{"shell": "cat none"}]}


@pytest.mark.parametrize(
    "options", [{}, {"observe": "elements"}, {"observe": "pixels", "size": (64, 64), "conditions": {"language": "zh"}}]
)
def test_it_passes_gymnasiums_checker_without_a_warning(make, options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        check_env(make(tasks="starter", **options).unwrapped)
    assert [str(each.message) for each in caught] == []


@pytest.mark.parametrize("first", ["import gymnasium", "import farmdesk.cli, sys; assert 'numpy' not in sys.modules"])
def test_it_is_registered_whichever_is_imported_first_and_commands_do_not_pay_for_that(first):
    script = f"{first}; import gymnasium; print(gymnasium.make('{ID}', tasks='starter').spec.id)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("farmdesk/Phone-v0\n", "")


def test_json_actions_solve_a_task_and_only_its_end_is_rewarded(make):
    env = make(size=(108, 240))
    seen, info = env.reset(seed=0, options={"task": "wifi-off"})
    assert (seen["pixels"].shape, seen["package"], info["task"]) == ((240, 108, 3), "com.android.launcher3", "wifi-off")
    turn_wifi_off(env, seen)
    _, reward, terminated, truncated, info = env.step(json.dumps(COMPLETE))
    assert (reward, terminated, truncated, info["is_success"], info["unscored"]) == (1, True, False, True, False)
    assert len(env.unwrapped.trajectory.steps) == 5
    with pytest.raises(ResetNeeded):
        env.step(COMPLETE)


@pytest.mark.parametrize(("kind", "reward"), [("training", 0.25), ("mobilegym", 0.5)])
def test_running_out_of_steps_truncates(make, tmp_path, kind, reward):
    env = make(tasks=task_file(tmp_path, WIFI_OFF | {"max_steps": 5}), observe="elements", reward=kind)
    turn_wifi_off(env, env.reset()[0])
    assert env.step({"type": "noop"})[1:4] == (reward, False, True)


def test_a_seed_gives_the_same_episodes_and_the_splits_differ(make):
    def played(seed, **options):
        env = make(observe="elements", **options)
        env.action_space.seed(seed)
        history = [env.reset(seed=seed)]
        for _ in range(60):
            history.append(stepped := env.step(env.action_space.sample()))
            assert stepped[0] in env.observation_space
            if stepped[2] or stepped[3]:
                history.append(env.reset())
        return history

    assert played(1) == played(1) != played(2)
    assert played(1, split="train") != played(1, split="held-out")


def test_an_episode_is_had_again_by_its_task_and_instance(make):
    env = make(observe="elements")
    seen, info = env.reset(seed=5)
    assert env.reset(seed=6, options={"task": info["task"], "instance": info["instance"]}) == (seen, info)


def test_chinese_and_other_screens_are_within_its_spaces(make, tmp_path):
    tasks = task_file(tmp_path, WIFI_OFF | {"translations": {"zh": ["关闭无线网络 ☎"]}})
    env = make(tasks=tasks, size=(90, 200), conditions={"language": "zh", "screen": "720x1280"})
    seen, _ = env.reset()
    assert (seen["instruction"], "设置" in seen["elements"], seen in env.observation_space) == (
        "关闭无线网络 ☎",
        True,
        True,
    )
    assert {"type": "type", "text": "龘🙂"} in env.action_space
    space = Unicode(9)
    flat = gymnasium.spaces.flatten(space, seen["instruction"])
    assert flat in gymnasium.spaces.flatten_space(space)
    assert gymnasium.spaces.unflatten(space, flat) == seen["instruction"]


def test_elements_stay_json_however_many_there_are():
    screen = Screen((Element("字" * 1000, "text", (0, 0, 1, 1)),) * 100)
    text = observation_of("", screen, Options(observe="elements"))["elements"]
    assert (len(text) <= LONGEST_ELEMENTS, len(json.loads(text))) == (True, 57)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_give_each_its_own_text_and_take_samples_and_json(make, mode):
    options = {"size": (27, 60), "conditions": {"language": "zh"}}
    envs = gymnasium.make_vec(ID, 2, mode, **options)
    try:
        first, _ = envs.reset(seed=3)
        assert first["instruction"] == tuple(make(**options).reset(seed=seed)[0]["instruction"] for seed in (3, 4))
        seen, _, terminated, _, info = envs.step([{"type": "open_app", "app": "clock"}, COMPLETE])
        assert (seen["package"][0], list(terminated), info["outcome"][1]) == ("com.android.deskclock", [0, 1], "failed")
        assert first["package"][0] == "com.android.launcher3"
        for _ in range(20):
            assert envs.step(envs.action_space.sample())[0] in envs.observation_space
    finally:
        envs.close()


def test_an_episode_that_cannot_start_raises_or_gives_nan_and_never_a_number(make, tmp_path):
    tasks = task_file(tmp_path, BROKEN)
    with pytest.raises(Unscored, match="setup step 1 failed") as raised:
        make(tasks=tasks).reset()
    assert raised.value.cause is Cause.SETUP
    env = make(tasks=tasks, unscored="nan").unwrapped
    seen, info = env.reset()
    assert (seen in env.observation_space, info["unscored"]) == (True, True)
    _, reward, terminated, truncated, info = env.step(COMPLETE)
    assert (math.isnan(reward), terminated, truncated, info["cause"]) == (True, False, True, "setup")


@pytest.mark.filterwarnings("ignore:.*ERROR")
def test_a_workers_unscored_reaches_the_caller(tmp_path):
    envs = gymnasium.make_vec(ID, 1, "async", tasks=task_file(tmp_path, BROKEN), observe="elements")
    with pytest.raises(Unscored, match="setup step 1 failed"):
        envs.reset()
    envs.close()


def test_tasks_that_it_cannot_score_or_play_are_left_out_aloud(make, tmp_path):
    judged, needy = {"id": "judged", "instruction": "Do it"}, WIFI_OFF | {"id": "needy", "needs": {"tags": ["eu"]}}
    with pytest.warns(UserWarning, match="2 of 3 tasks are left out"):
        env = make(tasks=task_file(tmp_path, WIFI_OFF, judged, needy))
    assert env.unwrapped.task_ids == ("wifi-off",)
    with pytest.raises(BadInput, match="Lacks the tag eu"):
        env.reset(options={"task": "needy"})
    with pytest.raises(BadInput, match="give judge=NAME"):
        make(tasks=task_file(tmp_path, judged))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"tasks": "none"}, "no task set or file"),
        ({"colour": 1}, "colour: unknown key"),
        ({"size": (0, 9)}, "size.1"),
        ({"split": "test"}, "held-out"),
        ({"conditions": {"language": "fr"}}, "language cannot be 'fr'"),
        ({"phone": "nobody"}, "no phone 'nobody'"),
        ({"phone": "sim:2"}, "has one phone"),
        ({"judge": "nobody"}, "no judge"),
        ({"helper": "nobody"}, "no agent"),
    ],
)
def test_bad_options_are_refused(make, options, words):
    with pytest.raises(BadInput, match=words):
        make(**options)


def test_a_bad_action_or_reset_is_refused_and_costs_nothing(make):
    env = make(observe="elements")
    env.reset(seed=0)
    sample = env.action_space.sample()
    wrong = [
        3,
        "tap",
        {"type": "tap"},
        {"type": 0},
        sample | {"type": -1},
        sample | {"type": 0, "points": np.full(4, 1001)},
    ]
    for action in wrong:
        assert action not in env.action_space
        with pytest.raises(BadInput):
            env.step(action)
    for options in ({"task": "none"}, {"instance": "7"}, {"seed": 1}):
        with pytest.raises(BadInput):
            env.reset(options=options)
    env.step(sample | {"type": np.int64(16)})
    assert [step.action.type for step in env.unwrapped.trajectory.steps] == ["abort"]


async def test_it_works_within_a_running_loop_and_leaves_no_thread(make):
    before = set(threading.enumerate())
    env = make(observe="elements", render_mode="rgb_array", size=(54, 120))
    env.reset()
    assert env.render().any()
    env.close()
    assert set(threading.enumerate()) <= before
