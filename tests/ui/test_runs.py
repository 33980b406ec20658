import os
import signal
import zipfile

from farmdesk.tasks.files import built_in_tasks, parse_tasks
from tests.ui.driver import until, user_at

LIFECYCLE = """
- id: offline
  instruction: Stay offline
  setup: [{shell: svc wifi disable}]
  checks: [{element: Nowhere}]
  teardown: [{agent: Turn Wi-Fi on}]
  recovery: [{shell: svc wifi enable}]
  clean: [{shell: settings get global wifi_on, equals: "1"}]
- {id: unfit, instruction: Navigate, needs: {packages: [org.example.maps]}}
"""


async def test_episodes_are_paged_and_filtered_by_outcome(workspace, monkeypatch):
    monkeypatch.setattr("farmdesk_ui.runs.episodes.PAGE_SIZE", 5)
    async with user_at(workspace) as user:
        await user.api.import_tasks("one", built_in_tasks("starter")[:1])
        await user.evaluate("lazy", "idle", tasks="one", repeats=8)
        page = await user.go("runs")
        await user.sees("5 of 8")
        assert [page.rates[key].value.text() for key in ("success_rate", "false_complete_rate")] == ["0%", "100%"]
        await user.click("Next page")
        await until(lambda: len(page.episodes.rows.rows) == 3)
        await user.choose("Outcome", "passed")
        await user.sees("No episodes to show")
        await user.choose("Outcome", "failed")
        await until(lambda: len(page.episodes.rows.rows) == 5)


async def test_a_run_is_exported_and_then_deleted(workspace, tmp_path):
    async with user_at(workspace) as user:
        await user.evaluate("lazy", "idle")
        await user.go("runs")
        await user.click("Export run")
        await user.give_file(tmp_path / "run.zip")
        await user.sees("Exported lazy")
        assert any(name.endswith("manifest.json") for name in zipfile.ZipFile(tmp_path / "run.zip").namelist())
        await user.click("Delete run")
        await user.answer("Delete")
        await user.sees("No runs yet")
        assert await user.api.list_runs() == []


async def test_only_a_live_run_is_said_to_be_getting_ready(workspace):
    async with user_at(workspace) as user:
        await user.evaluate("lazy", "idle")
        controls = (await user.go("runs")).controls
        await until(lambda: controls.run)
        for state, said in ("starting", "Getting ready"), ("stopped", "0 episodes · 0 steps"):
            controls.show_run(controls.run.model_copy(update={"state": state, "stage": "", "episodes": 0, "steps": 0}))
            assert controls.stage.text() == said


async def test_a_killed_run_shows_as_interrupted_and_resumes(workspace):
    async with user_at(workspace) as user:
        settings = {"tasks": "starter", "agent": "idle", "phones": "sim:1", "repeats": 1000}
        await user.api.start_run("evaluation", settings, "long")
        controls = (await user.go("runs")).controls
        await until(lambda: controls.run and controls.run.episodes)
        os.kill(controls.run.pid, signal.SIGKILL)
        await user.sees("ended unexpectedly")
        assert (controls.pill.state, user.buttons("Pause")) == ("interrupted", [])
        episodes = controls.run.episodes
        await user.click("Resume")
        await until(lambda: controls.pill.state == "running" and controls.run.episodes > episodes)
        await user.click("Stop")
        await until(lambda: controls.pill.state == "stopped")


async def test_an_agents_teardown_is_an_episode_of_its_own_and_the_task_shows_as_it_stood(workspace, served_phone):
    played, unfit = parse_tasks(LIFECYCLE, "tasks")
    async with user_at(workspace) as user:
        await user.api.add_phone(served_phone)
        await user.api.import_tasks("mine", [played, unfit])
        await user.api.start_run("evaluation", {"tasks": "mine", "agent": "idle", "phones": served_phone}, "lazy")
        await until(lambda: user.is_in("lazy", "finished"))
        await user.api.save_task("mine", played.model_copy(update={"instruction": "Edited since"}), played.id)
        episodes = (await user.go("runs")).episodes
        await user.sees("Teardown by the agent: 3 episodes, 0% success.")

        async def open_episode(title, words):
            row = await until(lambda: next((row for row in episodes.rows.rows if row.title == title), None))
            await user.pick(episodes.rows, row.key)
            await user.sees(words, episodes.viewer)
            return row

        assert (await open_episode("Turn Wi-Fi on", "Teardown of offline")).aside == "teardown"
        assert "not played" in (await open_episode("Navigate", "No phone played this episode")).subtitle
        await open_episode("Stay offline", "Recovery")
        assert {"Teardown, try 1", "Teardown, try 3"} <= set(user.texts(episodes.viewer))
        await user.click(f"Task version {played.version}")
        assert "instruction: Stay offline" in (await user.find("Task as YAML")).toPlainText()
        await user.answer("Close")


async def test_an_episode_is_fetched_before_the_page_is_first_opened(workspace):
    async with user_at(workspace) as user:
        await user.evaluate("first", "idle")
        (page := await user.window.build("runs")).load_ahead()
        await until(lambda: page.episodes.viewer.display.image)
        assert not page.isVisible()
