"""The decider in these is a stand-in, so they test the machinery and say nothing of any model."""

import pytest

from benchmarks.shortcuts import app_change, as_a_team, compared, drawn, planted, sequence, starter
from farmdesk.agents.baselines import Idle
from farmdesk.agents.memory import editing
from farmdesk.agents.memory.entries import Entry
from farmdesk.errors import BadInput
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from tests.memory.helpers import states, teaching_of

RELATED = ("contact-star", "contact-company", "message-reply", "share-email", "alarm-rename", "sleep-in")
DARK = [{"open_app": "Settings"}, {"tap": "Display"}, {"tap": "Dark theme"}]


async def test_mined_shortcuts_cut_decisions_by_a_quarter_on_values_that_mining_never_saw(memory):
    tasks = [*map(starter, RELATED)]
    await sequence(memory, drawn(tasks, "train", 1))
    found = await compared(memory.at(memory.version), drawn(tasks, "held-out", 2))
    assert found["cut"] >= 0.25
    assert found["with"]["passed"] == found["without"]["passed"] == 12
    assert all(entry.tried and entry.origin.episode for entry in memory.read()[1])


async def test_the_real_team_learns_a_shortcut_and_calls_it_with_a_new_value(memory, workspace):
    tasks = [starter("mute-app")]
    with as_a_team(workspace) as playing:
        first = await sequence(memory, drawn(tasks, "train", 1), playing)
        later = await sequence(memory, drawn(tasks, "held-out", 1), playing)
    assert (first["passed"], later["passed"], later["decisions"]) == (1, 1, 2)
    assert first["decisions"] >= 4
    assert memory.records()[1].worked == 1


async def test_a_question_is_mined_up_to_its_answer_sheet(memory):
    tasks = [task for task in built_in_tasks("bench-train") if task.id == "contacts-birth-date"]
    assert (await sequence(memory, drawn(tasks, "train", 2)))["passed"] == 2
    assert [[step.kind for step in entry.shortcut.steps] for entry in memory.read()[1]] == [["open_app", "tap"]]


async def test_a_planted_shortcut_with_a_side_effect_is_rejected_and_never_offered(memory):
    [remark] = await planted(memory)
    assert "changes what the task does not ask for" in remark
    assert states(memory) == {"planted()": "rejected"}
    assert memory.recall("dark theme").shortcuts == ()


@pytest.mark.parametrize(
    ("steps", "remark"),
    [
        (DARK, "Admitted after a trial on a fork"),
        ([*DARK[:2], {"tap": "Night mode"}], 'does not show "Night mode"'),
        ([DARK[0], {"tap": "Notifications"}], "a screen that the episode never reached"),
        ([{"action": {"type": "complete"}}], "only the agent may complete"),
    ],
)
async def test_a_models_shortcut_is_admitted_only_if_it_works_on_a_fork(memory, steps, remark):
    teaching = await teaching_of(memory, "dark-theme-on")
    await teaching.propose({"name": "dark", "requires": {}, "steps": steps}, {})
    assert remark in teaching.remarks[0]
    assert bool(memory.recall("dark").shortcuts) == (steps is DARK)


async def test_one_that_an_app_change_breaks_is_retired_and_a_new_one_takes_over(memory):
    found = await app_change(memory)
    assert states(memory) == {"ringtone(ringtone)": "retired", "ringtone_2(ringtone)": "active"}
    assert 'does not show "Phone ringtone"' in found["shortcuts"]["ringtone(ringtone)"]
    assert found["after"]["passed"] == found["after"]["episodes"]


async def test_a_new_shortcut_of_a_retired_ones_name_is_its_revision(memory):
    old = editing.add(memory, Entry(shortcut={"name": "dark_theme_on", "steps": DARK[:1]}, state="retired"))
    await (await teaching_of(memory, "dark-theme-on")).mine()
    [new] = memory.read()[1]
    assert (new.id, new.state, len(new.shortcut.steps)) == (old.id, "active", 3)


