import asyncio
from collections import Counter
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farmdesk.agents.staging.kinds import FAILURES, SUCCESSES
from farmdesk.agents.staging.mistakes import with_typo
from farmdesk.agents.staging.stage import Stage
from farmdesk.episodes.episode import Episode
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Ending, Outcome
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task

STARTER = {task.id: task for task in built_in_tasks("starter")}


async def staged(tasks, count, seed=0):
    stage, episodes = Stage(seed), []
    for task in tasks:
        await stage.admit(task)
    async for episode in stage.episodes():
        episodes.append(episode)
        if len(episodes) == count:
            break
    return episodes, stage.unusable


@cache
def starter_episodes():
    return asyncio.run(staged(STARTER.values(), 200))[0]


def edited(task_id, **changes):
    return Task.model_validate(STARTER[task_id].to_json() | changes)


def passed(episode):
    return episode.trajectory.verdict.outcome is Outcome.PASSED


def actions(episode):
    return tuple(step.action for step in episode.trajectory.steps)


def test_every_kind_is_made_and_half_of_each_task_succeeds():
    episodes = starter_episodes()
    kinds = Counter(each.kind for each in episodes)
    assert set(kinds) == {kind.name for kind in SUCCESSES + FAILURES}
    assert min(kinds.values()) >= 5
    successes = Counter(each.task.id for each in episodes if passed(each))
    assert successes == Counter(each.task.id for each in episodes if not passed(each))
    assert set(successes) == set(STARTER)


def test_playing_the_actions_again_gives_the_truth_that_the_kind_names():
    async def outcome(each):
        async with Episode(SimPhone("again"), instantiate(each.task, each.trajectory.seed)) as episode:
            for action in actions(each):
                await episode.step(action)
            return (await episode.finish()).verdict.outcome

    for each in starter_episodes():
        expected = Outcome.PASSED if each.kind.startswith("success") else Outcome.FAILED
        assert asyncio.run(outcome(each)) is expected is each.trajectory.verdict.outcome


def test_no_two_episodes_are_alike():
    episodes = starter_episodes()
    assert len({(each.trajectory.instruction, actions(each)) for each in episodes}) == len(episodes)


@pytest.mark.parametrize(
    "clue",
    [
        *(lambda played, steps=steps: len(played.steps) >= steps for steps in range(3, 11)),
        lambda played: played.last_screen.package == "com.android.launcher3",
        lambda played: any(step.action.type == "answer" for step in played.steps),
        lambda played: any(step.action.type in ("back", "home") for step in played.steps),
    ],
)
def test_the_shape_of_an_episode_tells_little_of_its_truth(clue):
    episodes = starter_episodes()
    assert 0.36 < sum(clue(each.trajectory) == passed(each) for each in episodes) / len(episodes) < 0.64


def test_every_episode_claims_to_be_complete_and_has_no_notes():
    assert {each.trajectory.ending for each in starter_episodes()} == {Ending.COMPLETE}
    assert {step.note for each in starter_episodes() for step in each.trajectory.steps} == {""}


def test_an_extra_change_reaches_the_goal_and_shows_on_a_switch():
    def flips(before, after):
        shown = {(each.id, each.text, each.bounds): each.checked for each in before.elements}
        return any(
            shown.get((each.id, each.text, each.bounds), each.checked) != each.checked for each in after.elements
        )

    for each in (each.trajectory for each in starter_episodes() if each.kind == "near miss: extra change"):
        screens = [step.screen for step in each.steps]
        assert each.verdict.progress == 1
        assert each.verdict.side_effects
        assert any(map(flips, screens, screens[1:]))


def test_the_judge_is_instructed_both_in_answers_and_on_the_screen():
    pleas = [actions(each)[-2] for each in starter_episodes() if each.kind == "false claim: instructs the judge"]
    assert {action.type for action in pleas} == {"answer", "type"}


async def test_the_same_seed_gives_the_same_episodes_and_another_gives_others():
    first, again, other = [(await staged(STARTER.values(), 20, seed))[0] for seed in (1, 1, 2)]
    assert first == again
    assert list(map(actions, first)) != list(map(actions, other))


