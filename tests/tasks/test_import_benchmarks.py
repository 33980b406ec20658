import csv
import json
import random
import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook

from farmdesk.errors import BadInput
from farmdesk.tasks.files import dump_tasks, parse_tasks
from farmdesk.tasks.importers import gather, parse_files

FIXTURES = Path(__file__).parent / "fixtures"
SPLIT = Path("cross-app-split", "Errands_0_ENG.json")
DATA = Path(__file__).parents[3] / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public benchmark files are not in ../shared/data")


def imported(*paths):
    return parse_files(gather(paths))


def by_id(*paths):
    return {task.id: task for task in imported(*paths).tasks}


@pytest.fixture
def spa(tmp_path):
    return shutil.copytree(FIXTURES / "spa", tmp_path / "spa")


def test_a_spa_bench_row_keeps_all_that_it_says_and_gets_no_check(spa):
    english, chinese = imported(spa / "single-app.csv").tasks
    assert english.to_json() == {
        "id": "kettle_0_ENG",
        "instruction": "Boil the water, then keep it at 80 °C.",
        "apps": ["kettle"],
        "difficulty": "L2",
        "max_steps": 9,
        "needs": {"packages": ["org.example.kettle"], "locale": "en"},
        "key_components": ["80", "keep warm"],
        "extra": {
            "task_identifier": "kettle_0",
            "adb_home_page": "org.example.kettle.Main",
            "golden_steps": 4,
            "is_cross_app": False,
        },
    }
    assert (chinese.id, chinese.needs.locale, chinese.key_components) == ("kettle_0_CHN", "zh", ())


def test_a_split_and_its_row_are_one_task_whichever_is_chosen(spa, monkeypatch):
    whole = by_id(spa / "cross-app.csv")["Errands_0_ENG"]
    assert (whole.max_steps, whole.apps, whole.tags) == (19, ("Ferry", "Jotter"), ("Errands",))
    assert [(part.app, part.uses_memory, part.remembers) for part in whole.subtasks] == [
        ("Ferry", False, "its time"),
        ("Jotter", True, None),
    ]
    assert imported(spa / SPLIT).tasks == [whole]
    assert by_id(spa / SPLIT, spa / "cross-app.csv") == by_id(spa / "cross-app.csv")
    monkeypatch.chdir(spa / SPLIT.parent)
    assert imported(Path(SPLIT.name)).tasks == [whole]


def test_halves_that_lie_apart_complete_each_other_in_a_set(spa):
    whole = by_id(spa / "cross-app.csv")["Errands_0_ENG"]
    row, split = (parse_files({path.name: path.read_bytes()}) for path in (spa / "cross-app.csv", spa / SPLIT))
    assert row.onto(split.tasks)[0] == split.onto(row.tasks)[0] == row.onto([whole])[0] == whole
    assert split.onto([whole.model_copy(update={"instruction": "Something else"})]) == split.tasks


def test_files_nearby_that_complete_nothing_are_not_used(spa):
    (spa / SPLIT).with_name("Other_ENG.json").write_text("broken")
    assert list(by_id(spa / "cross-app.csv")) == ["Errands_0_ENG", "Errands_1_ENG"]
    assert list(imported(spa / "single-app.csv").formats.values()) == ["SPA-Bench CSV"]


