import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.judges import prompts
from farmdesk.judges.catalogue import Catalogue
from farmdesk.judges.registry import load_judge
from farmdesk.records import Criteria
from farmdesk.service.local import open_service
from farmdesk.store.saved_judges import SavedJudges
from farmdesk.store.saved_models import SavedModels
from farmdesk.store.workspace_store import open_workspace
from tests.judges.episodes import evidence, judge_on, result, save
from tests.judges.replies import says
from tests.models.server import ModelServer, Raw


@pytest.fixture
def server(workspace):
    with ModelServer(says("pass")) as server:
        server.save(workspace)
        yield server


def edit_model(workspace, **settings):
    models = SavedModels(open_workspace(workspace))
    models.save(models.get("m").model_copy(update=settings))


def test_a_models_name_is_a_judge_that_loads_without_contact(workspace, server):
    with ThreadPoolExecutor(4) as threads:
        judges = list(threads.map(load_judge, ["m", "m@1"] * 2, [workspace] * 4))
    assert {(each.version, *each.hosts, each.concurrency) for each in judges} == {("m@1", server.endpoint().host, 8)}
    assert server.asked == []


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("gpt", "use one of m, key-text, state"),
        ("gpt@1", "no judge or model 'gpt'"),
        ("m@2", "no version 2"),
        ("", "''"),
    ],
)
def test_an_unknown_judge_is_refused_with_the_known_ones(workspace, server, spec, words):
    with pytest.raises(BadInput, match=words):
        load_judge(spec, workspace)


def test_what_can_change_a_verdict_makes_a_version_and_limits_prices_and_keys_do_not(workspace, server, monkeypatch):
    monkeypatch.setenv("JUDGE_KEY", "a-made-up-key")
    save(workspace, "j", model="m")
    edit_model(workspace, concurrency=2, timeout_s=9, retries=1, price_in=1, spending_cap=5, key_env="JUDGE_KEY")
    edit_model(workspace, dialect="ui-tars", prompt="For the agent", history_images=1)
    assert (save(workspace, "j", model="m"), load_judge("j", workspace).concurrency) == ("j@1", 2)
    changes = {"model": "other", "url": "http://127.0.0.1:9/v1", "temperature": 1, "max_tokens": 9, "max_pixels": 10**5}
    for number, (key, value) in enumerate(changes.items(), 2):
        edit_model(workspace, **{key: value})
        assert load_judge("j", workspace).version == f"j@{number}"
    monkeypatch.setattr(prompts, "GUIDANCE", "A later release's words")
    assert load_judge("j", workspace).version == "j@7"
    assert save(workspace, "j", model="m", frames=2) == "j@8"
    assert b"a-made-up-key" not in workspace.database.read_bytes()


async def test_a_numbered_version_is_as_it_was_with_todays_key_whatever_was_edited_or_removed(
    workspace, server, monkeypatch
):
    monkeypatch.setenv("JUDGE_KEY", "a-made-up-key")
    save(workspace, "j", model="m")
    monkeypatch.setattr(prompts, "GUIDANCE", "A later release's words")
    edit_model(workspace, model="other", temperature=1, key_env="JUDGE_KEY")
    save(workspace, "j", model="m", frames=0)
    Catalogue(open_workspace(workspace)).remove("j")
    await load_judge("j@1", workspace).judge(evidence())
    SavedModels(open_workspace(workspace)).remove("m")
    await load_judge("j@1", workspace).judge(evidence())
    as_it_was = [
        (each.body["model"], each.body["temperature"], len(each.images), each.text[:10]) for each in server.asked
    ]
    assert as_it_was == [("scripted", 0, 3, "You decide")] * 2
    assert server.asked[0].headers["authorization"] == "Bearer a-made-up-key"
    with pytest.raises(BadInput, match="no judge or model 'j'"):
        load_judge("j", workspace)
    assert save(workspace, "j", kind="state") == "j@3"


async def test_an_old_version_never_takes_a_new_servers_key_to_the_old_one(workspace, server, monkeypatch):
    monkeypatch.setenv("JUDGE_KEY", "a-made-up-key")
    load_judge("m", workspace)
    with ModelServer(says("fail")) as newer:
        newer.save(workspace, key_env="JUDGE_KEY")
        assert result(await load_judge("m@1", workspace).judge(evidence())) == "passed"
    assert "a-made-up-key" not in str(server.asked[0].headers)


async def test_judgements_are_cached_by_version_and_evidence_but_faults_never(workspace):
    stored = evidence(key="one", criteria=Criteria(rubrics=("Is quick",)))
    with ModelServer(Raw(400), says("pass", rubrics=[2]), says("fail")) as server:
        judge = judge_on(server, workspace)
        assert result(await judge.judge(stored)) == "judge"
        first = await judge.judge(stored)
        assert (await load_judge("j", workspace).judge(stored), len(server.asked)) == (first, 2)
        others = [await judge.judge(each) for each in (evidence(key="two"), evidence(), evidence())]
        others.append(await judge_on(server, workspace, frames=1).judge(stored))
    assert ([result(each) for each in others], len(server.asked)) == (["failed"] * 4, 6)


async def test_judges_that_race_for_one_episode_agree(workspace):
    with ModelServer(says("pass"), says("fail")) as server:
        judges = [judge_on(server, workspace) for _ in range(4)]
        judgements = await asyncio.gather(*(judge.judge(evidence(key="one")) for judge in judges))
    assert len(set(judgements)) == 1


async def test_a_cache_that_cannot_be_written_costs_no_verdict(workspace, server, monkeypatch):
    def full(*_):
        raise FarmDeskError("The disk is full")

    monkeypatch.setattr(SavedJudges, "cache", full)
    assert result(await load_judge("m", workspace).judge(evidence(key="one"))) == "passed"


async def test_a_vote_keeps_its_members_versions_and_cannot_hold_itself(workspace, server):
    save(workspace, "j", model="m")
    save(workspace, "inner", kind="vote", members=("j", "m"))
    save(workspace, "outer", kind="vote", members=("inner", "state"))
    save(workspace, "j", kind="state")
    judgement = await load_judge("inner", workspace).judge(evidence())
    assert (judgement.judge, [part.name for part in judgement.parts]) == ("inner@1", ["j@1", "m@1"])
    with pytest.raises(BadInput, match="among its own members"):
        save(workspace, "inner", kind="vote", members=("outer", "m"))
    with pytest.raises(BadInput, match="a member twice"):
        save(workspace, "twice", kind="vote", members=("m", "m@1"))


async def test_every_name_on_offer_loads(workspace, server):
    server.save(workspace, "gone")
    save(workspace, "j", model="m")
    save(workspace, "j", model="m", frames=1)
    save(workspace, "orphan", model="gone")
    SavedModels(open_workspace(workspace)).remove("gone")
    async with open_service(workspace, one_shot=True) as service:
        names = await service.list_judge_names()
    assert names == ["j", "m", "key-text", "state", "j@1", "orphan@1"]
    assert [load_judge(name, workspace).version for name in names[:3] + names[4:]] == [
        *("j@2", "m@1", "key-text@1", "j@1", "orphan@1")
    ]
