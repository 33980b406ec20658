import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk.service.client import private_service
from farmdesk.service.labelling.api import Answer, RubricMark
from farmdesk.service.local import open_service
from farmdesk.service.spawn import spawn_service
from farmdesk.store.frames import Frames
from farmdesk.store.label_sets import NewItem
from farmdesk.store.label_tables import LabelEntry, LabelledItem
from farmdesk.store.languages import language_of
from tests.runs.helpers import WIFI_OFF, WIFI_ON, evaluate, task_file, until
from tests.service.labelling import REASON, episode, write_run
from tests.store.test_upgrades import first_schema

PASS, FAIL, UNSURE = (Answer(label=label) for label in ("pass", "fail", "unsure"))


@pytest.fixture
async def bench(service, client, workspace):
    write_run(workspace, "run", [episode(passed=number % 2 == 1) for number in range(1, 7)])
    await client.queue_for_labels("set", "run")
    return client


def table_row(item):
    return LabelledItem(label_set="", item=item, position=0, task="task", instruction="", verdict="pass")


async def test_a_set_outlives_its_run_and_tells_it_from_a_later_one_of_the_same_name(service, tmp_path):
    tasks = task_file(tmp_path, WIFI_OFF, WIFI_ON, {"id": "unjudged", "instruction": "Look around"})
    await evaluate(service, tasks)
    assert [await service.queue_for_labels("set", "eval") for _ in range(2)] == [3, 0]
    rows = {each.row.task: each.row for each in service._label_sets.standings("set")}
    assert {task: row.verdict for task, row in rows.items()} == {
        "wifi-off": "fail",
        "wifi-on": "pass",
        "unjudged": None,
    }
    row = rows["wifi-on"]
    assert (row.item, row.chance, row.language) == (f"eval/{row.number}", 1, "en")
    played = await service.get_episode("eval", row.number)
    frame = await service.run_frame("eval", played.steps[0].frame, 200)
    await service.delete_run("eval")
    assert list((await service.get_label_episode("set", row.item)).steps) == played.steps
    assert await service.label_frame(played.steps[0].frame, 200) == frame
    write_run(service.workspace, "eval", [episode() for _ in range(3)])
    assert [await service.queue_for_labels("set", "eval") for _ in range(2)] == [3, 0]
    assert len({each.item for each in await service.list_label_items("set")}) == 6


async def test_nothing_that_would_sway_a_label_is_sent_before_it(bench):
    await bench.save_label("set", "run/1", "second", Answer(label="pass", note="a telling note"))

    async def sent():
        views = [await bench.get_label_episode("set", "run/1", "first"), *await bench.list_label_items("set", "first")]
        return "".join(view.model_dump_json() for view in views)

    def tells(text):
        return [word for word in (REASON, "telling check", "telling note", "0.625", '"second"', "pass") if word in text]

    assert tells(await sent()) == []
    noted = await bench.save_label("set", "run/1", "first", Answer(note="Not yet"))
    assert tells(noted.model_dump_json() + await sent()) == []
    assert (await bench.save_label("set", "run/1", "first", FAIL)).verdicts.verdict == "pass"
    assert len(tells(await sent())) == 6
    await bench.save_label("set", "run/1", "first", Answer())
    assert tells(await sent()) == []


async def test_a_label_is_blind_only_if_it_was_arrived_at_before_anything_was_shown(bench):
    async def is_blind(item, answer, author="first"):
        seen = await bench.save_label("set", item, author, answer)
        return seen.history[-1].blind

    assert await is_blind("run/1", FAIL)
    assert await is_blind("run/1", Answer(label="fail", note="Added later"))
    await is_blind("run/1", Answer())
    assert not await is_blind("run/1", PASS)
    assert (await bench.get_label_episode("set", "run/2", "first", "all")).verdicts.verdict == "fail"
    assert not await is_blind("run/2", FAIL)
    assert await is_blind("run/2", FAIL, "second")
    others = await bench.get_label_episode("set", "run/2", "third", "labels")
    assert (others.standing, others.verdicts, len(others.history)) == ("fail", None, 2)
    assert not await is_blind("run/2", FAIL, "third")


