import io
import json
from contextlib import suppress
from unittest.mock import ANY
from zipfile import ZipFile

import pytest
from PIL import Image

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.records import Cause, Outcome, Verdict
from farmdesk.runs.evaluation import episode_seeds
from farmdesk.runs.scores import Tally
from farmdesk.sim import Simulator
from farmdesk.sim.adbd import ServedDevice
from farmdesk.store.run_store import RunStore
from farmdesk.tasks.files import built_in_tasks
from tests.adb_fixtures import in_background
from tests.lasting_phone import BY_AGENT, CLOCK, MESSY
from tests.runs.helpers import WIFI_OFF, WIFI_ON, ended, evaluate, kill, run_when, task_file, until


async def test_each_task_is_played_once_a_repeat_and_kept_whole(service, tmp_path):
    unjudged = {"id": "unjudged", "instruction": "Look around"}
    run = await evaluate(service, task_file(tmp_path, WIFI_OFF, WIFI_ON, unjudged), repeats=2, phones="sim:2")
    assert (run.state, run.episodes, run.unscored, run.success_rate, run.fraction) == ("finished", 6, 2, 0.5, 1)
    assert run.summary == {
        "episodes": 6,
        "unscored": 2,
        "success_rate": 0.5,
        "progress_rate": 0.5,
        "false_complete_rate": 0.5,
        "side_effect_rate": None,
        "overdue_rate": 0,
        "mean_reward": 0.5,
        "unscored_by_cause": {"no_judge": 2},
        "unscored_reasons": {"no_judge": ANY},
        "guarded_attempts": 0,
        "attempts_by_answer": {},
        "by_judge": {},
        "steps": 6,
        "decisions": 0,
        "exits": {"finished": 6},
        "usage": {},
        "usage_by_role": {},
        "by_phase": {},
        "by_task": {
            "unjudged": {"episodes": 2, "unscored": 2, "success_rate": None},
            "wifi-off": {"episodes": 2, "unscored": 0, "success_rate": 0},
            "wifi-on": {"episodes": 2, "unscored": 0, "success_rate": 1},
        },
    }
    assert {row.phone_id for row in (await service.list_episodes("eval")).rows} == {"eval/sim-1", "eval/sim-2"}
    page = await service.list_episodes("eval", limit=1, outcome=Outcome.FAILED)
    assert (page.total, [row.task_id for row in page.rows]) == (2, ["wifi-off"])
    episode = await service.get_episode("eval", page.rows[0].number)
    assert [step.action and step.action.type for step in episode.steps] == ["complete", None]
    assert episode.rubrics == ["Wi-Fi is off"]
    assert Image.open(io.BytesIO(await service.run_frame("eval", episode.steps[0].frame, 270))).size == (270, 600)

    with ZipFile(io.BytesIO(await service.export_run("eval"))) as archive:
        lines = [json.loads(line) for line in archive.read("episodes.jsonl").splitlines()]
        assert [line["number"] for line in lines] == [1, 2, 3, 4, 5, 6]
        assert Image.open(archive.open(f"frames/{lines[0]['screens'][0]['frame']}.webp")).size == (1080, 2400)
        assert json.loads(archive.read("manifest.json"))["tasks"][0] == WIFI_OFF
    with pytest.raises(BadInput, match="is finished"):
        await service.resume_run("eval")


async def test_after_a_pause_and_a_kill_no_episode_is_lost_doubled_or_without_its_frames(service, workspace, tmp_path):
    settings = {"tasks": task_file(tmp_path, WIFI_OFF, WIFI_ON), "agent": "idle", "phones": "sim:2", "repeats": 30}
    await service.start_run("evaluation", settings, "eval")
    (tmp_path / "tasks.yaml").unlink()
    await run_when(service, "eval", lambda run: run.episodes)
    await service.pause_run("eval")
    paused = await run_when(service, "eval", lambda run: run.state == "paused")
    await service.resume_run("eval")
    await kill((await run_when(service, "eval", lambda run: run.episodes > paused.episodes)).pid)

    store = RunStore(workspace.runs / "eval")
    before = list(store.episodes())
    assert (await service.get_run("eval")).episodes == len(before) < 60
    assert all(store.frames.png(frame, 10) for episode in before for frame in set(episode.frames))
    await service.resume_run("eval")
    run = await ended(service, "eval")
    after = list(store.episodes())
    assert after[: len(before)] == before
    played = sorted((episode.summary.seed, episode.summary.task_id) for episode in after)
    assert played == [(seed, task) for seed in episode_seeds(0, 30) for task in ("wifi-off", "wifi-on")]
    assert (run.summary["episodes"], run.summary["success_rate"]) == (60, 0.5)


async def test_a_dead_phone_costs_one_episode_and_losing_every_phone_ends_the_run(adb_server, service, tmp_path):
    with in_background(ServedDevice(Simulator(), port=0)) as device:
        dead = (await service.add_phone(device.address)).id
    tasks = task_file(tmp_path, WIFI_ON)
    await service.start_run("evaluation", {"tasks": tasks, "agent": "idle", "phones": dead, "repeats": 5}, "eval")
    # Only now, or the simulator might take all five before the dead phone asks for one.
    await run_when(service, "eval", lambda view: view.unscored)
    await service.add_run_phones("eval", "sim:1")
    run = await ended(service, "eval")
    assert (run.state, run.episodes - run.unscored, run.success_rate) == ("finished", 5, 1)
    assert run.summary["unscored_by_cause"] == {"phone": 1}

    run = await evaluate(service, tasks, "alone", repeats=5, phones=dead, patience_s=0)
    assert (run.state, run.episodes, run.unscored, run.summary["success_rate"]) == ("failed", 1, 1, None)
    assert run.error.startswith("Every phone that could go on was lost, with 5 episodes left")


