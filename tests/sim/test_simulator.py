import json
import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from farmdesk.conditions import EVERYTHING, TIDY
from farmdesk.errors import ActionRefused, BadInput
from farmdesk.screen import ROLES
from farmdesk.sim import Simulator
from farmdesk.sim.apps import installed
from farmdesk.sim.graph import distances_to, successors
from farmdesk.sim.inspection.monkey import random_action
from farmdesk.sim.paths import differences
from farmdesk.sim.state import lasting_changes
from tests.sim.driver import press, tap, texts, where, write


def wander(sim, rng, steps):
    for _ in range(steps):
        sim.step(random_action(sim, rng))


@pytest.mark.parametrize("app", installed())
def test_no_sequence_of_actions_breaks_a_phone_or_reaches_its_fork(app):
    for seed, conditions in enumerate((TIDY, EVERYTHING)):
        sim, rng = Simulator(seed, **conditions.model_dump()), Random(app)
        twin, copy = sim.fork(), sim.state()
        for step in range(300):
            if step % 60 == 0:
                sim.step({"type": "open_app", "app": app})
            if step == 150:
                assert twin.state() == copy
                twin, copy = sim.fork(), sim.state()
            wander(sim, rng, 1)
            for item in sim.elements():
                left, top, right, bottom = item.bounds
                assert 0 <= left < right <= 1000 and 0 <= top < bottom <= 1000 and item.role in ROLES, (
                    where(sim),
                    item,
                )
            if step % 30 == 0:
                assert sim.screen().picture.image(54).width == 54
        assert twin.state() == copy
        assert sim.state() == sim.snapshot()


def fingerprints():
    prints = []
    for seed, app in enumerate(installed()):
        sim = Simulator(seed, **EVERYTHING.model_dump())
        sim.step({"type": "open_app", "app": app})
        wander(sim, Random(seed), 25)
        prints.append(sha256(json.dumps(sim.state()).encode() + sim.screenshot().tobytes()).hexdigest())
    return prints


def test_the_same_seed_and_actions_give_the_same_state_and_pixels_in_another_process():
    code = "from tests.sim.test_simulator import fingerprints; print(*fingerprints())"
    other = subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}, capture_output=True)
    assert other.stdout.decode().split() == fingerprints(), other.stderr
    assert Simulator(3).state()["apps"] != Simulator(4).state()["apps"]


def test_a_state_of_the_release_with_four_apps_opens_whole():
    stored = json.loads((Path(__file__).parent / "fixtures" / "four-apps.json").read_bytes())
    sim = Simulator.of(stored)
    assert (where(sim), texts(sim, "first_name")) == ("contacts/create", ["Half"])
    now = sim.state()
    kept = [change for layer in ("apps", "os") for change in differences(stored[layer], now[layer])]
    assert {change.kind for change in kept} == {"added"}
    tap(sim, "Save")
    assert sim.state()["apps"]["contacts"]["people"][-1]["name"] == "Half"
    for app in installed():
        sim.step({"type": "open_app", "app": app})
        assert sim.elements()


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
    with pytest.raises(ActionRefused, match="no app 'chess'"):
        sim.step({"type": "open_app", "app": "chess"})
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
