import json
import shutil

import pytest

from farmdesk.actions import Action
from farmdesk.judges.verdicts import is_judgeable
from farmdesk.records import Ending
from farmdesk.service.interchange.spa_actions import spa_action
from farmdesk.service.labelling.api import Answer
from tests.interchange.helpers import dossier, picture, refusal, standings, write, write_rows

SIZE = (100, 200)
ALARM = {
    "task_identifier": "clock_0",
    "task_app": "clock",
    "task_language": "CHN",
    "task_description": "设一个闹钟, 七点",
    "task_difficulty": "2",
    "golden_steps": "4.0",
    "key_component_final": "['7:00', '闹钟']",
    "is_cross_app": "N",
}
TRIP = {
    "task_identifier": "Trip_0_ENG",
    "task_app": "['Maps', 'Notes']",
    "task_language": "ENG",
    "task_description": "Find a park, and note it",
    "is_cross_app": "Y",
}


def step(number, name, detail):
    kind = "coordinates" if isinstance(detail, list) else "string"
    action = [name, {"detail_type": kind, "detail": detail}]
    return {"step": number, "response": f"reply {number}", "prompt_tokens": 9, "completion_tokens": 2, "action": action}


def played(folder, screens, steps=None, finished=1):
    for number in range(screens):
        write(folder / f"{number}.png", picture(number, SIZE))
    write(folder / "tap_only/0.png", picture(255, SIZE))
    if steps is not None:
        totals = {"total_steps": screens - 1, "finish_signal": finished, "elapsed_time_exec": 12.5}
        write(folder / "log.json", json.dumps([*steps, totals]))


@pytest.fixture
def session(tmp_path):
    folder = tmp_path / "results/session-a"
    steps = [step(1, "tap", [50, 50]), step(3, "dance", "A jig."), step(11, "FINISH", "Task completed.")]
    played(folder / "clock_0/My_Agent", 11, steps)
    played(folder / "clock_0/Agent", 2, [step(1, "back", "")], finished=0)
    played(folder / "clock_0/Crashed", 1, [], finished=0)
    played(folder / "clock_0", 2)
    played(folder / "Trip_0_ENG/Agent", 2, [])
    played(folder / "gone_0/Agent", 1)
    alarm = {
        "My_Agent_exit_code": "0",
        "My_Agent_device": "emulator-5554",
        "direct_no_action_My_Agent_evaluation": "S",
        "direct_no_action_My_Agent_details": json.dumps({"coarse_detect": 1, "fine_detect_reason": "It is set"}),
        "result_only_with_action_My_Agent_evaluation": "F",
        "Agent_exit_code": "4.0",
        "direct_no_action_Agent_evaluation": "F",
        "direct_no_action_Agent_details": '{"coarse_detect": 0}',
        "Crashed_exit_code": "3",
        "direct_no_action_evaluation": "N",
    }
    trip = {"direct_no_action_Agent_evaluation": "N", "result_only_semi_action_Agent_evaluation": "S"}
    write_rows(folder / "results.csv", [ALARM | alarm, TRIP | trip])
    return folder


async def test_a_session_gives_its_tasks_verdicts_and_actions(service, session):
    done = await service.import_labels_from("set", session)
    held = {item.removeprefix("session-a/"): dossier(service, item) for item in standings(service)}
    assert {item: (each.row.verdict, each.episode.summary.ending) for item, each in held.items()} == {
        "clock_0/My_Agent": ("pass", Ending.COMPLETE),
        "clock_0/Agent": ("fail", Ending.CUT_OFF),
        "clock_0": (None, Ending.COMPLETE),
        "Trip_0_ENG/Agent": ("pass", Ending.COMPLETE),
    }
    assert all(is_judgeable(each.episode) for each in held.values())
    best = held["clock_0/My_Agent"]
    row, screens = best.row, best.episode.detail.screens
    assert (row.task, row.instruction) == ("clock_0_CHN", "设一个闹钟, 七点")
    assert (row.app, row.language, row.difficulty, row.judge) == ("clock", "zh", "L2", "spa-bench.direct_no_action@1")
    assert best.episode.criteria.key_components == ("7:00", "闹钟")
    assert best.episode.detail.verdict.reason == "It is set"
    assert [(each.judge, each.verdict) for each in best.verdicts] == [("spa-bench.result_only_with_action@1", "fail")]
    assert [service._label_sets.frames.image(each.frame).getpixel((0, 0))[0] for each in screens] == list(range(11))
    assert [each.action for each in screens] == [Action("tap", 500, 250), *[Action("noop")] * 9, Action("complete")]
    assert (screens[2].note, screens[0].exchange.reply) == ("dance: A jig.", "reply 1")
    named = [remark.rpartition("session-a/")[2] for remark in done.remarks]
    assert named == ["gone_0/Agent.", "clock_0/Crashed.", "Trip_0_ENG/Agent.", "clock_0/My_Agent."]