async def test_a_phone_that_goes_offline_mid_run_rejoins_and_every_episode_is_scored(served_device, service, tmp_path):
    phone = (await service.add_phone(served_device.address)).id
    settings = {
        "tasks": task_file(tmp_path, CLOCK),
        "agent": "reference",
        "phones": phone,
        "repeats": 12,
        "patience_s": 90,
    }
    await service.start_run("evaluation", settings, "eval")
    await run_when(service, "eval", lambda run: run.episodes)
    served_device.faults.offline = True
    await run_when(service, "eval", lambda run: run.unscored)
    served_device.faults.offline = False
    run = await ended(service, "eval")
    assert (run.state, run.episodes - run.unscored, run.success_rate) == ("finished", 12, 1)
    assert {"lost an episode", "back at work"} <= {event.kind for event in await service.phone_history(phone)}


async def test_the_teardown_that_a_crash_prevented_runs_at_the_phones_next_lease(served_phone, service, tmp_path):
    async def traces():
        return (await service.run_shell([served_phone], "cat /sdcard/mark"))[0].ok, (await service.list_phones())[
            0
        ].dirt

    await service.add_phone(served_phone)
    stuck = MESSY | {"setup": [*MESSY["setup"], {"launch": "clock"}, {"wait_for": "Never"}]}
    run = await service.start_run(
        "evaluation", {"tasks": task_file(tmp_path, stuck), "agent": "idle", "phones": served_phone}
    )

    async def is_in_setup():
        with suppress(FarmDeskError):
            return "Alarm" in [element.text for element in await service.elements(served_phone)]

    await until(is_in_setup)
    await kill(run.pid)
    assert await traces() == (True, ("The teardown of messy has yet to run",))
    await evaluate(service, task_file(tmp_path, CLOCK), phones=served_phone)
    assert await traces() == (False, ())


async def test_an_agents_phases_are_stored_as_episodes_and_counted_apart(service, tmp_path):
    run = await evaluate(service, task_file(tmp_path, BY_AGENT), agent="reference", repeats=2)
    assert (run.episodes, run.summary["episodes"]) == (2, 2)
    assert run.summary["by_phase"] == {"teardown": {"episodes": 2, "unscored": 0, "success_rate": 1}}
    rows = (await service.list_episodes("eval")).rows
    assert sorted((row.phase, row.instruction) for row in rows) == [
        *[("task", "Turn Wi-Fi off")] * 2,
        *[("teardown", "Turn Wi-Fi on")] * 2,
    ]


async def test_an_adb_phone_runs_a_task_but_none_that_needs_state(served_phone, service, workspace, tmp_path):
    await service.add_phone(served_phone)
    with pytest.raises(BadInput, match="needs a phone's state"):
        await evaluate(service, "starter", phones=served_phone)
    assert not workspace.runs.exists()
    run = await evaluate(service, task_file(tmp_path, WIFI_OFF, WIFI_ON), phones=served_phone)
    assert (run.success_rate, run.summary["side_effect_rate"]) == (0, None)
    assert run.summary["unscored_by_cause"] == {"already_done": 1}

    await service.add_phone(served_phone, attach_state=True)
    tasks = task_file(tmp_path, built_in_tasks("starter")[0].to_json())
    assert (await evaluate(service, tasks, "attached", agent="reference", phones=served_phone)).success_rate == 1


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("../up", {}, "cannot name a run"),
        ("a@1", {}, "cannot name a run"),
        ("NUL", {}, "cannot name a run"),
        ("", {}, "cannot name a run"),
        ("a", {"tasks": "nothing"}, "no task set or file 'nothing'"),
        ("a", {"agent": "nobody"}, "no agent 'nobody'"),
        ("a", {"agent": "reference"}, "reference cannot play task wifi-off"),
        ("a", {"phones": "sim:0"}, "no number of simulators"),
        ("a", {"phones": "sim-1,sim-99"}, "no phone 'sim-99'"),
        ("a", {"repeats": 0}, "repeats"),
        ("a", {"split": "half"}, "split"),
        ("a", {"judge": "x"}, "no judge"),
        ("a", {"umpire": "x"}, "umpire: unknown key"),
    ],
)
async def test_bad_input_makes_no_run(service, workspace, tmp_path, name, settings, message):
    with pytest.raises(BadInput, match=message):
        await evaluate(service, **{"tasks": task_file(tmp_path, WIFI_OFF), "name": name} | settings)
    assert not workspace.runs.exists()


def test_neighbouring_seeds_share_no_instance():
    assert len({each for seed in range(-5, 5) for each in episode_seeds(seed, 50)}) == 500
    assert episode_seeds(3, 2) == episode_seeds(3, 50)[:2]


def test_side_effects_are_rated_only_where_they_are_known():
    tally = Tally()
    for side_effects in (None, (), ("os.settings.wifi",)):
        tally.add(Verdict(Outcome.FAILED, "", side_effects=side_effects))
    tally.add(Verdict(Outcome.UNSCORED, "", Cause.PHONE, side_effects=()))
    assert tally.figures("side_effect_rate")["side_effect_rate"] == 0.5
