import json
import sys
from dataclasses import replace

import pytest

from farmdesk.actions import Action
from farmdesk.errors import BadInput
from farmdesk.judges import ocr
from farmdesk.judges.legs import split_by_package
from farmdesk.judges.registry import load_judge
from farmdesk.records import CheckResult, Criteria, Leg
from farmdesk.screen import Captured, Screen
from farmdesk.sim import Simulator
from tests.judges.episodes import evidence, judge_on, result, save, screen, screens_shown
from tests.judges.replies import says
from tests.models.server import ModelServer, Raw

MET, UNMET, HELD = CheckResult("a", True, ""), CheckResult("b", False, ""), CheckResult("c", True, "", True)
KEYS = Criteria(key_components=("Wi-Fi", "is off"))
HOME, CLOCK, SMS = "com.android.launcher3", "com.android.deskclock", "com.android.messaging"
LEGS = Criteria(
    legs=(Leg("Clock", "Find the alarm", remembers="time"), Leg("Messages", "Send {time}", uses_memory=True))
)
FOUND = says("pass", remembered="07:30")


def split(*spans):
    return json.dumps({"parts": [{"number": n, "first": a, "last": b} for n, (a, b) in enumerate(spans, 1)]})


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"checks": (MET, HELD)}, "passed"),
        ({"checks": (MET, UNMET)}, "failed"),
        ({"checks": (MET,), "side_effects": ("os.nfc changed",)}, "failed"),
        ({"checks": (HELD,)}, "already_done"),
        ({"checks": (HELD,), "phase": "teardown"}, "passed"),
        ({}, "no_judge"),
        ({"checks": (MET,), "criteria": Criteria(statements=("It is polite",))}, "no_judge"),
    ],
)
async def test_the_state_judge_goes_by_checks_and_side_effects(workspace, changes, expected):
    assert result(await load_judge("state", workspace).judge(evidence(**changes))) == expected


@pytest.mark.parametrize(
    ("texts", "changes", "expected"),
    [
        (["Home", "WI-FI\nis\n Off", "Home"], {}, "passed"),
        (["Home", "Wi-Fi", "is off"], {}, "failed"),
        (["Home", "Home"], {"actions": (Action("answer", text="Wi-Fi is off"),)}, "failed"),
        (["Wi-Fi is off"] * 2, {}, "already_done"),
        (["Wi-Fi is off"] * 2, {"actions": (Action("answer", text="Done"),)}, "already_done"),
        (["Wi-Fi is off"] * 2, {"actions": (Action("answer", text="Wi-Fi is off"),)}, "passed"),
        (["Wi-Fi is off"] * 2, {"phase": "setup"}, "passed"),
        (["Home", "Wi-Fi is off", "Wi-Fi is on"], {"phase": "teardown"}, "failed"),
        (["Home"] * 2, {"criteria": Criteria()}, "no_judge"),
    ],
)
async def test_one_screen_must_hold_all_of_the_key_text(workspace, texts, changes, expected):
    shown = evidence(*texts, **{"criteria": KEYS} | changes)
    assert result(await load_judge("key-text", workspace).judge(shown)) == expected


async def test_a_screen_that_cannot_be_read_never_makes_a_failure(workspace):
    home, off = evidence("Home", "Wi-Fi is off").screens
    judge = load_judge("key-text", workspace)
    assert result(await judge.judge(evidence(criteria=KEYS, screens=(home, Screen(), home)))) == "judge"
    assert result(await judge.judge(evidence(criteria=KEYS, screens=(home, off, Screen())))) == "passed"


async def test_without_elements_a_simulators_screenshot_is_read_by_ocr_once(workspace, monkeypatch):
    pytest.importorskip("rapidocr")
    sim = Simulator(seed=0)
    sim.step({"type": "open_app", "app": "settings"})
    shown = evidence(screens=(screen("Home"), Screen(picture=Captured(Captured(sim.screenshot()).image(540)))))
    judge = load_judge("key-text", workspace)
    found = await judge.judge(replace(shown, criteria=Criteria(key_components=("network & Internet", "Display"))))
    assert (result(found), found.parts[0].step) == ("passed", 2)
    monkeypatch.setattr(ocr, "_engine", None)
    assert result(await judge.judge(replace(shown, criteria=Criteria(key_components=("Ferry",))))) == "failed"


