import pytest

from tests.interchange.helpers import HEADER, bundle, episode, rows_of, write

TABLE = HEADER + "a,t,pass,pass\nb,t,fail,pass\nc,u,fail,fail\nd,u,,fail\n"


def test_a_table_is_imported_listed_reported_and_exported(farmdesk, tmp_path):
    table = write(tmp_path / "in.csv", TABLE)
    done = farmdesk("labels", "import", table, "--set", "set", "--author", "first", "--json")
    assert [done[key] for key in ("imported", "new_items", "new_labels")] == [4, 4, 3]
    assert farmdesk("labels", "list", "--json") == [{"name": "set", "truth": "people", "items": 4, "labelled": 3}]
    report = farmdesk("labels", "report", "--set", "set", "--json")
    keys = ("n", "tp", "fp", "fn", "tn", "agreement", "precision", "recall", "f1", "kappa")
    assert [report[key] for key in keys] == pytest.approx([3, 1, 1, 0, 1, 2 / 3, 0.5, 1, 2 / 3, 0.4])
    parts = [farmdesk("labels", "report", "--set", "set", "--part", part, "--json") for part in ("development", "test")]
    assert sum(part["n"] for part in parts) == 3
    shown = " ".join(farmdesk("labels", "report", "--set", "set").split())
    assert "Label fail fp 1 tn 1" in shown
    assert "precision 0.500 (95%: " in shown
    assert "nobody" in farmdesk("labels", "report", "--set", "set", "--judge", "nobody", status=2)
    farmdesk("labels", "export", "--set", "set", tmp_path / "out.csv")
    assert [row["author"] for row in rows_of(tmp_path / "out.csv")] == ["first"] * 3 + [""]


def test_episodes_go_out_as_a_zip_that_comes_back(farmdesk, tmp_path):
    farmdesk("labels", "import", bundle(tmp_path / "lab", episode()), "--set", "set")
    farmdesk("labels", "export", "--set", "set", "--episodes", tmp_path / "out.zip")
    assert "(episodes): 1, 1 new" in farmdesk("labels", "import", tmp_path / "out.zip", "--set", "copy")


def test_a_refused_export_leaves_the_file_that_was_there(farmdesk, tmp_path):
    for name, options, cause in (
        ("out.csv", (), "no label set"),
        ("out.csv", ("--episodes",), "end the name in .zip"),
        ("out.xls", (), "in .csv or .xlsx"),
    ):
        out = write(tmp_path / name, "mine")
        assert cause in farmdesk("labels", "export", "--set", "set", out, *options, status=2)
        assert out.read_text() == "mine"
