import shutil
from pathlib import Path

import pytest

from tests.cli.conftest import farmdesk  # noqa: F401

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def tasks(farmdesk):  # noqa: F811
    return lambda *arguments, **options: farmdesk("tasks", *arguments, "--set", "mine", **options)


def test_importing_again_and_importing_the_export_change_nothing(tasks, tmp_path):
    assert tasks("import", FIXTURES, FIXTURES / "spa", "--json")["imported"] == 10
    tasks("export", tmp_path / "first.yaml")
    for again in (FIXTURES / "sheet.csv", FIXTURES / "spa" / "cross-app-split", tmp_path / "first.yaml"):
        tasks("import", again)
        tasks("export", tmp_path / "second.yaml")
        assert (tmp_path / "second.yaml").read_bytes() == (tmp_path / "first.yaml").read_bytes()


def test_a_split_taken_from_its_folder_keeps_the_budget_of_its_row(tasks, tmp_path):
    tasks("import", FIXTURES / "spa" / "cross-app.csv")
    tasks("import", shutil.copy(FIXTURES / "spa" / "cross-app-split" / "Errands_0_ENG.json", tmp_path))
    assert [task["max_steps"] for task in tasks("list", "--json")] == [19, 23]


def test_one_wrong_file_stops_the_whole_import(tasks, tmp_path):
    (tmp_path / "wrong.csv").write_text("instruction,owner\na,b")
    assert "wrong.csv, line 1" in tasks("import", FIXTURES, tmp_path / "wrong.csv", status=2)
    assert "no task set" in tasks("list", status=2)


@pytest.mark.parametrize("name", ["out.csv", "out.XLSX", "out.json"])
def test_an_export_under_the_name_of_another_format_writes_nothing(tasks, tmp_path, name):
    tasks("import", FIXTURES / "tasks.yaml")
    assert "name the file out.yaml" in tasks("export", tmp_path / name, status=2)
    assert not (tmp_path / name).exists()
