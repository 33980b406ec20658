import pytest
from pydantic import ValidationError

from farmdesk.errors import BadInput
from farmdesk.models.endpoint import Endpoint

GOOD = {"name": "m", "url": "http://127.0.0.1:8000/v1", "model": "id"}


@pytest.mark.parametrize(
    "url",
    [
        "http://[::1]:8000/v1",
        "https://models.example/openai/v1",
        "https://models.example/api/paas/v4",
        "https://models.example/v1beta/openai",
    ],
)
def test_the_bases_of_local_and_hosted_servers_are_taken(url):
    assert Endpoint.checked(GOOD | {"url": f" {url}/ "}).url == url


@pytest.mark.parametrize(
    "url",
    [
        "",
        "localhost:8000/v1",
        "ftp://models.example/v1",
        "http:///v1",
        "http://localhost:8000",
        "http://localhost:8000/v2",
        "http://localhost:port/v1",
        "http://localhost:99999/v1",
        "http://a..example/v1",
        "http://local host/v1",
        "http://local\nhost/v1",
        "http://[::1/v1",
        "https://models.example",
        "https://models.example/v1/chat/completions",
        "https://models.example/v1/models",
    ],
)
def test_a_mistaken_url_is_refused_with_an_example(url):
    with pytest.raises(BadInput, match=r"url: .*8000/v1"):
        Endpoint.checked(GOOD | {"url": url})


@pytest.mark.parametrize(
    "setting",
    [
        {"url": "https://me:SECRET@models.example/v1"},
        {"url": "https://models.example/v1?key=SECRET"},
        {"url": "https://models.example/v1#SECRET"},
        {"url": "https://models.example:SECRET/v1"},
        {"url": "sk-SECRET"},
        {"key_env": "sk-SECRET"},
        {"key_env": "hf_abSECRETcd"},
        {"key_env": "AB12SECRET34CD56EF7890AB"},
        {"key_env": "KEY=SECRET"},
    ],
)
def test_a_key_in_the_wrong_place_is_refused_and_not_repeated(setting):
    with pytest.raises(BadInput) as refusal:
        Endpoint.checked(GOOD | setting)
    with pytest.raises(ValidationError) as invalid:
        Endpoint(**GOOD | setting)
    assert "SECRET" not in f"{refusal.value} {refusal.value.__context__} {invalid.value}"


@pytest.mark.parametrize("name", ["", "a:b", "a@3", "a b", "-a", "a/b", "a,b", "..", "a\n", "a" * 65])
def test_a_name_that_a_command_would_misread_is_refused(name):
    with pytest.raises(BadInput, match="name: use 1 to 64"):
        Endpoint.checked(GOOD | {"name": name})


def test_a_cap_that_could_never_be_reached_is_refused():
    with pytest.raises(BadInput, match="without prices"):
        Endpoint.checked(GOOD | {"spending_cap": 5})