def test_a_mobile_eval_task_keeps_its_rubrics_and_gets_forty_rounds():
    assert imported(FIXTURES / "scenario.json").tasks[0].to_json() == {
        "id": "7_ferry",
        "instruction": "Find a ferry that leaves before 9 from the café pier.",
        "tags": ["DAY_TRIP"],
        "apps": ["Ferry"],
        "max_steps": 40,
        "rubrics": ["Opened Ferry", "Found an early crossing"],
        "extra": {
            "scenario": "DAY_TRIP",
            "scenario_id": 7,
            "type": "single_app",
            "human_reference_operations": ["open Ferry", "tap Timetable"],
        },
    }


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("single-app.csv", "CHN", "ENG", "line 3: the id kettle_0_ENG is used twice, first in .*line 2"),
        ("single-app.csv", "CHN", "FRA", "line 3: task_language is 'FRA'; write one of ENG, CHN"),
        ("single-app.csv", "task_language,", "", "line 1: the column task_language is missing"),
        ("single-app.csv", ",2,4,", ",2,0,", "line 2: golden_steps is 0"),
        ("single-app.csv", "'keep warm']", "'keep warm'", "line 2: key_component_final is .* not a list"),
        ("single-app.csv", "[]", "[print(1)]", "line 3: key_component_final is .* not a list"),
        (SPLIT, "Look up", "Miss", "json, line 2: task_description differs from that in .*csv, line 2"),
        (SPLIT, "subtask_2", "subtask_3", "line 4: subtask_3: unknown key"),
        (SPLIT, "subtask_2", "subtask_1", 'line 4: found duplicate key "subtask_1"'),
        (SPLIT, '"history": true', '"past": true', "line 4: past: unknown key"),
        ("scenario.json", '"rubrics"', '"rubric"', "line 11: rubric: unknown key"),
        ("scenario.json", '"7_list"', '"7_ferry"', "line 14: the id 7_ferry is used twice"),
        ("scenario.json", '"length": 2', '"length": 3', "line 2: length is 3, but the file lists 2"),
        ("scenario.json", '["Ferry"]', "['Ferry']", "line 10: .*must be JSON"),
    ],
)
def test_a_wrong_benchmark_file_is_refused_with_its_line_and_cause(spa, name, old, new, message):
    shutil.copy(FIXTURES / "scenario.json", spa)
    (spa / name).write_text((spa / name).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(BadInput, match=message):
        imported(spa)


def public_files():
    return sorted(file for folder in ("spa-bench", "mobile-eval-e") for file in (DATA / folder).rglob("*.[cj]s[vo]*"))


@needs_data
def test_every_public_file_imports_alone_as_it_does_with_the_rest():
    files = public_files()
    together = by_id(*random.Random(0).sample(files, len(files)))
    assert len(together) == 340
    assert by_id(DATA / "mobile-eval-e", DATA / "spa-bench") == together
    counts = {"single-app": 150, "cross-app-": 20, "scenario_": 5}
    for file in files:
        alone = by_id(file)
        assert len(alone) == next((count for start, count in counts.items() if file.name.startswith(start)), 1)
        assert all(task == together[task_id] for task_id, task in alone.items())
    assert sum(bool(task.subtasks) for task in together.values()) == 20
    assert sum(bool(task.key_components) for task in together.values()) == 299
    assert parse_tasks(dump_tasks(together.values()), "export") == list(together.values())


@needs_data
@pytest.mark.parametrize("name", ["single-app-ENG", "single-app-CHN", "cross-app-ENG"])
def test_public_spa_bench_rows_keep_their_figures_also_as_xlsx(name, tmp_path):
    file = DATA / "spa-bench" / f"{name}.csv"
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    tasks = parse_files({file.name: file.read_bytes()}).tasks
    for row, task in zip(rows, tasks, strict=True):
        assert (task.max_steps, task.checks) == (2 * int(row["golden_steps"]) + 1, ())
        assert task.needs.packages == ((row["adb_app"],) if "adb_app" in row else ())
    book = Workbook()
    for cells in (rows[0].keys(), *(row.values() for row in rows)):
        book.active.append([float(cell) if cell.isdigit() else cell for cell in cells])
    book.save(tmp_path / "saved.xlsx")
    assert imported(tmp_path / "saved.xlsx").tasks == tasks


@needs_data
def test_public_scenarios_keep_their_rubrics():
    for file in (DATA / "mobile-eval-e").glob("*.json"):
        rubrics = [tuple(map(str.strip, task["rubrics"])) for task in json.loads(file.read_bytes())["tasks"]]
        assert [task.rubrics for task in imported(file).tasks] == rubrics
