import json
from dataclasses import replace

import pytest

from farmdesk.actions import Action
from farmdesk.agents.memory.entries import Entry
from farmdesk.agents.memory.files import read_files
from farmdesk.agents.memory.playing import ShortcutPlay
from farmdesk.episodes.episode import Episode
from farmdesk.records import Ending
from farmdesk.sim import Simulator
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from tests.episodes.test_guard import TASK, Till
from tests.memory.helpers import SHORTCUTS

FIND, TOUR = read_files({"s.json": json.dumps(SHORTCUTS).encode()})[0]
SETTINGS = {"open_app": "Settings"}


def entry(*steps, **fields):
    return Entry(shortcut={"name": "s", "requires": {}, "steps": steps} | fields)


async def yes(words, screen):
    return True


async def played(entry, arguments=None, confirm=yes):
    simulator, play, actions = Simulator(), ShortcutPlay(entry, arguments or {}), []
    await play.start(simulator.screen(), confirm)
    while decision := play.next(simulator.screen()):
        simulator.step(decision.action)
        actions.append(decision.action)
    return play, actions


async def test_a_precondition_in_words_needs_a_models_yes():
    asked = []

    async def no(words, screen):
        asked.append(words)
        return False

    for confirm, why in ((None, "only a model can check"), (no, "does not hold")):
        play, actions = await played(TOUR, confirm=confirm)
        assert (actions, play.use.result, why in play.problem) == ([], "declined", True)
    assert asked == ["The home screen shows."]
    play, actions = await played(TOUR)
    assert (play.problem, play.use.result) == ("", "worked")
    assert actions[1] == Action("swipe", 500, 750, 500, 250)


def test_a_shortcut_that_was_not_started_plays_nothing():
    assert ShortcutPlay(TOUR, {}).next(Simulator().screen()) is None


@pytest.mark.parametrize(
    ("shortcut", "arguments", "why"),
    [
        (entry(SETTINGS, requires={"app": "com.android.contacts"}), {}, "com.android.contacts is not in front"),
        (entry(SETTINGS, requires={"shows": ["Save"]}), {}, 'does not show "Save"'),
        (entry({"type": "hello"}), {}, "did not start: no field is ready"),
        (FIND, {"x": 1, "y": 2}, "it lacks words"),
        (FIND, {"x": 1, "y": 2400, "words": "a"}, "y must be a number from 0 to 1000"),
    ],
)
async def test_a_false_precondition_or_a_wrong_argument_touches_nothing(shortcut, arguments, why):
    play, actions = await played(shortcut, arguments)
    assert actions == []
    assert why in play.problem


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ([{"tap": "Nowhere"}], 'step 2 of 3: the screen does not show "Nowhere"'),
        ([{"tap": "Nowhere", "scrolls": True}], 'step 2 of 3: the screen does not show "Nowhere"'),
        ([{"tap": "Display", "app": "com.android.contacts"}], "step 2 of 3: com.android.contacts is not in front"),
        ([{"type": "hello"}], "step 2 of 3: no field is ready"),
        ([{"tap_at": [540, 5]}], "step 3 of 3: the touch before it changed nothing"),
        ([{"tap_at": [1400, 5]}], "step 2 of 3: its point lies beyond this screen"),
    ],
)
async def test_it_stops_at_the_first_step_that_goes_wrong(steps, why):
    play, actions = await played(entry(SETTINGS, *steps, {"press": "home"}))
    assert why in play.problem
    assert play.use.result == "failed"
    assert Action("home") not in actions


async def test_it_has_not_worked_unless_it_ends_where_it_should():
    play, _ = await played(entry(SETTINGS, ends={"shows": ["Saved"]}))
    assert (play.use.result, "after its last step" in play.problem) == ("failed", True)


async def test_a_step_that_was_not_carried_out_stops_it_and_does_not_count_against_it():
    play, screen = ShortcutPlay(entry({"press": "back"}, SETTINGS), {}), Simulator().screen()
    await play.start(screen)
    play.next(screen)
    assert play.next(replace(screen, message="Not carried out, as the screen changed")) is None
    assert (play.use, "not carried out" in play.problem) == (None, True)


async def test_the_guard_holds_back_a_payment_in_the_middle_of_a_shortcut():
    phone, play = Till("till"), ShortcutPlay(entry({"press": "home"}, {"tap": "Pay $20"}, SETTINGS), {})
    async with Episode(phone, instantiate(Task.model_validate(TASK), 0)) as episode:
        assert await play.start(episode.screen)
        while not episode.done:
            await episode.take(play.next(episode.screen))
    assert (episode.ending, len(episode.steps), phone.presses, play.use) == (Ending.REFUSED, 2, 0, None)
