from farmdesk.tasks.files import built_in_tasks, parse_tasks, read_tasks
from tests.ui.driver import until, user_at

TWO_TASKS = "[{id: one, instruction: First}, {id: two, instruction: Second}]"


async def open_task(user, task_id):
    page = await user.go("tasks")
    await user.pick(page.tasks, task_id)
    await until(lambda: page.editor.saved and page.editor.saved.id == task_id)
    return page


async def test_search_narrows_the_list(workspace):
    async with user_at(workspace) as user:
        page = await open_task(user, "wifi-off")
        await user.fill("Search", "DARK theme")
        assert [row.key for row in page.tasks.rows] == ["dark-theme-on"]


async def test_an_edited_built_in_task_is_saved_to_a_set_of_the_users(workspace):
    async with user_at(workspace) as user:
        page = await open_task(user, "wifi-off")
        original = page.editor.saved
        await user.fill("Instruction", "Go offline")
        await user.click("Save")
        await user.fill("Set", "starter")
        await user.click("Save")
        assert "starter" in await until((await user.dialog()).error.text)
        await user.fill("Set", "mine")
        await user.answer("Save")
        assert (await user.api.list_tasks("mine")).tasks == [original.model_copy(update={"instruction": "Go offline"})]
        assert (await user.api.list_tasks("starter")).tasks == built_in_tasks("starter")


async def test_unsaved_edits_are_lost_only_by_the_users_own_choice(workspace):
    async with user_at(workspace) as user:
        page = await open_task(user, "wifi-off")
        await user.fill("Instruction", "Go offline")
        await user.api.import_tasks("mine", parse_tasks(TWO_TASKS, "two"))
        await until(lambda: page.sets.count() == 2)
        await user.pick(page.tasks, "ringtone")
        await user.answer("Cancel")
        await until(lambda: page.tasks.key == "wifi-off")
        user.window.close()
        await user.answer("Cancel")
        assert not user.window.closing.is_set()
        assert page.editor.task().instruction == "Go offline"
        await user.pick(page.tasks, "ringtone")
        await user.answer("Discard")
        await until(lambda: page.editor.task().id == "ringtone")


async def test_tasks_are_imported_duplicated_renamed_deleted_and_exported(workspace, tmp_path):
    (tmp_path / "in.yaml").write_text(TWO_TASKS)
    async with user_at(workspace) as user:
        page = await open_task(user, "wifi-off")

        async def lists(*ids):
            await until(lambda: {row.key for row in page.tasks.rows} == set(ids))

        await user.click("Import")
        await user.give_file(tmp_path / "in.yaml")
        await user.fill("Set", "mine")
        await user.answer("Import")
        await lists("one", "two")
        await user.click("Duplicate")
        await user.click("Save")
        await lists("one", "one-2", "two")
        await user.fill("Id", "three")
        await user.click("Save")
        await lists("one", "three", "two")
        await open_task(user, "two")
        await user.click("Delete task")
        await user.answer("Delete")
        await lists("one", "three")
        await user.click("Export")
        await user.give_file(tmp_path / "out.yaml")
        await user.sees("Exported mine")
    assert {task.id: task.instruction for task in read_tasks(tmp_path / "out.yaml")} == {
        "one": "First",
        "three": "First",
    }


async def test_a_broken_file_gets_one_message_and_imports_nothing(workspace, tmp_path):
    (tmp_path / "in.yaml").write_text("id: one")
    async with user_at(workspace) as user:
        await open_task(user, "wifi-off")
        await user.click("Import")
        await user.give_file(tmp_path / "in.yaml")
        assert "in.yaml, line 1: instruction" in await user.error()
        assert [task_set.name for task_set in await user.api.list_task_sets()] == ["starter"]


async def test_an_unsaved_task_is_tried_with_its_setup_checks_and_teardown_shown(workspace):
    async with user_at(workspace) as user:
        trial = (await open_task(user, "wifi-off")).trial
        await user.fill("Step budget", "2")
        await user.click("Try")
        await user.sees("Done", trial.results)
        assert (len(trial.trial.actions), trial.trial.verdict.outcome) == (2, "failed")
        assert {"Setup", "Checks", "Teardown"} <= set(user.texts(trial.results))


async def test_a_task_is_played_by_hand(workspace):
    async with user_at(workspace) as user:
        trial = (await open_task(user, "dark-theme-on")).trial
        await user.choose(trial.agent, "")
        await user.click("Try")
        await user.sees("Acting", trial.results)
        for text in ("Settings", "Display", "Dark theme"):
            await user.tap(trial.live.display, trial.phone.key, text)
        await user.click("Finish")
        await user.sees("Done", trial.results)
        assert trial.trial.verdict.outcome == "passed"
        assert [action.type for action in trial.trial.actions] == ["tap", "tap", "tap", "complete"]


async def test_checking_a_set_names_the_task_that_its_solution_does_not_solve(workspace):
    sound = built_in_tasks("starter")[0]
    async with user_at(workspace) as user:
        await user.api.import_tasks(
            "mine", [sound, sound.model_copy(update={"id": "short", "solution": sound.solution[:1]})]
        )
        page = await user.go("tasks")
        await user.choose(page.sets, "mine")
        await user.sees("2 tasks in mine")
        await user.click("Check set")
        await user.sees("short", await user.dialog())
        await user.answer("Close")