async def test_the_results_folder_a_session_its_table_and_its_zip_are_the_same(service, session, tmp_path):
    zipped = tmp_path / shutil.make_archive(tmp_path / "session-a", "zip", session)
    sources = (session.parent, session, session / "results.csv", zipped)
    assert [(await service.import_labels_from("set", each)).new_items for each in sources] == [4, 0, 0, 0]


async def test_a_cross_app_task_is_split_as_the_workspaces_task_is(service, session):
    legs = {"subtask_1": {"app": "Maps", "task": "Find a park"}, "subtask_2": {"app": "Notes", "task": "Note it"}}
    split = json.dumps({"task_description": TRIP["task_description"]} | legs).encode()
    await service.import_files("spa", {"Trip_0_ENG.json": split})
    await service.import_labels_from("set", session)
    assert [leg.app for leg in dossier(service, "session-a/Trip_0_ENG/Agent").episode.criteria.legs] == [
        "Maps",
        "Notes",
    ]


async def test_a_later_evaluation_fills_in_the_verdict(service, session):
    await service.import_labels_from("set", session)
    write_rows(session / "results.csv", [ALARM | {"Direct No Action Evaluation": "S"}])
    await service.import_labels_from("set", session)
    held = dossier(service, "session-a/clock_0")
    assert (held.row.verdict, held.episode.summary.outcome) == ("pass", "passed")


async def test_a_damaged_session_is_refused_by_name(service, session):
    assert "holds neither" in await refusal(service, session / "clock_0")
    write(session / "clock_0/Agent/log.json", '[{"step": 1,\n')
    assert "clock_0/Agent/log.json: Invalid JSON" in await refusal(service, session)
    write_rows(session / "results.csv", [ALARM | {"direct_no_action_evaluation": "maybe"}])
    assert "results.csv, line 2: direct_no_action_evaluation is 'maybe'" in await refusal(service, session)


@pytest.mark.parametrize(
    ("name", "detail", "action"),
    [
        ('click text "Alarm"', [25.0, 300], Action("tap", 250, 1000)),
        ("long_press", [10, 20], Action("long_press", 100, 100)),
        ("text", 'The text "say "hi"" has been inputted.', Action("type", text='say "hi"')),
        ("TYPE", "7:00", Action("type", text="7:00")),
        ("open_app", "Clock", Action("open_app", app="Clock")),
        ("SWIPE", "... starting from coordinates (50.0,160.0) to (50,40).", Action("swipe", 500, 800, 500, 200)),
        ("swipe", "The coordinates (50,100) have been swiped to the up.", Action("swipe", 500, 500, 500, 200)),
        ("scroll", "The coordinates (50,100) have been swiped to the down.", Action("swipe", 500, 500, 500, 200)),
        ("swipe left", "Swipe left.", Action("swipe", 500, 500, 200, 500)),
        ("page down", "", Action("swipe", 500, 500, 500, 200)),
        ("PRESS_HOME", "Return to home page.", Action("home")),
        ("task impossible", "", Action("abort")),
        ("type", "Invalid action: cannot be executed.", None),
        ("tap", [float("nan"), 1], None),
    ],
)
def test_each_agents_words_become_actions(name, detail, action):
    assert spa_action(name, detail, SIZE) == action


async def test_its_judges_fail_of_a_cut_off_episode_counts_against_it(service, session):
    await service.import_labels_from("set", session)
    await service.save_label("set", "session-a/clock_0/Agent", "first", Answer(label="pass"))
    report = await service.label_report("set")
    assert (report.fn, report.unfinished) == (1, 0)
