from farmdesk.agents.memory.entries import Entry
from farmdesk.agents.memory.store import Memory
from farmdesk.store.workspace_store import open_workspace
from tests.runs.helpers import WIFI_OFF, WIFI_ON, task_file
from tests.team.scripted import FINISHED, Cast


def test_a_team_is_added_edited_and_removed(farmdesk, tmp_path):
    for name, port in (("small", 1), ("large", 2)):
        farmdesk("models", "add", name, "--url", f"http://127.0.0.1:{port}/v1", "--model", "id", "--dialect=ui-tars")
    (prompt := tmp_path / "prompt.txt").write_text(farmdesk("teams", "prompt", "manager") + "Be brief.", "utf-8-sig")
    added = farmdesk("teams", "add", "t", "--model=small", "--role=tips=large", f"--prompt=manager={prompt}", "--json")
    assert (added["hosts"], added["memory"], added["models"]["operator"]) == (["127.0.0.1:1"], "t", "small")
    assert added["prompts"]["manager"].startswith("You lead") and "perceptor" not in added["models"]
    for wrong, error in (
        ("--role=boss=small", "There is no role 'boss'"),
        ("--role=manager=huge", "There is no model 'huge'"),
        ("--role=small", "names no role"),
        ("--most-failures=0", "most_failures"),
        (f"--prompt=manager={tmp_path / 'none'}", "cannot be read"),
        (f"--prompt=operator={prompt}", "speaks ui-tars"),
    ):
        assert error in farmdesk("teams", "edit", "t", wrong, status=2)
    assert "already" in farmdesk("teams", "add", "t", "--model=large", status=2)
    assert farmdesk("teams", "show", "t", "--json") == added
    assert "used by the team t" in farmdesk("models", "remove", "large", status=2)
    edited = farmdesk("teams", "edit", "t", "--role=tips=", "--prompt=manager=", "--escalate-after=1", "--json")
    assert (edited["models"]["tips"], edited["prompts"], edited["escalate_after"]) == ("small", {}, 1)
    farmdesk("teams", "remove", "t")
    assert farmdesk("teams", "list", "--json") == []


def test_one_command_compares_a_model_its_team_and_that_team_evolving(farmdesk, workspace, tmp_path):
    """With scripted replies: a test of the machinery, and of no model."""
    database = open_workspace(workspace)
    with Memory(database, "t").change() as draft:
        draft.put(Entry(tip="An old tip"), "Written")
    with Cast(manager=[FINISHED], operator=[{"type": "abort"}], tips=[{"tips": [{"text": "A new tip"}]}]) as server:
        server.save_team(workspace)
        result = farmdesk("teams", "compare", "t", "--tasks", task_file(tmp_path, WIFI_OFF, WIFI_ON), "--json")
    scores = [(run["agent"], run["success_rate"], run["decisions"], run["requests"]) for run in result["runs"]]
    assert scores == [("model:m", 0, 2, 2), ("team:t", 0.5, 2, 2), ("team:t", 0.5, 2, 6)]
    assert [(each["passed"], each["other_passed"]) for each in result["team_against_model"]["tasks"]] == [
        (0, 0),
        (1, 0),
    ]
    assert "evolving" in result["evolving_against_team"]["about"]
    tips = {name: [entry.tip for entry in Memory(database, name).read()[1]] for name in ("t", result["name"])}
    assert tips == {"t": ["An old tip"], "comparison-1": ["An old tip", "A new tip"]}
