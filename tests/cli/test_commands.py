import asyncio
import json
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest
from PIL import Image

from farmdesk.cli import app
from farmdesk.cli.common import current_workspace, run_and_follow
from farmdesk.errors import FarmDeskError
from farmdesk.runs.folder import RunFolder
from farmdesk.service.labelling.api import Answer
from farmdesk.service.local import open_service
from tests.runs.helpers import WIFI_OFF, WIFI_ON, task_file

FARMDESK = [sys.executable, "-m", "farmdesk"]


def test_the_shared_options_work_before_between_and_after_commands(farmdesk, workspace, tmp_path):
    other = ("--workspace", tmp_path / "other")
    farmdesk("phones", "remove", "sim-8", *other)
    for arguments in (
        (*other, "--json", "phones", "list"),
        ("phones", "--json", *other, "list"),
        ("phones", "list", "--json", *other),
    ):
        assert [phone["id"] for phone in farmdesk(*arguments)] == [f"sim-{n}" for n in range(1, 8)]
    assert not workspace.root.exists()


def test_no_command_opens_the_desk_on_the_given_workspace(farmdesk, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(app, "load_plugin", lambda group, name: lambda: opened.append((name, current_workspace().root)))
    farmdesk("--workspace", tmp_path)
    assert opened == [("desk", tmp_path)]


def test_the_version_needs_no_heavy_import():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *FARMDESK[1:], "--version"], capture_output=True, text=True
    )
    assert done.stdout == f"farmdesk {version('farmdesk')}\n"
    assert not [name for name in ("sqlalchemy", "aiohttp", "torch", "PySide6") if name in done.stderr]


def test_an_action_shows_in_the_next_commands(farmdesk, tmp_path):
    farmdesk("phones", "screenshot", "sim-1", tmp_path / "before.png")
    farmdesk("phones", "act", "sim-1", '{"type": "open_app", "app": "clock"}')
    farmdesk("phones", "screenshot", "sim-1", tmp_path / "after.png")
    with Image.open(tmp_path / "before.png") as before, Image.open(tmp_path / "after.png") as after:
        assert after.size == (1080, 2400)
        assert before.tobytes() != after.tobytes()
    tabs = [each for each in farmdesk("phones", "elements", "sim-1", "--json") if each["role"] == "tab"]
    assert (tabs[0]["text"], len(tabs[0]["bounds"])) == ("Alarm", 4)


def test_an_added_phone_is_listed_by_its_serial(farmdesk, served_phone):
    farmdesk("phones", "add", served_phone)
    first = farmdesk("phones", "list", "--json")[0]
    assert (first["id"], first["kind"], first["state"]) == (served_phone, "adb", "ready")


def test_tasks_are_imported_listed_as_plain_text_checked_and_exported(farmdesk, tmp_path):
    odd = WIFI_ON | {"instruction": "[/b] :cat: \x1b[2J"}
    assert farmdesk("tasks", "import", task_file(tmp_path, WIFI_OFF, odd), "--set", "mine", "--json")["imported"] == 2
    assert farmdesk("tasks", "list", "--set", "mine", "--json")[0] == {
        "id": "wifi-off",
        "instruction": "Turn Wi-Fi off",
        "apps": [],
        "difficulty": "L1",
        "max_steps": 15,
        "rubrics": ["Wi-Fi is off"],
        "key_components": [],
    }
    assert "[/b] :cat: \ufffd[2J" in farmdesk("tasks", "list", "--set", "mine")
    report = farmdesk("tasks", "check", "--set", "mine", "--json", status=1)
    assert report == {"checked": 2, "problems": ["wifi-on (seed 0): it passes with no action"], "not_played": []}
    assert farmdesk("tasks", "coverage", "--set", "mine", "--phones", "sim:4") == "1 of 1 can play: wifi-off, wifi-on\n"
    farmdesk("tasks", "export", "--set", "mine", tmp_path / "out.yaml")
    farmdesk("tasks", "import", tmp_path / "out.yaml", "--set", "again")
    assert farmdesk("tasks", "list", "--set", "again", "--json") == farmdesk("tasks", "list", "--set", "mine", "--json")
    farmdesk("tasks", "delete", "wifi-on", "--set", "again")
    assert [task["id"] for task in farmdesk("tasks", "list", "--set", "again", "--json")] == ["wifi-off"]


