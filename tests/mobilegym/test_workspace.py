"""A MobileGym in a workspace: its commands, its tile, its health and its runs."""

import json

from PIL import Image

from farmdesk.actions import Action
from tests.mobilegym.stand_in import WIFI_ON
from tests.runs.helpers import WIFI_OFF, ended, evaluate, run_when, task_file, until
from tests.service.helpers import events_of, listed, next_tile


def test_commands_find_it_as_the_last_one_left_it(farmdesk, stand_in, tmp_path):
    url = stand_in.url
    added = farmdesk("phones", "add", f"{url}/", "--name", "gym", "--json")
    assert (added["id"], added["kind"], added["state"], added["name"]) == (url, "mobilegym", "ready", "gym")
    farmdesk("phones", "act", url, '{"type": "open_app", "app": "Settings"}')
    farmdesk("phones", "act", url, '{"type": "tap", "x": 500, "y": 85}')
    assert farmdesk("phones", "elements", url, "--json")[0].items() >= {"text": "Wi-Fi", "checked": False}.items()
    farmdesk("phones", "screenshot", url, tmp_path / "screen.png")
    assert Image.open(tmp_path / "screen.png").size == (1080, 2400)
    assert "choose an ADB phone" in farmdesk("phones", "logcat", url, status=2)
    stand_in.stop()
    [row] = [row for row in farmdesk("phones", "list", "--json") if row["id"] == url]
    assert (row["state"], "start MobileGym's server" in row["detail"]) == ("offline", True)
    farmdesk("phones", "remove", url)
    assert url not in farmdesk("phones", "list")


def test_what_cannot_be_added_is_not_remembered(farmdesk, stand_in):
    assert "has no shell" in farmdesk("phones", "add", stand_in.url, "--on-connect", "login", status=2)
    assert "not a MobileGym's URL" in farmdesk("phones", "add", "ftp://127.0.0.1", status=2)
    stand_in.stop()
    assert "cannot be reached" in farmdesk("phones", "add", stand_in.url, status=1)
    assert "mobilegym" not in farmdesk("phones", "list")


def test_coverage_says_which_tasks_it_cannot_play_and_a_run_of_only_those_is_refused(farmdesk, stand_in, tmp_path):
    url, plain = stand_in.url, {"instruction": "Do it", "checks": [{"element": "Alarm"}]}
    tasks = [
        WIFI_ON,
        WIFI_OFF,
        plain | {"id": "own-state", "setup": [{"state": {"os.settings.wifi": True}}]},
        plain | {"id": "drawn", "parameters": {"who": {"state": "apps.contacts.contacts"}}},
        plain | {"id": "question", "checks": [{"answer": "7", "label": "How many?"}]},
        plain | {"id": "has-app", "needs": {"packages": ["weather"]}},
        plain | {"id": "lacks-app", "needs": {"packages": ["chess"]}},
    ]
    farmdesk("phones", "add", url)
    farmdesk("tasks", "import", task_file(tmp_path, *tasks), "--set", "mixed")
    rows = farmdesk("tasks", "coverage", "--set", "mixed", "--phones", f"sim:1,{url}", "--json")["rows"]
    found = {task: [json.dumps(each) for each in row["obstacles"]] for row in rows for task in row["tasks"]}
    assert "Lacks MobileGym's state" in found["wifi-on"][0]
    lacks = {"wifi-off": "a shell", "own-state": "FarmDesk's simulator", "drawn": "parameters", "lacks-app": "chess"}
    for task, words in (lacks | {"question": "answer sheet"}).items():
        assert words in found[task][1]
    assert "Lacks" not in found["wifi-on"][1] + found["has-app"][1]
    assert "No phone has" in farmdesk("run", "--tasks", "starter", "--agent", "idle", "--phones", url, status=2)
    problems = farmdesk("tasks", "check", "--set", "mixed", "--json", status=1)["problems"]
    assert not any("wifi-on" in problem for problem in problems)


async def test_its_tile_follows_a_hand_and_its_health_its_server(service, stand_in):
    url = (await service.add_phone(stand_in.url)).id
    home = await next_tile(service, url)
    await service.touch([url], "down", 500, 80)
    await service.touch([url], "up", 500, 80)
    assert "Alarm" in [element.text for element in await service.elements(url)]

    async def has_changed():
        return (await next_tile(service, url)).jpeg != home.jpeg

    await until(has_changed)
    stand_in.stop()
    await listed(service, url, "offline")
    stand_in.start()
    await listed(service, url, "ready")
    assert await events_of(service, url) == ["connected", "lost", "back"]


async def test_a_run_holds_it_shows_it_and_lets_it_be_taken_over(service, stand_in, tmp_path):
    url, tasks = (await service.add_phone(stand_in.url)).id, task_file(tmp_path, WIFI_ON)
    solved = await evaluate(service, tasks, agent="reference", phones=f"{url}/", repeats=2)
    assert (solved.state, solved.summary["success_rate"], solved.summary["side_effect_rate"]) == ("finished", 1, 0)

    await service.start_run("evaluation", {"tasks": tasks, "agent": "idle", "phones": url, "repeats": 999}, "long")
    await run_when(service, "long", lambda view: view.episodes)
    assert (await listed(service, url, "busy")).holder == "long"
    assert (await next_tile(service, url)).jpeg
    await service.take_over(url)
    await service.act(url, Action("open_app", app="sms"))
    assert [element.text for element in await service.elements(url)] == ["No messages"]
    await service.stop_run("long")
    await listed(service, url, "ready")


async def test_a_policy_is_trained_on_it(service, stand_in, tmp_path):
    url, tasks = (await service.add_phone(stand_in.url)).id, task_file(tmp_path, WIFI_ON | {"max_steps": 3})
    small = {"batch_steps": 4, "minibatch_steps": 4, "warm_start_updates": 0}
    await service.start_run("training", {"tasks": tasks, "phones": url, "held_out_instances": 1} | small, "learn")
    await run_when(service, "learn", lambda view: view.updates >= 1)
    await service.stop_run("learn")
    assert (await ended(service, "learn")).state == "stopped"
    assert {row.phone_id for row in (await service.list_episodes("learn", limit=100)).rows} == {url}
