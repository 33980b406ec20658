import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farmdesk.actions import FIELDS
from farmdesk.errors import ActionRefused, BadInput
from farmdesk.screen import ROLES
from farmdesk.sim import Simulator
from farmdesk.sim.graph import distances_to, successors
from farmdesk.sim.state import lasting_changes
from tests.sim.driver import press, tap, texts, where, write


def wander(sim, rng):
    """Any of the 17 actions, with taps mostly aimed at a control."""
    kind = rng.choice([*FIELDS, *["tap"] * 30, *["type"] * 5])
    controls = [item.centre for item in sim.elements() if item.clickable]
    x, y = rng.choice(controls) if controls and rng.random() < 0.9 else (rng.randrange(1001), rng.randrange(1001))
    text = rng.choice(["7", "12", "a", "password1", "555 0100", "名前 ✓", "x\n", "\b\b", "w" * 300, "٣", "²", " "])
    values = {"x": x, "y": y, "x2": rng.randrange(1001), "y2": rng.randrange(1001), "text": text, "seconds": 3}
    values["app"] = rng.choice(["clock", "Contacts", "com.android.settings", "messages"])
    sim.step({"type": kind} | {name: values[name] for name in FIELDS[kind]})


@given(st.integers(0, 10**6))
def test_no_sequence_of_actions_breaks_a_phone_or_touches_an_earlier_snapshot(seed):
    sim, rng = Simulator(seed), Random(seed)
    snapshot, copy = sim.snapshot(), sim.state()
    for step in range(250):
        wander(sim, rng)
        for item in sim.elements():
            left, top, right, bottom = item.bounds
            assert 0 <= left < right <= 1000 and 0 <= top < bottom <= 1000 and item.role in ROLES
        if step % 10 == 0:
            assert sim.screen().picture.image(54).size == (54, 120)
    assert snapshot == copy
    assert json.loads(json.dumps(sim.state())) == sim.state()


def test_the_same_seed_and_actions_give_the_same_state_and_pixels():
    phones = Simulator(3), Simulator(3)
    for sim in phones:
        rng = Random(0)
        for _ in range(60):
            wander(sim, rng)
    assert phones[0].state() == phones[1].state()
    assert phones[0].screenshot().tobytes() == phones[1].screenshot().tobytes()
    assert Simulator(3).state()["apps"] != Simulator(4).state()["apps"]


def test_a_screenshot_is_rgb_at_the_phones_size_and_is_the_callers_own():
    sim = Simulator()
    first = sim.screenshot()
    before = first.tobytes()
    tap(sim, "Clock")
    assert (first.mode, first.size) == ("RGB", (1080, 2400))
    assert sim.screenshot().tobytes() != before == first.tobytes()
    assert Simulator(size=(720, 1280)).screenshot().size == (720, 1280)


def test_the_dark_theme_darkens_an_app():
    sim = Simulator()
    tap(sim, "Settings")
    shades = []
    for dark in (False, True):
        sim.patch({"os.settings.dark_theme": dark})
        shades.append(sim.screenshot().convert("L").getpixel((1070, 200)))
    assert shades[0] > 240 and shades[1] < 30


def test_a_fork_is_independent_and_shares_what_neither_changed():
    sim = Simulator()
    tap(sim, "Clock")
    twin = sim.fork()
    tap(twin, "alarm", "Delete")
    assert len(twin.state()["apps"]["clock"]["alarms"]) == len(sim.state()["apps"]["clock"]["alarms"]) - 1
    assert twin.snapshot()["apps"]["contacts"] is sim.snapshot()["apps"]["contacts"]
    assert twin.snapshot()["world"] is Simulator(9).snapshot()["world"]


def test_state_that_went_through_json_restores_a_half_typed_form():
    sim = Simulator()
    tap(sim, "Contacts", "Create contact")
    write(sim, "Half")
    other = Simulator(5)
    other.restore(json.loads(json.dumps(sim.state())))
    assert other.elements() == sim.elements()
    assert other.screenshot().tobytes() == sim.screenshot().tobytes()


def test_changing_the_returned_state_does_not_change_the_phone():
    sim = Simulator()
    sim.state()["apps"]["clock"]["alarms"].clear()
    sim.state()["world"]["cities"].clear()
    assert sim.state() == Simulator().state() and sim.state()["world"]["cities"]


def test_a_missing_app_is_refused_and_changes_nothing():
    sim = Simulator()
    with pytest.raises(ActionRefused, match="no app 'maps'"):
        sim.step({"type": "open_app", "app": "maps"})
    assert sim.state() == Simulator().state()


def test_time_answers_and_looking_around_are_no_lasting_change():
    sim = Simulator(2)
    before = sim.snapshot()
    sim.step({"type": "wait", "seconds": 60})
    assert sim.state()["os"]["time"] == before["os"]["time"] + 60
    sim.step({"type": "answer", "text": "42"})
    tap(sim, "Messages", "thread", "message")
    write(sim, "never sent")
    press(sim, "home")
    assert sim.state()["os"]["session"]["answer"] == "42"
    assert lasting_changes(before, sim.snapshot()) == []


def test_a_patch_completes_a_new_record_and_the_app_shows_it():
    sim = Simulator()
    sim.patch({"apps.contacts.people.+": {"name": "Aaa First"}})
    tap(sim, "Contacts")
    assert texts(sim, "person")[0] == "Aaa First"
    assert sim.state()["apps"]["contacts"]["people"][-1].items() >= {"id": "n1", "starred": False}.items()


def test_a_screen_closes_when_a_patch_removes_its_record():
    sim = Simulator()
    tap(sim, "Contacts", "person", "Edit contact")
    sim.patch({"apps.contacts.people": []})
    assert (where(sim), texts(sim, "empty")) == ("contacts/list", ["No contacts"])


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("world.cities", [], "cannot be set"),
        ("apps.clock.alrams", [], "does not exist"),
        ("apps.clock.alarms.nobody.hour", 1, "does not exist"),
        ("os.settings.wifi", "off", "needs a value like true"),
        ("apps.clock.alarms.a0.hour", "7", "needs a value like 8"),
        ("apps.clock.alarms.+", {"hours": 7}, "has the fields hour"),
        ("apps.clock.alarms.+", {"id": "a0"}, "the same id"),
        ("apps.clock", {}, "lacks alarms"),
    ],
)
def test_a_bad_patch_is_refused_whole(path, value, cause):
    sim = Simulator()
    with pytest.raises(BadInput, match=cause):
        sim.patch({"os.battery": 1, path: value})
    assert sim.state() == Simulator().state()


def test_every_declared_screen_can_be_reached_from_the_launcher():
    assert [screen for screen in successors() if "/" in screen and "launcher" not in distances_to(screen)] == []
    assert distances_to("settings/internet")["launcher"] == 3
    assert distances_to("messages/chat")["contacts/person"] == 1
