import io
import json

import pytest
from PIL import Image

from farmdesk.actions import Action
from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.judges.catalogue import Catalogue
from farmdesk.judges.definition import Definition
from farmdesk.models.dialects import BUILT_IN
from farmdesk.models.dialects.base import View
from farmdesk.models.endpoint import Server
from farmdesk.service.local import open_service
from farmdesk.store.workspace_store import open_workspace
from tests.models.server import ModelServer, Raw, tap_in
from tests.service.helpers import keys  # noqa: F401

KEY = "sk-0123456789abcdef"


@pytest.fixture
async def api(workspace):
    async with open_service(workspace, one_shot=True) as service:
        yield service


def generic_tap(x, y):
    return json.dumps({"type": "tap", "x": x, "y": y})


@pytest.mark.parametrize("dialect", BUILT_IN)
async def test_a_model_that_keeps_to_its_dialect_hits(workspace, api, dialect):
    with ModelServer(tap_in(dialect)) as server:
        server.save(workspace, dialect=dialect, max_pixels=300_000)
        test = await api.try_model("m")
    assert (test.hit, test.advice, test.thought.splitlines()[0]) == (True, "", "The tab is at the bottom")
    assert (test.action.x, test.action.y) == pytest.approx((625, 907), abs=3)
    assert test.instruction in server.asked[0].text
    assert Image.open(io.BytesIO(test.picture)).size == (1080, 2400)
    assert (await api.get_model("m")).usage.tokens_in == test.exchange.tokens_in == 1000


@pytest.mark.parametrize(
    ("chosen", "spoken"),
    [("ui-tars", "ui-tars-1.5"), ("ui-tars-1.5", "ui-tars"), ("qwen2.5-vl", "qwen3-vl"), ("generic", "autoglm")],
)
async def test_a_miss_names_the_dialect_that_would_have_hit(workspace, api, chosen, spoken):
    with ModelServer(tap_in(spoken)) as server:
        server.save(workspace, dialect=chosen)
        test = await api.try_model("m")
    assert (test.hit, test.better_dialects[0], test.would_hit) == (False, spoken, BUILT_IN[spoken].convention)


@pytest.mark.parametrize(
    ("dialect", "reply", "convention"),
    [
        ("generic", generic_tap(0.62, 0.9), "fractions of 1"),
        ("generic", generic_tap(907, 625), "0 to 1000 with y before x"),
        ("generic", generic_tap(675, 2177), "pixels of the phone's screen"),
        (
            "qwen2.5-vl",
            BUILT_IN["qwen2.5-vl"].write(Action("tap", 625, 907), View((672, 1484))),
            "pixels of a screenshot that the server shrank to 672x1484",
        ),
        ("generic", generic_tap(200, 300), ""),
        ("generic", "A clock.", ""),
        ("generic", '{"type": "home"}', ""),
    ],
)
async def test_a_miss_names_a_convention_only_if_that_would_have_hit(workspace, api, dialect, reply, convention):
    with ModelServer(reply) as server:
        server.save(workspace, dialect=dialect)
        test = await api.try_model("m")
    assert (test.hit, test.would_hit, test.better_dialects, test.exchange.reply) == (False, convention, (), reply)
    assert test.advice


async def test_a_key_lies_in_the_keyring_alone_and_goes_with_its_model(workspace, api, keys):  # noqa: F811
    with ModelServer("Hi") as server:
        await api.save_model(server.endpoint(), "old-key", new=True)
        with pytest.raises(BadInput, match="already"):
            await api.save_model(server.endpoint(), "refused-key", new=True)
        assert list(keys.values()) == ["old-key"]
        await api.save_model(server.endpoint(), KEY)
        await api.save_model(server.endpoint(key_entry="any", retries=1))
        await api.try_model("m")
    assert (server.asked[0].headers["authorization"], list(keys.values())) == (f"Bearer {KEY}", [KEY])
    assert KEY not in repr(await api.list_models()) + workspace.database.read_text("latin-1")
    await api.remove_model("m")
    assert (keys, await api.list_models()) == ({}, [])


async def test_a_kept_key_goes_to_no_other_host_and_no_other_secret_can_be_named(api, keys):  # noqa: F811
    keys["task-BANK"] = "hunter2"
    with ModelServer("Hi") as server, ModelServer("Hi") as other:
        with pytest.raises(BadInput, match="has no key"):
            await api.save_model(server.endpoint(key_entry="task-BANK"))
        await api.save_model(server.endpoint(), KEY)
        with pytest.raises(BadInput, match="give it again"):
            await api.save_model(other.endpoint(key_entry="any"))
        with pytest.raises(BadInput, match="give it again"):
            await api.list_model_ids(Server(url=other.url, key_entry="any"), name="m")
    assert other.asked == []


async def test_a_servers_ids_are_listed_or_its_refusal_is_explained(api):
    listing = Raw(200, json.dumps({"data": [{"id": "b"}, {"id": "a"}]}))
    with ModelServer(listing, Raw(200, "<html>"), Raw(401, KEY)) as server:
        assert await api.list_model_ids(Server(url=server.url), KEY) == ["a", "b"]
        for words in ("did not send a list of models", r"401 \(\[key\]\); check its key"):
            with pytest.raises(FarmDeskError, match=words):
                await api.list_model_ids(Server(url=server.url), KEY)


async def test_a_model_neither_takes_a_judges_name_nor_leaves_a_judge_without_it(workspace, api):
    with ModelServer("Hi") as server:
        server.save(workspace)
    Catalogue(open_workspace(workspace)).save("strict", Definition(model="m"), replace=False)
    for name in ("state", "strict"):
        with pytest.raises(BadInput, match="already names a judge"):
            await api.save_model(server.endpoint(name))
    with pytest.raises(BadInput, match="used by the judge strict"):
        await api.remove_model("m")
