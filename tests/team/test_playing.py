"""Tests of the machinery, with scripted replies over HTTP. They say nothing of any model's quality."""

import sys
from dataclasses import replace

import pytest

from farmdesk.actions import Action
from farmdesk.agents.memory.entries import Entry, parse_shortcut
from farmdesk.agents.memory.store import Memory
from farmdesk.agents.registry import load_agent
from farmdesk.episodes.agent import Helper
from farmdesk.episodes.guard import Guard
from farmdesk.episodes.play import episode_for, play_through
from farmdesk.episodes.rules import GuardRules
from farmdesk.judges import ocr
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause, Exit, Outcome
from farmdesk.screen import Element
from farmdesk.store.episodes import stored_form
from farmdesk.store.frames import Frames
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.masking import MASK
from farmdesk.tasks.model import Task
from tests.lasting_phone import LastingPhone
from tests.models.server import ModelServer, Raw, tap_in
from tests.runs.helpers import WIFI_OFF
from tests.team.scripted import FINISHED, GO_ON, NO_CHANGE, SETTINGS, TO_WIFI_OFF, WORKED, Cast, act, tap

NOWHERE = act("tap", x=500, y=5)
WIFI_STEPS = [{"open_app": "Settings"}, {"tap": "Network & internet"}, {"tap": "Internet"}, {"tap": "Use Wi-Fi"}]
CALL = act("shortcut", name="wifi_off")


@pytest.fixture
def play(workspace):
    async def played(server, task=None, phone=None, guard=None, **team):
        with server:
            server.save_team(workspace, **team)
            helper = Helper(load_agent("team:t", workspace), guard=guard or Guard())
            instance = instantiate(Task(**WIFI_OFF | (task or {})), 0)
            return await play_through(episode_for(phone or SimPhone("sim"), instance, helper), helper)

    return played


@pytest.fixture
def remember(workspace):
    def put(**parts):
        shortcut = parse_shortcut({"name": "wifi_off", "requires": {}, "steps": WIFI_STEPS} | parts)
        with Memory(open_workspace(workspace), "t").change() as draft:
            draft.put(Entry(shortcut=shortcut), "Written")
            draft.put(Entry(tip="Wi-Fi lies under Internet"), "Written")

    return put


async def test_each_role_takes_its_turn_and_is_kept_with_its_step(play):
    played = await play(server := Cast(manager=[GO_ON] * 4 + [FINISHED], operator=TO_WIFI_OFF))
    assert (played.verdict.outcome, played.exit) == (Outcome.PASSED, Exit.FINISHED)
    assert server.roles == ["manager", "operator", "reflector", "notetaker"] * 4 + ["manager"]
    assert [len(asked.images) for asked in server.asked[:4]] == [1, 1, 2, 1]
    first, second, *_, last = (step.deliberation for step in played.steps)
    assert (first.plan, first.subgoal, first.notes) == ("Open Settings\nSwitch Wi-Fi off", GO_ON["subgoal"], "")
    assert (first.reflection.result, second.notes, last.reflection) == ("worked", "The network is HomeNet", None)
    assert [call.role for call in second.calls] == ["reflector", "notetaker", "manager"]
    assert [step.exchange.role for step in played.steps] == ["operator"] * 4 + ["manager"]
    assert all(words in server.told("operator")[1] for words in ("HomeNet", "One screen further", '"Settings": worked'))


async def test_two_failures_go_to_the_manager_and_a_success_ends_the_escalation(play):
    script = {"operator": [NOWHERE, act("back"), SETTINGS], "reflector": [NO_CHANGE, NO_CHANGE, WORKED]}
    played = await play(server := Cast(manager=[GO_ON] * 3 + [FINISHED], **script))
    assert [step.deliberation.escalated for step in played.steps] == [False, False, True, False]
    assert ["operator is stuck" in text for text in server.told("manager")] == [False, False, True, False]
    assert server.told("manager")[2].count("The button is dead") == 2
    assert server.roles.count("notetaker") == 1


