import asyncio
import getpass
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from farmdesk.errors import FarmDeskError
from farmdesk.service.labelling.api import LONGEST_NOTE, Answer, RubricMark
from farmdesk.service.local import open_service
from farmdesk.store.label_sets import NewItem
from farmdesk.store.label_tables import LabelledItem
from tests.blank import blank
from tests.runs.helpers import python
from tests.service.labelling import REASON, episode, write_run
from tests.ui.driver import until, user_at

ME = getpass.getuser()


@pytest.fixture
async def items(workspace):
    """Of the set `review`, in its order. Every verdict is a pass."""
    write_run(workspace, "run", [episode(task=f"task-{number}") for number in range(12)])
    async with open_service(blank(workspace)) as service:
        await service.queue_for_labels("review", "run")
        return [each.item for each in await service.list_label_items("review")]


async def at_the_bench(user):
    page = await user.go("labels")
    await until(lambda: page.bench.stage.display.image)
    user.window.activateWindow()
    await until(lambda: QApplication.activeWindow() is user.window)
    return page


def type_at_once(user, keys):
    """With no turn of the event loop between them."""
    for key in keys:
        QTest.keyClick(QApplication.focusWidget() or user.window, Qt.Key.Key_Return if key == "\n" else key)


async def answers(user, page, author=ME):
    await until(lambda: not page._outbox.waiting)
    return [each.answer for each in await user.api.list_label_items("review", author)]


async def test_a_bench_that_was_left_fetches_no_more_until_it_is_back(workspace, items):
    async with user_at(workspace) as user:
        page = await at_the_bench(user)
        await user.go("models")
        shelf = page.bench._shelf
        await until(lambda: not shelf._fetching)
        shelf.frames.clear()
        shelf.stock()
        assert not shelf._fetching
        await user.go("labels")
        await until(lambda: shelf.frames)


async def test_the_verdict_shows_only_while_the_item_has_a_label_and_undo_appends(workspace, items):
    async with user_at(workspace) as user:
        page = await at_the_bench(user)
        assert REASON not in user.texts()
        await user.press("F")
        await user.sees(f"Saved {items[0]}: fail · the verdict was pass")
        assert (page.bench.stage.episode.item, page.bench.done.text()) == (items[1], "1 of 12 labelled")
        assert REASON not in user.texts()
        await user.press("B")
        await user.sees(REASON)
        await user.press("J")
        await user.press("U")
        await user.sees("0 of 12 labelled")
        assert (page.bench.stage.episode.item, REASON in user.texts()) == (items[0], False)
        await user.press("H")
        await user.sees(f"{ME}: no label")
        assert f"{ME}: fail" in user.texts()
        await user.answer("Close")


async def test_a_finished_set_leads_to_its_report_and_added_episodes_come_next(workspace, items):
    write_run(workspace, "later", [episode(task="another")])
    async with user_at(workspace) as user:
        page = await at_the_bench(user)
        type_at_once(user, "p" * len(items))
        await user.click("Read the report")
        await until(page.report.isVisible)
        await user.click("Add episodes")
        await user.answer("Add")
        await user.sees("12 of 13 labelled")
        assert (page.bench.queue.current, user.buttons("Read the report")) == ("later/1", [])


async def test_a_burst_of_keys_lands_in_order_and_a_note_triggers_none(workspace, items):
    async with user_at(workspace) as user:
        page = await at_the_bench(user)
        type_at_once(user, "pfsppupfn" + "pass 1 for us\n" + "f2sp")
        await user.sees("9 of 12 labelled")
        await until(lambda: page.bench.queue.answer(items[7]).rubrics)
        given = await answers(user, page)
        labels = ["pass", "fail", "unsure", "pass", "pass", "fail", "fail", "unsure", "pass", None, None, None]
        assert [answer and answer.label for answer in given] == labels
        assert given[6] == Answer(label="fail", note="pass 1 for us")
        assert given[7] == Answer(label="unsure", rubrics=(RubricMark(), RubricMark(met=True, step=3)))
        assert sum(bool(answer and answer.note) for answer in given) == 1

        type_at_once(user, "n")
        page.bench.form.note.insertPlainText("x" * (LONGEST_NOTE + 1))
        type_at_once(user, "\np")
        assert (await answers(user, page))[9] == Answer(label="pass", note="x" * LONGEST_NOTE)


async def test_rubrics_and_the_first_wrong_step_take_the_screen_in_view(workspace, items):
    async with user_at(workspace) as user:
        page = await at_the_bench(user)
        for key in ("Left", "1", "2", "2", "Left", "W"):
            await user.press(key)
        assert page.bench.stage.display.action.type == "tap"
        assert all(user.buttons(name) for name in ("Met at 2", "Not met", "Step 1"))
        await user.press("F")
        marks = RubricMark(met=True, step=2), RubricMark(met=False)
        assert (await answers(user, page))[0] == Answer(label="fail", first_wrong_step=1, rubrics=marks)


async def test_opting_out_of_blindness_is_recorded_for_the_items_that_were_seen(workspace, items):
    async with user_at(workspace) as user:
        page = await at_the_bench(user)
        await user.click("Blind")
        await user.sees(REASON)
        await user.click("Blind")
        type_at_once(user, "pp")
        await answers(user, page)
        seen = [await user.api.get_label_episode("review", item, ME) for item in items[:2]]
        assert [each.history[0].blind for each in seen] == [False, True]


