import io

import pytest

from tests.models.server import ModelServer, Raw, tap_in


@pytest.fixture
def server():
    with ModelServer(tap_in("qwen3-vl")) as server:
        yield server


@pytest.fixture
def add(farmdesk, server):
    return lambda *more, **how: farmdesk("models", "add", "m", "--url", server.url, "--model", "id", *more, **how)


def test_a_model_is_added_without_its_server_or_key_and_tested_with_them(farmdesk, server, add, monkeypatch):
    add("--dialect", "qwen3-vl", "--key-env", "MY_KEY", "--price-in", 100, "--spending-cap", 0.1)
    assert server.asked == []
    assert "MY_KEY is not set" in farmdesk("models", "test", "m", status=2)
    monkeypatch.setenv("MY_KEY", "sk-0123456789")
    test = farmdesk("models", "test", "m", "--json")
    assert (test["hit"], test["action"]["type"], test["tokens_in"], test["cost"]) == (True, "tap", 1000, 0.1)
    assert "of its cap" in farmdesk("models", "test", "m", status=1)
    [row] = farmdesk("models", "list", "--json")
    assert (row["requests"], row["key_env"], "of its cap" in row["problem"]) == (1, "MY_KEY", True)
    farmdesk("models", "reset", "m")
    assert "The tab is at the bottom" in farmdesk("models", "test", "m")
    farmdesk("models", "remove", "m")
    assert "No models" in farmdesk("models", "list")


def test_an_edit_keeps_what_it_does_not_name(farmdesk, add, tmp_path, monkeypatch, keys):
    (tmp_path / "prompt").write_text(farmdesk("models", "dialects", "generic") + "Be brief.")
    add("--key-env", "MY_KEY", "--retries", 0, "--max-pixels", 50_000, "--prompt-file", tmp_path / "prompt")
    monkeypatch.setattr("sys.stdin", io.StringIO("sk-0123456789\n"))
    farmdesk("models", "edit", "m", "--keyring")
    row = farmdesk("models", "edit", "m", "--timeout-s", 9, "--unset", "max-pixels", "--json")
    assert (row["retries"], row["timeout_s"], row["max_pixels"], row["prompt"][-9:]) == (0, 9, None, "Be brief.")
    assert (row["key_env"], row["keyring"], list(keys.values())) == ("", True, ["sk-0123456789"])
    assert (farmdesk("models", "edit", "m", "--unset", "key", "--json")["keyring"], keys) == (False, {})


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (("--dialect", "klingon"), "use one of generic"),
        (("--key-env", "sk-SECRET"), "not the key itself"),
        (("--url", "http://me:SECRET@127.0.0.1/v1"), "no user, password or query"),
        (("--concurrency", 0), "concurrency: "),
        (("--timeout-s", "nan"), "timeout_s: "),
        (("--spending-cap", 5), "without prices"),
        (("--prompt-file", "absent"), "cannot be read"),
        (("--prompt-file", __file__), "never shows the model its task"),
        (("--unset", "url"), "--unset takes"),
    ],
)
def test_bad_settings_are_refused_and_nothing_is_saved(farmdesk, add, more, words):
    error = add(*more, status=2)
    assert (words in error, "SECRET" in error, farmdesk("models", "list", "--json")) == (True, False, [])


def test_adding_again_changes_nothing(farmdesk, add):
    add()
    add()
    assert "already" in add("--retries", 9, status=2)
    assert farmdesk("models", "list", "--json")[0]["retries"] == 3


def test_a_servers_ids_and_the_dialects_are_listed(farmdesk, server):
    server.replies = [Raw(200, '{"data": [{"id": "one"}]}')]
    assert farmdesk("models", "ids", "--url", server.url, "--json") == ["one"]
    assert "ui-tars-1.5" in farmdesk("models", "dialects")