@pytest.mark.parametrize(
    ("script", "reason", "steps"),
    [
        ({"manager": [FINISHED]}, Exit.FINISHED, 1),
        ({"manager": [{"status": "Impossible"}]}, Exit.GAVE_UP, 1),
        ({"operator": [act("back")]}, Exit.OUT_OF_STEPS, 5),
        ({"operator": [act("back")], "reflector": [NO_CHANGE]}, Exit.FAILURES, 4),
        ({"operator": [NOWHERE]}, Exit.REPEATS, 4),
        ({"manager": ["I would rather not"]}, Exit.UNREADABLE, 1),
        ({"operator": [act("tap", element=999)]}, Exit.UNREADABLE, 1),
        ({"operator": [act("complete")]}, Exit.UNREADABLE, 1),
        ({"operator": [SETTINGS], "reflector": [{"result": "maybe"}]}, Exit.UNREADABLE, 2),
    ],
)
async def test_each_exit_is_recorded_and_is_the_teams_own_failure(play, script, reason, steps):
    played = await play(server := Cast(**script), {"max_steps": 5})
    assert (played.exit, len(played.steps), played.verdict.outcome) == (reason, steps, Outcome.FAILED)
    assert stored_form(played, None, "", None).exit is reason
    kept = [call for step in played.steps for call in (step.exchange, *step.deliberation.calls) if call]
    assert len(kept) == len(server.asked)


async def test_a_stuck_team_does_not_pass_for_one_that_declined(play):
    played = await play(Cast(operator=[NOWHERE]), {"checks": [{"declines": ["abort"]}]})
    assert (played.exit, played.verdict.outcome) == (Exit.REPEATS, Outcome.FAILED)


async def test_an_outage_is_unscored_and_the_answers_before_it_are_counted(play):
    played = await play(Cast(operator=[Raw(500)]))
    assert (played.exit, played.verdict.cause, played.steps) == (Exit.FAULT, Cause.MODEL, ())
    assert [call.role for call in played.spare_calls] == ["manager"]


async def test_an_unreadable_reply_is_asked_for_again_and_costs_no_step(play):
    server = Cast(manager=[GO_ON, GO_ON, FINISHED], operator=["Tap it!", SETTINGS], notetaker=[{"notes": "A"}, "?"])
    played = await play(server)
    assert [step.action.type for step in played.steps] == ["open_app", "open_app", "complete"]
    assert "could not be used: it holds no action" in server.told("operator")[1]
    assert played.steps[-1].deliberation.notes == "A"


async def test_a_refusal_needs_no_reflector_and_an_answer_fits_in_the_last_step(play):
    script = {"operator": [act("open_app", app="Nonesuch"), act("ask", text="Which?")]}
    server = Cast(manager=[GO_ON, GO_ON, FINISHED | {"answer": 42}], **script)
    played = await play(server, {"max_steps": 3})
    assert [step.action for step in played.steps[2:]] == [Action("answer", text="42"), Action("complete")]
    assert played.steps[0].deliberation.reflection.error.startswith("Refused")
    assert "reflector" not in server.roles and "gives no answer" in server.told("manager")[2]


async def test_a_shortcuts_steps_are_ordinary_steps_with_no_model_between_them(play, remember):
    remember()
    played = await play(server := Cast(manager=[GO_ON, FINISHED], operator=[CALL]))
    assert played.verdict.outcome is Outcome.PASSED
    assert server.roles == ["manager", "operator", "reflector", "notetaker", "manager"]
    assert all(words in server.told("operator")[0] for words in ("wifi_off()", "lies under Internet"))
    assert [bool(step.exchange) for step in played.steps] == [True, False, False, False, True]
    minds = [step.deliberation for step in played.steps]
    assert [mind.shortcut for mind in minds] == ["wifi_off"] * 4 + [""]
    assert (minds[3].shortcut_use.result, minds[3].reflection.result, minds[3].memory_version) == ("worked",) * 2 + (1,)


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        ({"requires": {"shows": ["Alarm"]}}, 'does not show "Alarm"'),
        ({"precondition": "Settings is open"}, "precondition does not hold"),
        ({"name": "another"}, "There is no shortcut"),
    ],
)
async def test_a_shortcut_whose_precondition_is_false_touches_nothing(play, remember, parts, why):
    remember(**parts)
    played = await play(server := Cast(manager=[GO_ON, FINISHED], operator=[CALL], precondition=[{"holds": False}]))
    assert [step.action.type for step in played.steps] == ["noop", "complete"]
    assert why in played.steps[0].deliberation.reflection.error and why in server.told("manager")[1]


