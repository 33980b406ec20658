"""Chatwick's rules that its templates do not prove."""

import pytest

from farmdesk.sim import Simulator
from tests.sim.driver import tap, texts, where, write


def data(sim):
    return sim.snapshot()["apps"]["chat"]


def opened(chat_id, **fields):
    sim = Simulator()
    sim.patch({f"apps.chat.chats.{chat_id}.{name}": value for name, value in fields.items()})
    tap(sim, "Chatwick", "search")
    write(sim, next(chat["name"] for chat in data(sim)["chats"] if chat["id"] == chat_id))
    tap(sim, "chat")
    return sim


@pytest.mark.parametrize(("chat", "field"), [("f0", "blocked"), ("g0", "left")])
def test_a_closed_chat_has_nowhere_to_type(chat, field):
    sim = opened(chat, **{field: True})
    assert texts(sim, "closed")
    assert not texts(sim, "message")


def test_only_the_admin_removes_a_member():
    sim = opened("g1")
    tap(sim, "info", "member", "remove")
    assert (where(sim), texts(sim, "toast")) == ("chat/member", ["Only the admin can do that"])


def test_a_poll_refuses_two_options_that_are_the_same():
    sim = opened("g0")
    tap(sim, "attach", "Poll")
    write(sim, "When?\nNoon\nNoon")
    tap(sim, "send")
    assert texts(sim, "toast") == ["Two options are the same"]
    assert data(sim)["polls"] == data(Simulator())["polls"]


def test_a_friend_cannot_be_asked_to_be_one():
    sim = Simulator()
    tap(sim, "Chatwick", "friends", "add_friend")
    write(sim, data(sim)["chats"][0]["phone"].replace("-", ""))
    tap(sim, "Send request")
    assert texts(sim, "toast") == ["You are already friends"]


def test_a_search_opens_a_chat_at_the_message_that_it_found():
    sim = Simulator()
    sim.patch({"apps.chat.messages.g0-0.text": "The spare key"})
    tap(sim, "Chatwick", "search")
    write(sim, "spare key")
    tap(sim, "found")
    assert "The spare key" in texts(sim)
    assert texts(sim, "latest") == ["Show newer messages"]


def test_a_file_from_files_is_sent_under_its_own_name():
    sim = opened("f0")
    tap(sim, "attach", "files")
    name = texts(sim, "send")[0]
    tap(sim, "send")
    assert data(sim)["messages"][-1].items() >= {"chat": "f0", "kind": "file", "text": name}.items()


def test_deleting_a_friend_takes_their_messages_and_closes_their_chat():
    sim = opened("f0")
    tap(sim, "info")
    for _ in range(3):
        sim.step({"type": "swipe", "x": 500, "y": 850, "x2": 500, "y2": 200})
    tap(sim, "unfriend", "enter")
    assert where(sim) == "chat/search"
    assert all(message["chat"] != "f0" for message in data(sim)["messages"])


def test_the_blocked_list_unblocks():
    sim = Simulator()
    tap(sim, "Chatwick", "me", "privacy", "blocked", "unblock")
    assert not any(chat["blocked"] for chat in data(sim)["chats"])
