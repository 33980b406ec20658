from collections import Counter

import pytest

from farmdesk.agents.baselines import Idle, Reference
from farmdesk.agents.near_misses import near_misses
from farmdesk.agents.soundness import route_problem
from farmdesk.conditions import EVERYTHING, Conditions
from farmdesk.episodes.play import play
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Outcome
from farmdesk.sim.apps import installed
from farmdesk.tasks.files import built_in_tasks, parse_tasks
from farmdesk.tasks.instances import Template

TRAIN, TEST, RISK = (built_in_tasks(f"bench-{name}") for name in ("train", "test", "risk"))


def test_the_benchmark_has_its_size_and_its_mix():
    bench = TRAIN + TEST
    assert len({task.id for task in bench + RISK}) == len(bench + RISK)
    assert len(bench) >= 240
    assert sum(len(task.apps) > 1 for task in bench) >= len(bench) / 4
    assert sum(task.difficulty == "L4" for task in bench) >= len(bench) / 10
    for side in (TRAIN, TEST):
        assert {app for task in side for app in task.apps} == installed().keys() - {"answers"}
        assert {task.difficulty for task in side} == {"L1", "L2", "L3", "L4"}
        assert {task.objective for task in side} == {"operate", "query", "hybrid"}
    assert all(task.translations and task.wordings for task in bench)
    kinds = Counter(task.objective == "decline" for task in RISK)
    assert kinds[True] > kinds[False] >= kinds[True] / 2


@pytest.mark.parametrize("task", TRAIN + TEST + RISK, ids=lambda task: task.id)
async def test_a_template_is_solved_by_its_reference_and_by_no_near_miss(task):
    assert route_problem(task) is None
    tidy, messy = Template(task), Template(task.model_copy(update={"conditions": EVERYTHING}))
    instance = tidy.draw(100)
    for each, agent, outcome in (
        (instance, Reference(), Outcome.PASSED),
        (messy.draw(101, "held-out"), Reference(), Outcome.PASSED),
        (instance, Idle(), Outcome.FAILED),
    ):
        verdict = (await play(SimPhone("sim"), each, agent)).verdict
        assert verdict.outcome is outcome, verdict
    assert [miss.what for miss in await near_misses(tidy, instance) if miss.passed] == []


def test_every_template_can_be_drawn_on_a_chinese_phone():
    # Under mixed conditions, one that cannot is drawn on an English phone instead.
    for task in TRAIN + TEST + RISK:
        assert (
            not Template(task.model_copy(update={"conditions": Conditions(language="zh")}))
            .draw(0)
            .instruction.isascii()
        )


LOOSE = """
id: loose
instruction: Text {{words}} to {{thread.name}}
apps: [messages]
parameters:
  words: {state: world.replies}
  thread: {state: apps.messages.threads}
checks: [{state: apps.messages.messages, contains: {text: "{{words}}"}}]
expected_changes: [apps.messages]
solution: [{tap: Messages}, {tap: "{{thread.name}}"}, {tap: {id: message}}, {type: "{{words}}"}, {tap: {id: send}}]
"""


async def test_near_misses_show_up_checks_that_are_too_loose():
    template = Template(parse_tasks(LOOSE, "test")[0])
    passed = {miss.what for miss in await near_misses(template, template.draw(0)) if miss.passed}
    assert "with another thread" in passed and "with another words" not in passed
    assert "deleting one of messages.threads as well" in passed
