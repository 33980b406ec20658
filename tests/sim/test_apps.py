"""What the starter tasks' solutions do not already go through."""

import pytest

from farmdesk.sim import Simulator
from tests.sim.driver import find, press, tap, texts, where, write


@pytest.mark.parametrize("time", ["24\n00", "7\n60", "\n", "x\n1", "-1\n5"])
def test_a_guard_keeps_an_impossible_time_out_of_the_alarms(time):
    sim = Simulator()
    tap(sim, "Clock", "Add alarm")
    write(sim, time)
    tap(sim, "OK")
    assert (where(sim), sim.state()["apps"]) == ("clock/new_alarm", Simulator().state()["apps"])


def test_a_timer_counts_down_with_the_phones_own_time():
    sim = Simulator()
    tap(sim, "Clock", "Timer", "1", "00", "Start")
    sim.step({"type": "wait", "seconds": 28})
    assert texts(sim, "elapsed") == ["00:30"]
    sim.step({"type": "wait", "seconds": 30})
    assert texts(sim, "elapsed") == ["Time's up"]


def test_a_paused_stopwatch_stands_still():
    sim = Simulator()
    tap(sim, "Clock", "Stopwatch", "Start")
    sim.step({"type": "wait", "seconds": 10})
    tap(sim, "Pause")
    sim.step({"type": "wait", "seconds": 10})
    assert texts(sim, "elapsed") == ["00:12"]


def test_leaving_an_edit_unsaved_keeps_the_contact():
    sim = Simulator()
    tap(sim, "Contacts", "person", "Edit contact", "first_name")
    write(sim, "xyz")
    tap(sim, "Navigate up")
    assert (where(sim), sim.state()["apps"]) == ("contacts/person", Simulator().state()["apps"])


def test_contacts_hands_over_to_messages_and_back_returns():
    sim = Simulator()
    sim.patch({"apps.contacts.people.+": {"name": "Aaa New", "phone": "555-0000"}})
    tap(sim, "Contacts", "Aaa New", "Send message", "message")
    write(sim, "Hello\n")
    assert (texts(sim, "title"), texts(sim, "sent")) == (["Aaa New"], ["Hello"])
    press(sim, "back", "back")
    assert where(sim) == "contacts/person"
    sim.step({"type": "open_app", "app": "messages"})
    assert (find(sim, "thread").text, find(sim, "thread").detail) == ("Aaa New", "You: Hello")


def test_a_long_press_on_a_thread_offers_to_delete_it_with_its_messages():
    sim = Simulator()
    tap(sim, "Messages")
    name = find(sim, "thread").text
    phone = next(thread["phone"] for thread in sim.state()["apps"]["messages"]["threads"] if thread["name"] == name)
    tap(sim, name, kind="long_press")
    tap(sim, "Delete", "Delete")
    data = sim.state()["apps"]["messages"]
    assert where(sim) == "messages/inbox"
    assert [item for item in data["threads"] + data["messages"] if item["phone"] == phone] == []


def test_a_wifi_password_shows_as_dots_and_must_be_long_enough():
    sim = Simulator()
    tap(sim, "Settings", "network", "Internet")
    tap(sim, texts(sim, "network")[1])
    write(sim, "short\n")
    assert (where(sim), find(sim, "password").text) == ("settings/join", "•••••")