async def test_without_the_ocr_extra_the_episode_is_unscored_with_the_remedy(workspace, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    monkeypatch.setattr(ocr, "_engine", ocr._engine.__wrapped__)
    monkeypatch.setattr(ocr, "_texts", {})
    judge = load_judge(save(workspace, "pixels", kind="key-text", ocr=True), workspace)
    judgement = await judge.judge(evidence("Home", "Wi-Fi is off", criteria=KEYS))
    assert result(judgement) == "judge"
    assert 'pip install ".[ocr]"' in judgement.reason


@pytest.mark.parametrize(
    ("texts", "criteria", "verdict", "expected", "asked"),
    [
        (["Home", "Wi-Fi is on"], KEYS, "pass", "failed", 0),
        (["Home", "Wi-Fi is off"], KEYS, "pass", "passed", 1),
        (["Home", "Wi-Fi is off"], KEYS, "fail", "failed", 1),
        (["Wi-Fi is off"] * 2, KEYS, "pass", "passed", 1),
        (["Home", "Home"], Criteria(), "pass", "passed", 1),
        (["Home", "Sign in to go on"], KEYS, "login_wall", "login_wall", 1),
        (["Home", "Sign in to go on"], KEYS, "pass", "failed", 1),
    ],
)
async def test_two_stages_ask_the_model_after_key_text_or_about_a_wall(
    workspace, texts, criteria, verdict, expected, asked
):
    with ModelServer(says(verdict)) as server:
        judgement = await judge_on(server, workspace, kind="spa-bench").judge(evidence(*texts, criteria=criteria))
    assert (result(judgement), len(server.asked)) == (expected, asked)


async def test_legs_are_split_by_package_and_remembered_values_passed_on(workspace):
    with ModelServer(says("pass"), FOUND, says("pass", confidence=0.6)) as server:
        shown = evidence(packages=[HOME, CLOCK, CLOCK, HOME, SMS, SMS], criteria=LEGS)
        judgement = await judge_on(server, workspace, kind="spa-bench").judge(shown)
    forgetful, first, second = server.asked
    assert (screens_shown(first), screens_shown(second)) == ([1, 2, 3], [4, 5, 6])
    assert "Remember for later parts: time" in forgetful.text
    assert 'found {time} to be <untrusted>"07:30"</untrusted>' in second.text
    assert (result(judgement), judgement.confidence) == ("passed", 0.6)
    assert [(part.met, part.step) for part in judgement.parts] == [(True, 3), (True, 6)]


def test_a_split_by_package_allows_a_return_to_an_app_and_going_back_and_forth():
    visits = [HOME, CLOCK, SMS, CLOCK, SMS]
    assert split_by_package(["Clock", "Messages", "Clock"], visits) == [range(2), range(1, 3), range(2, 4)]
    assert split_by_package(["Clock", "Messages"], visits) == [range(4), range(1, 5)]
    assert split_by_package(["Clock", "短信"], visits) is None


@pytest.mark.parametrize(
    ("packages", "replies", "expected", "met"),
    [
        ([HOME, SMS, CLOCK], [FOUND], "failed", [True, False]),
        ([HOME, CLOCK, SMS], [says("fail")], "failed", [False, None]),
        ([HOME, CLOCK, SMS], [says("already_done", remembered="7"), says("pass")], "passed", [True, True]),
        ([HOME, CLOCK, SMS], [says("already_done", remembered="7")] * 2, "already_done", [True, True]),
        ([HOME, CLOCK, CLOCK], [split((2, 3), (None, None)), says("login_wall")], "login_wall", [None, None]),
        ([""] * 5, [split((2, 2), (4, 5)), FOUND, says("pass")], "passed", [True, True]),
        ([""] * 5, [split((4, 5), (2, 3)), FOUND], "failed", [True, False]),
        ([""] * 5, [split((None, None), (2, 3))], "failed", [False, None]),
        ([""] * 5, [split((2, 3), (4, 9))] * 2, "judge", []),
    ],
)
async def test_every_leg_must_be_done_in_its_turn(workspace, packages, replies, expected, met):
    with ModelServer(*replies) as server:
        judgement = await judge_on(server, workspace, kind="spa-bench").judge(
            evidence(packages=packages, criteria=LEGS)
        )
    assert (result(judgement), [part.met for part in judgement.parts]) == (expected, met)
    assert len(server.asked) == len(replies)


async def test_statements_and_rubrics_of_a_cross_app_task_are_judged_on_the_whole(workspace):
    criteria = replace(LEGS, statements=("It is polite",), rubrics=("Opens Clock",))
    with ModelServer(FOUND, says("pass"), says("fail", statements=[False], rubrics=[2])) as server:
        shown = evidence(packages=[HOME, CLOCK, SMS], criteria=criteria)
        judgement = await judge_on(server, workspace, kind="spa-bench").judge(shown)
    assert (result(judgement), judgement.rubrics[0].step) == ("failed", 2)


def vote_of(server, workspace, *verdicts, **settings):
    """Each member's prompt is what the server is to say to it."""

    def reply(asked):
        verdict = asked.text.split()[0]
        if verdict in ("down", "hung"):
            return Raw(500) if verdict == "down" else server.hang(asked)
        return says(verdict, rubrics=[verdict == "pass"])

    server.replies = [reply]
    server.save(workspace, retries=0, **settings)
    members = [save(workspace, f"j{n}", model="m", prompt=verdict) for n, verdict in enumerate(verdicts)]
    return load_judge(save(workspace, "vote", kind="vote", members=members), workspace)


@pytest.mark.parametrize(
    ("verdicts", "expected"),
    [
        ("pass pass fail", "passed"),
        ("pass fail fail", "failed"),
        ("pass fail", "failed"),
        ("pass pass down", "passed"),
        ("pass fail down", "judge"),
        ("pass down down", "judge"),
        ("pass down", "judge"),
        ("fail down", "judge"),
        ("login_wall fail fail", "failed"),
        ("login_wall login_wall fail", "login_wall"),
        ("already_done already_done pass", "already_done"),
    ],
)
async def test_a_vote_needs_a_majority_of_all_its_members(workspace, verdicts, expected):
    with ModelServer() as server:
        judgement = await vote_of(server, workspace, *verdicts.split()).judge(evidence())
    assert result(judgement) == expected
    assert [part.name for part in judgement.parts] == [f"j{n}@1" for n in range(len(verdicts.split()))]


async def test_a_vote_counts_rubrics_and_asks_again_only_the_member_that_was_down(workspace):
    shown = evidence(criteria=Criteria(rubrics=("Is quick",)), key="stored")
    with ModelServer() as server:
        vote = vote_of(server, workspace, "fail", "pass", "down")
        tied = await vote.judge(shown)
        server.replies = [says("pass", rubrics=[True])]
        decided = await vote.judge(shown)
    assert [(result(each), each.rubrics[0].met) for each in (tied, decided)] == [("judge", False), ("passed", True)]
    assert (len(server.asked), vote.hosts) == (4, {server.endpoint().host})


async def test_members_that_queue_for_a_hung_server_give_up_together(workspace):
    with ModelServer() as server:
        judgement = await vote_of(server, workspace, *["hung"] * 7, concurrency=1, timeout_s=1).judge(evidence())
    assert result(judgement) == "judge"
    assert len(server.asked) < 7


async def test_a_member_that_was_slow_to_fail_does_not_hold_up_later_episodes(workspace, monkeypatch):
    monkeypatch.setattr("farmdesk.judges.vote.SLOW_FAULT_S", 0)
    with ModelServer() as server:
        vote = vote_of(server, workspace, "pass", "pass", "down")
        assert [result(await vote.judge(evidence())) for _ in range(3)] == ["passed"] * 3
    assert sum(asked.text.startswith("down") for asked in server.asked) == 1


PLUGIN = """
from farmdesk.records import Judgement, Outcome

def make(options, chat):
    most = int(options["most"])

    async def judge(evidence):
        return Judgement(Outcome.PASSED if len(evidence.actions) / most <= 1 else Outcome.FAILED, "Counted")

    return judge
"""


async def test_users_add_a_kind_through_an_entry_point(workspace, tmp_path, monkeypatch):
    (package := tmp_path / "brevity-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: brevity\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[farmdesk.judges]\nbrief = brevity_kind:make\n")
    (tmp_path / "brevity_kind.py").write_text(PLUGIN)
    monkeypatch.syspath_prepend(tmp_path)

    def brief(most):
        return load_judge(save(workspace, "b", kind="brief", options={"most": most}), workspace)

    assert [result(await brief(most).judge(evidence())) for most in "201"] == ["passed", "judge", "failed"]
    with pytest.raises(BadInput, match="b@4 cannot be set up"):
        brief("many")
    brief("2")
    (package / "METADATA").write_text("Name: brevity\nVersion: 2\n")
    assert load_judge("b", workspace).version == "b@6"
    with pytest.raises(BadInput, match="made with brevity 1, and brevity 2 is installed"):
        load_judge("b@1", workspace)
