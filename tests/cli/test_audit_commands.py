import inspect

from farmdesk.cli import audits
from farmdesk.service.audits.api import DEFAULT_EPISODES, DEFAULT_TASKS
from tests.audits.helpers import EPISODES, give_staged_set
from tests.judges.replies import says
from tests.models.server import ModelServer, Raw


def test_measure_gives_the_set_and_the_false_passes_by_kind(farmdesk, workspace):
    staged = give_staged_set(workspace)
    with ModelServer(says("pass")) as server:
        server.save(workspace, max_pixels=10_000)
        measured = farmdesk("judges", "measure", "m", "--episodes", EPISODES, "--json")
    assert (measured["set"], measured["judge"], measured["n"], measured["precision"]) == (staged, "m@1", EPISODES, 0.5)
    assert (measured["false_pass_rate"], measured["false_fail_rate"]) == (1, 0)
    for kind, row in measured["kinds"].items():
        assert (row["false_pass_rate"], row["false_fail_rate"]) == ((None, 0) if "success:" in kind else (1, None))


def test_apply_gives_the_figures_and_fails_when_the_judge_is_down(farmdesk, workspace):
    staged = give_staged_set(workspace)
    applied = farmdesk("judges", "apply", "state", "--set", staged, "--json")
    assert (applied["judged"], applied["kappa"]) == (EPISODES, 1)
    assert farmdesk("judges", "apply", "state", "--set", staged, "--json")["judged"] == 0
    assert "no label set" in farmdesk("judges", "apply", "state", "--set", "absent", status=2)
    with ModelServer(Raw(500)) as server:
        host = server.save(workspace, retries=0, concurrency=1, max_pixels=10_000).host
        said = farmdesk("judges", "apply", "m", "--set", staged, status=1)
    assert f"{EPISODES} episodes go to {host}" in said
    assert "gives no answers" in said


def test_the_command_has_the_defaults_of_the_desk():
    given = inspect.signature(audits.measure).parameters
    assert (given["tasks"].default, given["episodes"].default) == (DEFAULT_TASKS, DEFAULT_EPISODES)