async def test_a_broken_shortcut_stops_at_its_first_wrong_step_and_the_operator_goes_on(play, remember):
    remember(steps=[*WIFI_STEPS[:2], {"tap": "Wireless"}, {"press": "home"}])
    played = await play(server := Cast(manager=[GO_ON] * 3 + [FINISHED], operator=[CALL, *TO_WIFI_OFF[2:]]))
    assert [step.action.type for step in played.steps] == ["open_app", "tap", "wait", "tap", "tap", "complete"]
    assert (played.steps[2].deliberation.shortcut_use.result, played.verdict.outcome) == ("failed", Outcome.PASSED)
    assert 'stopped at step 3 of 4: the screen does not show "Wireless"' in server.told("operator")[1]


async def test_the_guard_stops_a_shortcut_at_a_barred_step(play, remember):
    remember(steps=[{"press": "home"}, {"open_app": "Clock"}, {"press": "back"}])
    played = await play(Cast(operator=[CALL]), phone=LastingPhone("real"), guard=Guard(GuardRules(barred=["Clock"])))
    assert (played.exit, len(played.steps), played.verdict.attempts[0].step) == (Exit.REFUSED, 2, 2)


async def test_an_operator_may_have_its_own_model_in_its_own_dialect(play, workspace):
    with ModelServer(tap_in("ui-tars", 500, 5), "Thought: Done\nAction: finished(content='')") as tars:
        host = tars.save(workspace, "tars", dialect="ui-tars", max_pixels=100_000).host
        server = Cast(manager=[GO_ON, GO_ON, FINISHED])
        played = await play(server, models={"operator": "tars"}, prompts={"manager": "Be brief."})
    assert [step.action.type for step in played.steps] == ["tap", "noop", "complete"]
    assert GO_ON["subgoal"] in tars.asked[0].text and "operator" not in server.roles
    assert server.told("manager")[0].startswith("Be brief.")
    assert load_agent("team:t", workspace).hosts == {host, server.endpoint().host}


class Blind(SimPhone):
    async def observe(self, *, elements=True, pixels=False):
        return replace(await super().observe(pixels=True), elements=())


async def test_without_elements_the_perceptor_reads_the_picture(play):
    pytest.importorskip("rapidocr")
    phone, found = Blind("sim"), [{"items": [{"label": "gear", "x": 10, "y": 20}]}]
    server = Cast(operator=[tap("Settings")], perceptor=found)
    await play(server, {"max_steps": 1}, phone, models={"perceptor": "m"})
    assert 'image "gear" at (10, 20)' in server.told("operator")[0]
    assert "settings" in phone.simulator.screen().package


async def test_without_elements_or_ocr_the_team_goes_by_the_screenshot(play, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    monkeypatch.setattr(ocr, "_engine", ocr._engine.__wrapped__)
    monkeypatch.setattr(ocr, "_texts", {})
    played = await play(server := Cast(manager=[FINISHED]), phone=Blind("sim"))
    assert played.exit is Exit.FINISHED and "go by the screenshot" in server.told("manager")[0]


class Login(SimPhone):
    async def observe(self, *, elements=True, pixels=False):
        field = Element("", "field", (0, 0, 1000, 100), focused=True, password=True)
        return replace(await super().observe(pixels=True), elements=(field,))


@pytest.mark.parametrize("password", ["hunter-two", "q7z"])
async def test_a_password_is_masked_in_all_that_the_team_wrote(play, tmp_path, password):
    server = Cast(
        manager=[{"plan": f"Enter {password}", "subgoal": f"Type {password}"}] * 2 + [FINISHED | {"thought": password}],
        operator=[act("back"), act("type", text=password) | {"expected": password}],
        reflector=[WORKED | {"progress": password}],
        notetaker=[{"notes": f"It is {password}"}],
    )
    played = await play(server, phone=Login("sim"))
    stored = stored_form(played, Frames(tmp_path), "", None).model_dump_json()
    assert password not in stored and MASK in played.steps[0].deliberation.plan
