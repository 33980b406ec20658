import pytest

from tests.models.server import ModelServer


@pytest.fixture(autouse=True)
def model(workspace):
    with ModelServer("") as server:
        yield server.save(workspace)


def test_a_judge_is_added_edited_shown_and_removed(farmdesk, model, tmp_path):
    (prompt := tmp_path / "prompt.txt").write_text("Be stern.\n")
    assert farmdesk("judges", "add", "stern", "--model", "m") == "Saved stern@1\n"
    assert "--replace" in farmdesk("judges", "add", "stern", "--kind", "state", status=2)
    edited = farmdesk(
        "judges", "add", "stern", "--model", "m", "--frames", 0, "--prompt", prompt, "--replace", "--json"
    )
    assert edited["version"] == "stern@2"
    farmdesk("judges", "add", "both", "--kind", "vote", "--member", "stern", "--member", "key-text")
    listed = {row["version"]: row["hosts"] for row in farmdesk("judges", "list", "--json")}
    assert listed == {
        "both@1": [model.host],
        "stern@2": [model.host],
        "m@1": [model.host],
        "key-text@1": [],
        "state@1": [],
    }
    assert "stern@2  frames: 8 → 0; new prompt\nstern@1  the first version\n\nBe stern." in farmdesk(
        "judges", "show", "stern"
    )
    farmdesk("judges", "remove", "stern")
    assert "stern" not in farmdesk("judges", "list")
    shown = farmdesk("judges", "show", "stern@1", "--json")
    assert (shown["origin"], shown["definition"]["frames"], shown["model_id"]) == ("removed", 8, "scripted")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("add j", "needs a model"),
        ("add j --model gpt", "no model 'gpt' to judge with; use one of m"),
        ("add j --kind oracle", "use one of vlm, spa-bench, vote, key-text, state"),
        ("add j --kind state --model m", "has no model"),
        ("add j --kind vote --member m", "two or more"),
        ("add j --kind vote --member m --member nobody", "no judge or model 'nobody'"),
        ("add j --model m --frames -1", "frames"),
        ("add j --model m --option loud", "'loud' is not KEY=VALUE"),
        ("add j --model m --prompt nowhere.txt", "cannot be read"),
        ("add j@1 --model m", "cannot name a judge"),
        ("add m --model m", "already names a model"),
        ("add state --model m --replace", "already names a built-in judge"),
        ("remove m", "only saved judges"),
        ("show m@0", "no version 0"),
    ],
)
def test_bad_input_is_refused_and_saves_nothing(farmdesk, arguments, words):
    assert words in farmdesk("judges", *arguments.split(), status=2)
    assert [row["name"] for row in farmdesk("judges", "list", "--json")] == ["m", "key-text", "state"]