def test_a_run_is_summarised_listed_labelled_exported_and_deleted(farmdesk, workspace, tmp_path):
    tasks = task_file(tmp_path, WIFI_OFF, WIFI_ON)
    summary = farmdesk("run", "--tasks", tasks, "--agent", "idle", "--phones", "sim-1,sim-2", "--json")
    assert (summary["run"], summary["episodes"], summary["success_rate"]) == ("evaluation-1", 2, 0.5)
    [listed] = farmdesk("runs", "list", "--json")
    assert listed.items() <= farmdesk("runs", "show", "evaluation-1", "--json").items()
    assert [listed[key] for key in ("state", "pid", "episodes", "updates")] == ["finished", None, 2, 0]
    assert "50.0%" in farmdesk("runs", "show", "evaluation-1")
    assert "cannot be written" in farmdesk("runs", "export", "evaluation-1", tmp_path / "no/run.zip", status=2)
    farmdesk("runs", "export", "evaluation-1", tmp_path / "run.zip")
    assert (tmp_path / "run.zip").read_bytes().startswith(b"PK")

    async def label():
        async with open_service(workspace) as service:
            await service.queue_for_labels("set", "evaluation-1")
            for item in await service.list_label_items("set"):
                await service.save_label("set", item.item, "first", Answer(label="fail"))

    asyncio.run(label())
    farmdesk("runs", "delete", "evaluation-1")
    assert farmdesk("runs", "list", "--json") == []
    report = farmdesk("labels", "report", "--set", "set", "--json")
    assert [report[key] for key in ("n", "fp", "tn", "precision", "recall")] == [2, 1, 1, 0, None]
    farmdesk("labels", "export", "--set", "set", tmp_path / "labels.csv")
    assert "wifi-on,fail,pass" in (tmp_path / "labels.csv").read_text()


def test_ctrl_c_stops_a_run_which_other_commands_then_steer(farmdesk, workspace):
    arguments = ["run", "--tasks", "starter", "--agent", "idle", "--phones", "sim:1", "--repeats", "999", "--json"]
    with subprocess.Popen(
        [*FARMDESK, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as command:
        next(line for line in command.stderr if line.startswith("evaluating"))
        command.send_signal(signal.SIGINT)
        out, err = command.communicate()
    summary = json.loads(out)
    assert (command.returncode, summary["state"]) == (0, "stopped")
    assert "farmdesk runs resume evaluation-1" in err
    assert summary["episodes"] == RunFolder.find(workspace, "evaluation-1").status().outcomes.total()
    assert farmdesk("runs", "resume", "evaluation-1", "--json")["state"] in ("starting", "running")
    assert farmdesk("runs", "pause", "evaluation-1", "--json")["state"] in ("pausing", "paused")
    assert farmdesk("runs", "stop", "--all", "--json") == {"stopped": ["evaluation-1"]}
    assert farmdesk("runs", "stop", "evaluation-1") == "evaluation-1: stopped\n"


def test_following_a_run_that_fails_raises_its_message(counting_job):
    with pytest.raises(FarmDeskError, match="Run count failed: the model is down"):
        run_and_follow("counting", {"fail": "clearly"}, "count")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("phones", "act", "sim-1", "{"), "not JSON"),
        (("phones", "act", "nobody", '{"type": "home"}'), "no phone 'nobody'"),
        (("phones", "add", "[bold]"), "'[bold]' is not a phone's address"),
        (("phones", "add"), "No address"),
        (("phones", "add", "--file", "absent.txt"), "absent.txt cannot be read"),
        (("phones", "remove", "nobody"), "no phone 'nobody'"),
        (("phones", "edit", "sim-1", "--display", "x"), "no display 'x'"),
        (("phones", "shell", "sim-1,nobody", "svc wifi disable"), "no phone 'nobody'"),
        (("phones", "reboot", "tag:none"), "selects no phone"),
        (("phones", "pair", "127.0.0.1:1", "12"), "six digits"),
        (("runs", "stop"), "either a run's name or --all"),
        (("tasks", "list", "--set", "nothing"), "no task set 'nothing'"),
        (("tasks", "import", "absent.yaml", "--set", "mine"), "absent.yaml"),
        (("runs", "show", "../.."), "no run '../..'"),
        (("runs", "stop", "nothing"), "no run 'nothing'"),
        (("runs", "delete", ".."), "no run '..'"),
        (("labels", "report", "--set", "nothing"), "no label set 'nothing'"),
        (("run", "--tasks", "starter", "--agent", "nobody", "--phones", "sim:1"), "no agent 'nobody'"),
    ],
)
def test_bad_input_gets_one_line_and_status_2_and_changes_nothing(farmdesk, workspace, arguments, message):
    farmdesk("runs", "list")
    before = workspace.database.read_bytes()
    [line] = farmdesk(*arguments, "--json", status=2).splitlines()
    assert message in line
    assert workspace.database.read_bytes() == before
    assert list(workspace.root.iterdir()) == [workspace.database]