async def test_a_label_that_cannot_be_saved_is_kept_and_not_shown_as_saved(workspace, items, monkeypatch):
    async def fail(*_):
        raise FarmDeskError("The disk is full")

    async with user_at(workspace) as user:
        page = await at_the_bench(user)
        monkeypatch.setattr(user.api, "save_label", fail)
        type_at_once(user, "pf")
        await user.sees("2 answers not saved yet. The disk is full")
        assert (page.bench.done.text(), page.bench.items.rows[0].aside) == ("0 of 12 labelled", "saving")
        await user.click("Try again")
        monkeypatch.delattr(user.api, "save_label")
        await user.sees("2 of 12 labelled")
        assert (await answers(user, page))[:2] == [Answer(label="pass"), Answer(label="fail")]


async def test_a_second_operator_is_remembered_and_settles_a_dispute(workspace, items):
    async with user_at(workspace) as user:
        for item in items[:2]:
            await user.api.save_label("review", item, "first", Answer(label="pass", note="Looks right to me"))
        await at_the_bench(user)
        await user.click(f"Labelling as {ME}")
        await user.fill("Name", "second")
        await user.answer("Continue")
        await until(lambda: user.window.pages["labels"].bench.queue.seat.author == "second")
    async with user_at(workspace) as user:
        page = await at_the_bench(user)
        assert user.buttons("Labelling as second")
        assert "first: pass" not in user.texts()
        type_at_once(user, "pf")
        await user.sees("2 of 12 labelled")
        await user.tab("Disputes")
        await user.sees("50% agreement, kappa 0.00")
        await user.sees("Looks right to me")
        assert {"first: pass", "second: fail", "0 of 1 settled"} <= set(user.texts())
        await user.press("P")
        await user.sees("Settled by second: pass")
        assert (await user.api.get_label_episode("review", items[1], "first")).standing == "pass"
        assert (await answers(user, page, "second"))[1].label == "fail"


async def test_a_cell_of_the_report_opens_just_its_items_and_leads_back(workspace, items):
    async with user_at(workspace) as user:
        user.window.desk.remember("labels/tab", "report")
        page = await user.go("labels")
        await until(page.report.isVisible)
        page.report.items_wanted.emit("False passes", items[3:5])
        await user.sees("False passes: 2 items")
        await user.sees(REASON)
        assert [row.key for row in page.bench.items.rows] == items[3:5]
        await user.click("Back to the report")
        await until(page.report.isVisible)
        await user.tab("Label")
        await user.sees("0 of 12 labelled")
        assert (await user.api.get_label_episode("review", items[0], ME)).verdicts is None
        assert (await user.api.save_label("review", items[0], ME, Answer(label="pass"))).history[0].blind


async def test_a_table_can_be_labelled_and_a_set_of_state_checks_only_looked_at(workspace):
    def row():
        return NewItem(LabelledItem(label_set="", item="one", position=0, task="t", instruction="", verdict="fail"))

    async with open_service(workspace) as service:
        service._label_sets.add("audit", [row()], truth="state")
        service._label_sets.add("review", [row()])
    async with user_at(workspace) as user:
        page = await user.go("labels")
        await user.sees("This item has no screens")
        await user.press("P")
        await user.sees("the verdict was fail")
        await user.choose(page.sets, "audit")
        await user.sees("cannot be changed")
        await user.sees("Fail")
        assert (page.sets.currentText(), user.buttons("Pass (P)")) == ("audit (state checks)", [])


async def test_a_set_is_sampled_from_two_runs_renamed_and_deleted(workspace):
    async with user_at(workspace) as user:
        page = await user.go("labels")
        await user.click("Add episodes")
        assert "start an evaluation" in await user.error()
        for name in ("earlier", "later"):
            await asyncio.to_thread(write_run, workspace, name, [episode(name == "later") for _ in range(5)])
        await user.click("Add episodes")
        await user.click("earlier", await user.dialog())
        await user.choose("Episodes", "stratified")
        await user.fill("How many", "4")
        await user.answer("Add")
        await user.sees("0 of 4 labelled")
        assert sorted(row.key.partition("/")[0] for row in page.bench.items.rows) == ["earlier"] * 2 + ["later"] * 2
        await user.from_menu(page.menu, "Rename set")
        await user.fill("Name", "kept")
        await user.answer("Rename")
        await until(lambda: page.bench.queue.seat.label_set == "kept")
        await user.from_menu(page.menu, "Delete set")
        await user.answer("Delete")
        await user.sees("Nothing to label yet")


_LABELLING_DESK = """
import asyncio, qasync, sys
from PySide6.QtWidgets import QApplication
from farmdesk.workspace import Workspace
sys.path.append(sys.argv[1])
from driver import until, user_at

async def label():
    async with user_at(Workspace.locate()) as user:
        page = await user.go("labels")
        await until(lambda: page.bench.stage.display.image)
        for _ in range(12):
            await user.press("F")
        while True:
            await asyncio.sleep(0)
            print(page.bench.done.text().split()[0], flush=True)

asyncio.Runner(loop_factory=lambda: qasync.QEventLoop(QApplication())).run(label())
"""


async def test_killing_the_desk_loses_no_label_that_it_showed_as_saved(workspace, items):
    with python(_LABELLING_DESK, Path(__file__).parent) as desk:
        shown = next(count for count in map(int, desk.stdout) if count >= 3)
        desk.kill()
    with closing(sqlite3.connect(workspace.database)) as connection:
        saved = connection.execute("SELECT item, label FROM labelentry ORDER BY id").fetchall()
    assert saved[:shown] == [(item, "fail") for item in items[:shown]]