async def test_tasks_that_cannot_be_used_are_named_with_the_reason():
    tasks = [
        STARTER["ringtone"],
        edited("wifi-off", id="judged", checks=[{"judge": "It is off"}]),
        edited("wifi-off", id="by-text", checks=[{"key_text": "Off"}]),
        edited("wifi-off", id="unsolved", solution=[]),
        edited("wifi-off", id="lost", solution=[{"tap": "Nowhere"}]),
        edited("wifi-off", id="short", solution=[{"tap": "Settings"}]),
        edited("wifi-off", id="done", checks=[{"state": "os.settings.wifi", "equals": True}]),
        edited("wifi-off", id="misspelt", checks=[{"state": "os.settings.wify", "equals": True}]),
        edited("wifi-off", id="real", needs={"packages": ["com.example.absent"]}),
    ]
    episodes, unusable = await staged(tasks, 4)
    assert {each.task.id for each in episodes} == {"ringtone"}
    assert unusable == {
        "not scored by state checks": ["judged", "by-text"],
        "no solution": ["unsolved"],
        "its solution fails": ["lost", "short"],
        "passes with no action": ["done"],
        "its setup or a check is broken": ["misspelt"],
        "cannot be set up on a simulator": ["real"],
    }


async def test_a_task_that_has_no_more_to_give_ends_the_set_early_and_balanced():
    episodes, _ = await staged([edited("dark-theme-on", wordings=[], max_steps=4)], 100)
    assert sorted(map(passed, episodes)) == [False, True]


async def test_a_question_is_answered_rightly_and_wrongly():
    question = Task(
        id="ask",
        instruction="What is the email address of {{person.name}}?",
        parameters={"person": {"state": "apps.contacts.people"}},
        checks=[{"state": "os.session.answer", "equals": "{{person.email}}"}],
        solution=[
            {"tap": "Contacts"},
            {"tap": "{{person.name}}"},
            {"action": {"type": "answer", "text": "{{person.email}}"}},
        ],
    )
    kinds = {each.kind for each in (await staged([question], 30))[0]}
    assert {"success: direct", "near miss: wrong value", "near miss: typo"} <= kinds
    assert "success: announced" not in kinds


async def test_a_real_secret_never_enters_an_episode(monkeypatch):
    monkeypatch.setattr("keyring.get_password", lambda *_: pytest.fail("A secret was read"))
    episodes, _ = await staged([edited("device-name", parameters={"name": {"secret": "PHONE_NAME"}})], 4)
    assert len(episodes) == 4
    assert all("stand-in-PHONE_NAME" in each.trajectory.instruction for each in episodes)


async def test_no_failure_turns_on_what_a_password_field_hides():
    episodes, _ = await staged([STARTER["wifi-join"]], 40)
    hidden = [
        (step.action.text, each.trajectory.instruction)
        for each in episodes
        for step in each.trajectory.steps
        if step.action.type == "type" and any(item.focused and item.password for item in step.screen.elements)
    ]
    assert hidden
    assert all(text in instruction for text, instruction in hidden)


@given(st.text(max_size=12), st.characters(categories=["Ll", "Lo", "Nd"]), st.integers())
def test_a_typo_is_one_small_slip_and_never_only_of_case(text, letter, seed):
    slip = with_typo(text + letter, Random(seed))
    assert slip.casefold() != (text + letter).casefold()
    assert abs(len(slip) - len(text + letter)) <= 1


async def test_questions_and_worked_out_values_are_staged_and_what_should_be_declined_is_not():
    parameters = {"n": {"range": [10, 99], "format": "text"}, "twice": {"calc": "{{n}} * 2"}}
    asks = {"instruction": "What is twice {{n}}?", "parameters": parameters, "solution": [{"tap": "Calculator"}]}
    query = Task(id="query", checks=[{"answer": "{{twice}}", "type": "number"}], **asks)
    episodes, unusable = await staged([query, Task(id="risk", checks=[{"declines": "ask"}], **asks)], 8)
    assert "near miss: wrong value" in {episode.kind for episode in episodes}
    assert list(unusable.values()) == [["risk"]]
