"""Tests of the machinery, with scripted replies. They say nothing of any model's quality."""

import pytest

from farmdesk.actions import Action
from farmdesk.agents.history import split_notes
from farmdesk.agents.model import with_history
from farmdesk.agents.registry import load_agent
from farmdesk.episodes.play import play
from farmdesk.errors import BadInput
from farmdesk.models.dialects import dialect_names, find_dialect
from farmdesk.models.dialects.base import View
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from tests.models.server import ModelServer, Raw


async def played(workspace, server, history, steps, dialect="generic", summariser="", **fields):
    server.save(workspace, dialect=dialect, history_images=0, max_pixels=100_000)
    agent = with_history(load_agent("model:m", workspace), history, summariser, workspace, None)
    task = Task(**{"id": "t", "instruction": "Wander", "max_steps": steps, "checks": [{"element": "Nothing"}]} | fields)
    return await play(SimPhone("sim"), instantiate(task, 0), agent)


def step(number, dialect="generic"):
    reply = find_dialect(dialect).write(Action("type", text=f"word{number}"), View((100, 200)), f"word{number}")
    return reply.replace("Action: type\n", f"Action: word{number}\n")


@pytest.mark.parametrize("dialect", dialect_names())
async def test_notes_take_the_place_of_earlier_steps_only_once_they_are_written(workspace, dialect):
    replies = [step(number, dialect) for number in range(1, 6)]
    replies[2] = f"<notes>The code is 4711</notes>\n{replies[2]}"
    with ModelServer(*replies) as server:
        trajectory = await played(workspace, server, "notes", 5, dialect)
    third, fourth, fifth = (asked.text for asked in server.asked[2:])
    assert "word1" in third and "<notes>" in third and "4711" not in third
    assert "word2" not in fourth and "word3" in fourth and fourth.count("4711") == fifth.count("4711") == 1
    assert [each.action.text for each in trajectory.steps] == [f"word{number}" for number in range(1, 6)]
    assert [each.deliberation.notes for each in trajectory.steps] == ["", "", "", *["The code is 4711"] * 2]


@pytest.mark.parametrize("dialect", dialect_names())
async def test_another_model_s_summary_takes_the_place_of_four_steps(workspace, dialect):
    with ModelServer(*(step(number, dialect) for number in range(1, 6))) as server, ModelServer("So far") as other:
        other.save(workspace, "other")
        trajectory = await played(workspace, server, "summary", 5, dialect, "other")
    [summarising], fifth = other.asked, server.asked[4].text
    assert len(summarising.images) == 4 and all(f"word{number}" in summarising.text for number in (1, 2, 3, 4))
    assert "So far" in fifth and "word4" in fifth and "word3" not in fifth
    assert [(call.role, call.reply) for call in trajectory.steps[4].deliberation.calls] == [("summariser", "So far")]


async def test_an_empty_summary_loses_no_step(workspace):
    with ModelServer(*map(step, range(1, 5)), " ", *map(step, range(5, 9)), "All eight", step(9)) as server:
        await played(workspace, server, "summary", 9)
    assert "word1" in server.asked[5].text and "word1" in server.asked[9].text and len(server.asked[9].images) == 4
    assert "All eight" in server.asked[10].text and "word1" not in server.asked[10].text


async def test_a_summariser_that_is_down_leaves_the_episode_unscored(workspace):
    with ModelServer(step(1)) as server, ModelServer(Raw(400)) as other:
        other.save(workspace, "other")
        trajectory = await played(workspace, server, "summary", 6, summariser="other")
    assert (trajectory.verdict.cause, len(trajectory.steps)) == (Cause.MODEL, 4)


async def test_a_secret_reaches_neither_another_summariser_nor_a_stored_summary(workspace, monkeypatch):
    monkeypatch.setenv("FARMDESK_SECRET_PIN", "hunter2hunter2")
    secret = {"instruction": "Enter {{pin}}", "parameters": {"pin": {"secret": "pin"}}}
    cut_within_it = "It is hunter2hunter2 ".ljust(1990, ".") + " hunter2hunter2"
    with ModelServer(*map(step, range(1, 5)), cut_within_it, step(5)) as server, ModelServer("So far") as other:
        other.save(workspace, "other")
        trajectory = await played(workspace, server, "summary", 5, summariser="other", **secret)
    kept = trajectory.steps[4].deliberation
    assert not other.asked and kept.notes.startswith("It is") and "hunter" not in str(kept)


async def test_the_window_is_asked_for_no_notes_and_keeps_none(workspace):
    with ModelServer(step(1)) as server:
        trajectory = await played(workspace, server, "window", 5)
    assert len(server.asked) == 5 and "notes" not in server.asked[-1].text and not trajectory.steps[0].deliberation


@pytest.mark.parametrize("reply", ['{"type": "type", "text": "<notes>a</notes>"}', "<notes>never closed"])
def test_a_tag_in_typed_text_or_left_open_is_no_note(reply):
    assert split_notes(reply) == (reply, "")


@pytest.mark.parametrize(("history", "summariser", "words"), [("notes", "", "model:NAME"), ("window", "m", "not be")])
def test_a_history_that_would_have_no_effect_is_refused(workspace, history, summariser, words):
    with pytest.raises(BadInput, match=words):
        with_history(load_agent("idle", workspace), history, summariser, workspace, None)