async def test_a_step_that_holds_only_for_one_phones_data_is_cut_off(memory):
    task = starter("contact-star")
    name = instantiate(task, 0, "train").values["person"]["name"]
    detour = {"solution": [{"open_app": "Contacts"}, {"tap": {"id": "search"}}, {"press": "back"}, {"tap": name}]}
    fixed = {"id": task.id, "instruction": "Open my best friend", "checks": [{"element": {"id": "share"}}]}
    await (await teaching_of(memory, Task.model_validate(fixed | detour))).mine()
    [entry] = memory.read()[1]
    assert len(entry.shortcut.steps) == 3
    assert name not in entry.model_dump_json()


async def test_a_task_with_no_parameters_gives_an_argument_for_what_is_typed_and_then_tapped(memory):
    data = instantiate(starter("city-add"), 0, "train")
    city = data.values["city"]["name"]
    solution = [{"open_app": "Clock"}, {"tap": "Clock"}, {"tap": {"id": "add_city"}}, {"type": city}]
    solution.append({"tap": {"text": city, "role": "item"}})
    task = {"id": "city-add", "instruction": f"Add {city}", "solution": solution, "checks": [{"key_text": city}]}
    await (await teaching_of(memory, Task.model_validate(task), simulated=False)).mine()
    [entry] = memory.read()[1]
    assert (entry.title, entry.shortcut.steps[-1].tap.text, entry.tried) == ("city_add(text)", "{{text}}", False)
    assert city not in entry.model_dump_json()


async def test_no_typed_text_password_or_secret_enters_memory(memory, workspace, monkeypatch):
    monkeypatch.setenv("FARMDESK_SECRET_WORDS", "open-sesame")
    data = starter("message-reply").to_json()
    data["parameters"]["text"] = {"secret": "WORDS"}
    password = instantiate(starter("wifi-join"), 0, "train").values["password"]
    for task, secret in (("wifi-join", password), (Task.model_validate(data), "open-sesame")):
        teaching = await teaching_of(memory, task, simulated=False)
        await teaching.mine()
        await teaching.add_tip(f"Always enter {secret.upper()}")
        await teaching.propose({"name": "s", "steps": [{"type": secret}]}, {})
        await teaching.propose_steps(1, 2, "s", f"Before {secret}")
        assert len(teaching.admitted) == 1
        assert ["secret or a password" in remark for remark in teaching.remarks[1:]] == [True] * 3
        assert secret.lower().encode() not in workspace.database.read_bytes().lower() + str(teaching.remarks).encode()


async def test_a_failure_is_not_mined_and_an_unscored_episode_teaches_nothing(memory):
    teaching = await teaching_of(memory, "wifi-off", agent=Idle())
    await teaching.mine()
    await teaching.add_tip("Look before you stop")
    assert states(memory) == {"Look before you stop": "active"}
    with pytest.raises(BadInput, match="unscored"):
        await teaching_of(memory, Task(id="a", instruction="Nothing checks this"), agent=Idle())


async def test_an_episode_that_is_heard_twice_changes_nothing_more(memory):
    tip = editing.add(memory, Entry(tip="old"))
    for _ in range(2):
        teaching = await teaching_of(memory, "wifi-off")
        await teaching.record([], [tip])
        await teaching.mine()
        await teaching.add_tip("new")
    assert (memory.version, memory.records()[tip.id].worked) == (3, 1)


async def test_an_agent_revises_its_own_tips_but_not_an_operators_nor_one_that_has_moved_on(memory):
    rule, teaching = editing.add(memory, Entry(tip="rule")), await teaching_of(memory, "wifi-off")
    await teaching.add_tip("first")
    recalled = memory.read()[1][1]
    for text, replaces in (("second", recalled), ("rival", recalled), ("no rule", rule)):
        await teaching.add_tip(text, replaces)
    assert [*states(memory)] == ["rule", "second", "rival", "no rule"]
