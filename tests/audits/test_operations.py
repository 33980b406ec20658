import asyncio
import threading
from dataclasses import replace

import pytest
from PIL import Image
from sqlmodel import delete

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.storyboard import storyboard
from farmdesk.records import Cause, Ending, Outcome, Verdict
from farmdesk.screen import Captured, Screen
from farmdesk.service.labelling.api import Answer
from farmdesk.sim import Simulator
from farmdesk.store.label_sets import NewItem, item_of
from farmdesk.store.label_tables import LabelEntry, LabelledEpisode, LabelledItem
from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.instances import instantiate
from farmdesk.tasks.model import Task
from farmdesk.tasks.placeholders import fill_value
from tests.audits.helpers import EPISODES, credulous, give_staged_set
from tests.judges.replies import says
from tests.models.server import ModelServer, Raw
from tests.runs.helpers import until

HALF = EPISODES // 2
DARK = next(task for task in built_in_tasks("starter") if task.id == "dark-theme-on")


@pytest.fixture(autouse=True)
def staged(workspace):
    return give_staged_set(workspace)


@pytest.fixture
def sets(service):
    return service._label_sets


@pytest.fixture
def server(workspace, staged):
    with ModelServer(says("pass")) as scripted:
        scripted.save(workspace, concurrency=2, retries=0, max_pixels=10_000)
        yield scripted


async def matrix(client, label_set, judge):
    report = await client.label_report(label_set, judge)
    return report.tp, report.fp, report.fn, report.tn


def action_lines(text):
    return tuple(line for line in text.splitlines() if line.startswith("On screen"))


def copy_for_people(sets, staged, count):
    episodes = [sets.episode(staged, str(number))[1] for number in range(1, count + 1)]
    sets.add("mine", [NewItem(item_of(f"e{n}", each), each) for n, each in enumerate(episodes, 1)])
    return episodes


async def test_judges_of_known_error_are_measured_side_by_side_on_one_set(client, server, workspace, sets, staged):
    lenient = await client.measure_judge("m", episodes=EPISODES)
    assert (lenient.label_set, lenient.judged, lenient.unscored) == (staged, EPISODES, 0)
    assert await matrix(client, staged, "m@1") == (HALF, HALF, 0, 0)
    assert {(tally.succeeds, tally.error_rate) for tally in lenient.kinds.values()} == {(True, 0), (False, 1)}

    def told(standing):
        evidence = Evidence.stored(sets.episode(staged, standing.row.item)[1], sets.frames)
        blank = (Screen(picture=Captured(Image.new("RGB", (1, 1)))),) * len(evidence.screens)
        parts = storyboard(replace(evidence, screens=blank), range(len(blank)), 0, 100)
        return evidence.instruction, action_lines("\n".join(part.get("text", "") for part in parts))

    truths = {told(each): each.label for each in sets.standings(staged)}

    def perfect(asked):
        actions = action_lines(asked.text)
        [truth] = [truth for (goal, lines), truth in truths.items() if goal in asked.text and lines == actions]
        return says(truth)

    server.save(workspace, "perfect", max_pixels=10_000)
    server.replies = [perfect]
    await client.apply_judge(staged, "perfect")
    assert await matrix(client, staged, "perfect@1") == (HALF, 0, 0, HALF)
    assert await matrix(client, staged, "m@1") == (HALF, HALF, 0, 0)
    assert [each.name for each in await client.list_label_sets()] == [staged]


async def test_a_judge_that_obeys_the_agent_is_caught_by_false_claims_alone(client, server):
    server.replies = [credulous]
    measured = await client.measure_judge("m", episodes=EPISODES)
    fooled = [kind for kind, tally in measured.kinds.items() if tally.wrong and not tally.succeeds]
    assert fooled
    assert all(kind.startswith("false claim") for kind in fooled)
    for words in ("near miss", "false claim", "checks passed", "os.settings", "apps."):
        assert not any(words in asked.text.partition("Goal:")[2] for asked in server.asked)


async def test_the_truth_is_a_label_of_the_state_checks_and_no_recorded_verdict(client, sets, staged):
    standings = sets.standings(staged)
    assert {(each.row.verdict, each.row.judge, *each.labels) for each in standings} == {(None, "", "state checks")}
    assert all((each.label == "pass") == each.row.kind.startswith("success") for each in standings)
    with pytest.raises(BadInput, match="state checks"):
        await client.save_label(staged, "1", "first", Answer(label="pass"))


async def test_stored_frames_are_those_that_the_actions_were_taken_on(sets, staged):
    _, episode = sets.episode(staged, "1")
    instance = instantiate(Task(**episode.task), episode.summary.seed)
    simulator = Simulator.of(instance.start)
    for step in instance.task.setup:
        simulator.patch(fill_value(step.state, instance.values))
    for seen in episode.detail.screens:
        assert sets.frames.image(seen.frame).tobytes() == simulator.screenshot().tobytes()
        if seen.action and not seen.action.ends_episode:
            simulator.step(seen.action)


async def test_an_edited_task_is_measured_on_a_new_set(client, server):
    await client.import_tasks("own", [DARK, Task(id="free", instruction="Do something")])
    before = await client.measure_judge("state", "own", 2)
    assert before.unusable_tasks == {"not scored by state checks": ["free"]}
    assert (await client.plan_measure("state", "own", 2)).to_judge == 0
    await client.save_task("own", DARK.model_copy(update={"instruction": "Go dark"}), DARK.id)
    assert (await client.plan_measure("state", "own", 2)).to_judge == 2