async def test_every_answer_stays_in_the_history_and_the_last_counts(bench):
    full = Answer(label="fail", note="=1+1", first_wrong_step=1, rubrics=(RubricMark(met=True, step=2), RubricMark()))
    for answer in (PASS, Answer(), full):
        seen = await bench.save_label("set", "run/1", "first", answer)
    assert [(each.author, each.answer) for each in seen.history] == [("first", each) for each in (PASS, Answer(), full)]
    await bench.save_label("set", "run/2", "first", PASS)
    await bench.save_label("set", "run/2", "first", Answer())
    answers = {each.item: each.answer for each in await bench.list_label_items("set", "first") if each.answer}
    assert answers == {"run/1": full, "run/2": Answer()}
    assert [(each.items, each.labelled) for each in await bench.list_label_sets()] == [(6, 1)]


async def test_operators_are_compared_in_pairs_and_a_dispute_is_settled(bench):
    given = {"first": (PASS, PASS, FAIL, FAIL, PASS), "second": (PASS, FAIL, FAIL, FAIL, UNSURE)}
    for author, answers in given.items():
        for number, answer in enumerate(answers, 1):
            await bench.save_label("set", f"run/{number}", author, answer)
    before = await bench.label_operators("set")
    [pair] = before.pairs
    assert (pair.first, pair.second, pair.n, pair.agreement, pair.kappa) == ("first", "second", 4, 0.75, 0.5)
    assert [(each.item, each.answer) for each in before.disputes] == [("run/2", None)]
    settled = await bench.save_label("set", "run/2", "third", FAIL, settles=True)
    assert (settled.standing, settled.verdicts, settled.history[-1].blind) == ("fail", None, False)
    after = await bench.label_operators("set")
    assert (after.pairs, after.labelled, after.disputes[0].answer) == (before.pairs, {"first": 5, "second": 5}, FAIL)
    assert (await bench.save_label("set", "run/2", "first", Answer(), settles=True)).standing == "disputed"


@pytest.mark.parametrize(
    ("label_set", "item", "author", "answer", "message"),
    [
        ("nothing", "run/1", "first", PASS, "no label set 'nothing'; use one of set"),
        ("set", "run/9", "first", PASS, "no item 'run/9'"),
        ("set", "run/1", " ", PASS, "cannot name an author"),
        ("set", "run/1", "first", Answer(first_wrong_step=4), "no step 4"),
        ("set", "run/1", "first", Answer(rubrics=(RubricMark(met=True, step=0),)), "no step 0"),
        ("set", "run/1", "first", Answer(rubrics=(RubricMark(),) * 3), "has 2 rubrics"),
    ],
)
async def test_an_answer_that_does_not_fit_is_refused(bench, label_set, item, author, answer, message):
    with pytest.raises(BadInput, match=message):
        await bench.save_label(label_set, item, author, answer)
    assert (await bench.get_label_episode("set", "run/1", "first")).history == []


async def test_a_set_of_state_checks_is_open_to_see_and_closed_to_people(service, bench):
    checked = LabelEntry(label_set="", item="", author="state", at=(await bench.get_run("run")).created, label="fail")
    service._label_sets.add("audit", [NewItem(table_row("one"), labels=[checked])], truth="state")
    seen = await bench.get_label_episode("audit", "one", "first")
    assert (seen.standing, seen.verdicts.verdict, seen.steps) == ("fail", "pass", ())
    assert [each.answer for each in await bench.list_label_items("audit", "first")] == [FAIL]
    with pytest.raises(BadInput, match="state checks alone"):
        await bench.save_label("audit", "one", "first", PASS)
    with pytest.raises(BadInput, match="kept apart"):
        await bench.queue_for_labels("audit", "run")


