import os
import signal
import zipfile

from farmdesk.tasks.files import built_in_tasks
from tests.ui.driver import until, user_at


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