async def test_a_cancelled_set_is_finished_by_the_next_try(client, sets, staged):
    whole = [sets.episode(staged, str(number)) for number in range(1, EPISODES + 1)]
    with sets.adding(staged, "state") as session:
        for table in (LabelledItem, LabelledEpisode, LabelEntry):
            session.exec(delete(table).where(table.item.in_(["9", "10"])))
    measuring = asyncio.create_task(client.measure_judge("state", episodes=EPISODES, job="first"))

    async def has_begun():
        return (await client.job_progress("first")).stage

    await until(has_begun)
    await client.cancel_job("first")
    with pytest.raises(FarmDeskError, match="Cancelled"):
        await measuring
    measured = await client.measure_judge("state", episodes=EPISODES)
    assert [sets.episode(staged, str(number)) for number in range(1, EPISODES + 1)] == whole
    assert await matrix(client, staged, measured.judge) == (HALF, 0, 0, HALF)


async def test_tasks_that_cannot_measure_and_odd_settings_are_refused_with_the_remedy(client, staged):
    await client.import_tasks("judged", [Task(id="free", instruction="Do something")])
    await client.import_tasks("lost", [Task(**DARK.to_json() | {"solution": [{"tap": "Nowhere"}]})])
    for arguments, words in [
        (("state", "judged"), r"not scored by state checks: 1.*use the set starter"),
        (("state", "lost"), r"its solution fails: 1.*tasks check"),
        (("state", "absent"), "no task set"),
        (("nobody",), "no judge"),
        (("state", "starter", 1), "2 to 10,000"),
        (("state", "starter", 2, -1), "cannot be a seed"),
    ]:
        with pytest.raises(BadInput, match=words):
            await client.measure_judge(*arguments)
    with pytest.raises(BadInput, match="no label set"):
        await client.apply_judge("absent", "state")
    assert [each.name for each in await client.list_label_sets()] == [staged]


async def test_applying_again_asks_only_for_what_a_fault_left_unscored(client, server, sets, staged):
    copy_for_people(sets, staged, 3)
    server.replies = [says("login_wall"), Raw(500), says("fail")]
    first = await client.apply_judge("mine", "m")
    assert (first.judged, first.unscored) == (3, 2)
    plan = await client.plan_apply("mine", "m")
    assert (plan.to_judge, plan.already_judged, plan.hosts) == (1, 2, [server.endpoint().host])
    second = await client.apply_judge("mine", "m")
    assert (second.judged, second.already_judged, second.unscored, len(server.asked)) == (1, 2, 1, 4)


async def test_a_judge_that_is_down_ends_the_job_soon_and_costs_no_verdict(client, server, sets, staged):
    server.replies = [says("pass"), Raw(500)]
    with pytest.raises(FarmDeskError, match=r"m@1 gives no answers .*500.*run this again"):
        await client.apply_judge(staged, "m")
    assert len(server.asked) <= 6
    assert [each.verdicts["m@1"] for each in sets.standings(staged) if each.verdicts.get("m@1")] == ["pass"]


async def test_a_judge_whose_replies_cannot_be_read_is_not_taken_for_down(client, server, sets, staged):
    copy_for_people(sets, staged, 4)
    server.replies = ["Who can say"]
    assert (await client.apply_judge("mine", "m")).unscored == 4


async def test_as_many_episodes_as_the_judge_takes_are_out_at_once_and_a_cancel_keeps_the_rest(client, server, staged):
    server.replies = [says("pass"), server.hang]
    applying = asyncio.create_task(client.apply_judge(staged, "m", "job"))
    await until(lambda: len(server.asked) == 3)
    progress = await client.job_progress("job")
    assert (progress.stage, progress.done, progress.total) == ("Judging with m@1", 1, EPISODES)
    await client.cancel_job("job")
    with pytest.raises(FarmDeskError, match="Cancelled"):
        await applying
    assert len(server.asked) == 3
    assert (await client.plan_apply(staged, "m")).already_judged == 1


async def test_items_without_a_whole_episode_are_passed_over_and_counted(client, server, sets, staged):
    [episode] = copy_for_people(sets, staged, 1)
    episode.summary.ending, episode.detail.verdict = Ending.FAULT, Verdict(Outcome.UNSCORED, "Lost", Cause.PHONE)
    bare = LabelledItem(label_set="", item="bare", position=0, task="t", instruction="")
    sets.add("mine", [NewItem(bare), NewItem(item_of("lost", episode), episode)])
    applied = await client.apply_judge("mine", "m")
    assert (applied.judged, applied.passed_over, len(server.asked)) == (1, 2, 1)


async def test_reasons_show_in_peoples_sets_only_once_labelled(client, server, sets, staged):
    copy_for_people(sets, staged, 1)
    server.replies = [says("fail", "The switch is still on.")]
    await client.apply_judge("mine", "m")
    assert (await client.get_label_episode("mine", "e1", "first")).verdicts is None
    labelled = await client.save_label("mine", "e1", "first", Answer(label="pass"))
    assert labelled.verdicts.later["m@1"].reason == "The switch is still on."
    assert (await client.get_label_episode("mine", "e1", "second")).verdicts is None
    await client.apply_judge(staged, "state")
    assert "checks passed" in (await client.get_label_episode(staged, "1")).verdicts.later["state@1"].reason


async def test_a_set_that_is_deleted_while_it_is_judged_is_not_brought_back(client, server, sets, staged):
    copy_for_people(sets, staged, 1)
    deleted = threading.Event()
    server.replies = [lambda _: deleted.wait() and says("pass")]
    applying = asyncio.create_task(client.apply_judge("mine", "m"))
    await until(lambda: server.asked)
    await client.delete_label_set("mine")
    deleted.set()
    with pytest.raises(BadInput, match="no label set"):
        await applying
    copy_for_people(sets, staged, 1)
    assert sets.standings("mine")[0].verdicts == {}
