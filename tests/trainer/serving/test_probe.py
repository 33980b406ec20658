import pytest

from farmdesk.errors import BadInput
from farmdesk_trainer.serving.probe import check_server
from tests.trainer.serving.helpers import settings


def test_a_fit_server_passes_and_is_left_as_it_was(server, model, workspace):
    check_server(settings(model, server_url=server.url, temperature=0.7), workspace)
    assert len(server.loads) == 1
    assert not server.adapters and not list(workspace.runs.iterdir())


@pytest.mark.parametrize(
    ("flaw", "message"),
    [
        ({"names": ["other"], "root": "other"}, "serves other, and not"),
        ({"gives_ids": False}, "without token ids"),
        ({"gives_log_probs": False}, "a log-probability for each"),
        ({"mode": "raw_logprobs"}, "raw log-probabilities.*--logprobs-mode processed_logprobs"),
        ({"mode": "processed_logits"}, "not log-probabilities"),
        ({"takes_adapters": False}, "cannot load adapters.*VLLM_ALLOW_RUNTIME_LORA_UPDATING=1"),
        ({"load_lora_adapter": lambda _: (200, "")}, "ignores the adapters"),
        ({"rank": 8}, "rank 16 is greater.*--max-lora-rank"),
        ({"sees_files": False}, "another machine.*same path"),
        ({"key": "secret"}, "server_key_env"),
        ({"models": lambda _: (200, "<html>")}, "did not send a list of models"),
    ],
)
def test_an_unfit_server_is_refused_with_the_remedy(server, model, workspace, flaw, message):
    vars(server).update(flaw)
    with pytest.raises(BadInput, match=message):
        check_server(settings(model, server_url=server.url, temperature=0.7), workspace)
    assert not list(workspace.runs.glob("*"))


def test_raw_log_probabilities_do_at_a_temperature_of_1(server, model, workspace):
    server.mode = "raw_logprobs"
    check_server(settings(model, server_url=server.url), workspace)
    assert server.loads


@pytest.mark.parametrize(
    ("names", "root"),
    [(["alias"], "lab/model"), (["alias"], "/hub/models--lab--model/snapshots/1"), (["alias", "lab/model"], "/m")],
)
def test_the_model_is_recognised_under_another_name(server, workspace, names, root):
    server.names, server.root = names, root
    check_server(settings("lab/model", server_url=server.url), workspace)
    assert server.requests[0]["model"] == "alias"


def test_a_server_that_is_down_is_refused(server, model, workspace):
    server.stop()
    with pytest.raises(BadInput, match="cannot be reached"):
        check_server(settings(model, server_url=server.url), workspace)


def test_a_key_in_the_url_or_in_place_of_its_variable_is_refused_and_not_repeated(server, model, workspace):
    for given in ({"server_url": f"{server.url}?key=hush"}, {"server_url": server.url, "server_key_env": "sk-hush"}):
        with pytest.raises(BadInput) as error:
            check_server(settings(model, **given), workspace)
        assert "hush" not in str(error.value)


def test_a_key_that_is_not_set_is_named(server, model, workspace):
    with pytest.raises(BadInput, match="UNSET_KEY is not set"):
        check_server(settings(model, server_url=server.url, server_key_env="UNSET_KEY"), workspace)


def test_a_server_to_be_started_must_be_installed(model, workspace, monkeypatch):
    with pytest.raises(BadInput, match="farmdesk vllm install"):
        check_server(settings(model), workspace)
    monkeypatch.setenv("FARMDESK_VLLM_PYTHON", str(workspace.root / "absent"))
    with pytest.raises(BadInput, match="FARMDESK_VLLM_PYTHON names"):
        check_server(settings(model), workspace)


def test_a_server_to_be_started_needs_a_gpu_and_a_sound_environment(program, model, workspace, monkeypatch):
    check_server(settings(model), workspace)
    monkeypatch.setenv("STAND_IN_DEVICE", "")
    with pytest.raises(BadInput, match="finds no GPU"):
        check_server(settings(model), workspace)
    (program / "vllm" / "platforms.py").write_text("import absent")
    with pytest.raises(BadInput, match="No module named 'absent'"):
        check_server(settings(model), workspace)