async def test_a_renamed_set_keeps_all_and_a_deleted_one_frees_only_its_own_frames(bench, workspace):
    write_run(workspace, "other", [episode()], colour="red")
    await bench.queue_for_labels("both", ["run", "other"])
    saved = await bench.save_label("set", "run/1", "first", PASS)
    with pytest.raises(BadInput, match="already"):
        await bench.rename_label_set("set", "both")
    await bench.rename_label_set("set", "renamed")
    assert await bench.get_label_episode("renamed", "run/1", "first") == saved
    assert await bench.queue_for_labels("renamed", "run") == 0
    assert len(list(workspace.frames.rglob("*.webp"))) == 2
    await bench.delete_label_set("both")
    assert [path.stem for path in workspace.frames.rglob("*.webp")] == [saved.steps[0].frame]
    await bench.delete_label_set("renamed")
    assert (await bench.list_label_sets(), list(workspace.frames.rglob("*.webp"))) == ([], [])
    await bench.queue_for_labels("renamed", "run")
    assert (await bench.get_label_episode("renamed", "run/1", "first")).history == []


async def test_killing_the_service_loses_no_label_that_it_reported_as_saved(service, workspace):
    service._label_sets.add("set", (NewItem(table_row(str(number))) for number in range(500)))
    process, reported = spawn_service(workspace), {}

    async def label_all(client, author):
        for number in range(500):
            await client.save_label("set", str(number), author, answer := (PASS, FAIL)[number % 2])
            reported[author, str(number)] = answer

    async with private_service(workspace, process) as client:
        working = asyncio.gather(label_all(client, "first"), label_all(client, "second"), return_exceptions=True)
        await until(lambda: len(reported) >= 20)
        process.kill()
        assert all(isinstance(error, FarmDeskError) for error in await working)
    async with open_service(workspace) as reopened:
        lists = {author: await reopened.list_label_items("set", author) for author in ("first", "second")}
    found = {(author, each.item): each.answer for author, items in lists.items() for each in items}
    assert {key: found[key] for key in reported} == reported


async def test_labels_of_the_first_schema_open_whole(workspace):
    first_schema(workspace)
    frame = Frames(workspace.frames).put(Image.new("RGB", (90, 200)))
    summary = episode().summary.model_dump(mode="json", exclude={"phase"})
    screens = [{"frame": frame, "package": "", "elements": [], "action": {"type": "complete"}, "note": ""}]
    detail = {"verdict": {"outcome": "passed", "reason": REASON}, "lifecycle": [], "duration_s": 1, "screens": screens}
    task = WIFI_OFF | {"instruction": "关闭 Wi-Fi", "apps": ["settings"], "difficulty": "L2"}
    with closing(sqlite3.connect(workspace.database)) as connection, connection:
        for number, label in enumerate(("fail", None, "pass"), 1):
            item = f"old/{number}"
            connection.execute(
                "INSERT INTO labelleditem (label_set, item, position, task, instruction, verdict, label, run_id) "
                "VALUES ('set', ?, ?, 'wifi-off', '关闭 Wi-Fi', 'pass', ?, 'id')",
                (item, number, label),
            )
            facts = summary | {"number": number, "instruction": "关闭 Wi-Fi"}
            connection.execute(
                "INSERT INTO labelledepisode (label_set, item, run, episode) VALUES ('set', ?, 'old', ?)",
                (item, json.dumps({"summary": facts, "detail": detail, "task": task})),
            )
    async with open_service(workspace) as service:
        assert [(each.name, each.items, each.labelled) for each in await service.list_label_sets()] == [("set", 3, 2)]
        standings = service._label_sets.standings("set")
        assert [(each.label, each.row.number) for each in standings] == [("fail", 1), (None, 2), ("pass", 3)]
        row = standings[0].row
        assert (row.verdict, row.chance, row.app, row.difficulty, row.language) == ("pass", 1, "settings", "L2", "zh")
        seen = await service.get_label_episode("set", "old/1", "unnamed")
        assert (seen.criteria.rubrics, seen.verdicts.detail.reason) == (("Wi-Fi is off",), REASON)
        assert await service.label_frame(seen.steps[0].frame, 40)


@pytest.mark.parametrize(
    ("instruction", "locale", "language"),
    [
        ("Turn Wi-Fi off", None, "en"),
        ("Turn Wi-Fi off", "zh_CN", "zh"),
        ("在 Google Maps 搜索咖啡", None, "zh"),
        ("Send 你好 to the first contact", None, "en"),
        ("設定画面を開く", None, "ja"),
        ("42", None, ""),
    ],
)
def test_the_language_is_the_locales_or_else_the_main_scripts(instruction, locale, language):
    assert language_of(instruction, locale) == language
