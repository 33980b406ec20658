from PySide6.QtTest import QTest

from farmdesk.agents.team.prompts import GUIDANCE
from farmdesk.tasks.model import Task
from farmdesk_ui.wall.instruct import Instruct
from farmdesk_ui.widgets.rows import RowList
from tests.runs.helpers import WIFI_OFF
from tests.team.scripted import FINISHED, GO_ON, NO_CHANGE, SETTINGS, Cast
from tests.ui.driver import until, user_at


async def test_a_team_is_made_watched_on_the_wall_and_read_step_by_step(workspace):
    with Cast(
        manager=[GO_ON | {"plan": "<b>Open</b> it"}, FINISHED], operator=[SETTINGS], reflector=[NO_CHANGE]
    ) as cast:
        host = cast.save(workspace, max_pixels=10_000).host
        cast.save(workspace, "other", max_pixels=10_000)
        async with user_at(workspace) as user:
            await user.go("models")
            await user.tab("Teams")
            await user.click("New team")
            dialog = await user.dialog()
            await user.fill("Name", "crew")
            await user.pick(user.shown(RowList, dialog)[0], "reflector")
            await user.choose("This role's model", "other")
            QTest.keyClicks(await user.find("Prompt"), "Be strict. ")
            await user.pick(user.shown(RowList, dialog)[0], "manager")
            await user.answer("Save")
            await user.sees(f"Screenshots are sent to {host}")
            team = (await user.api.get_team("crew")).team
            assert (team.models, team.prompts) == (
                {"reflector": "other"},
                {"reflector": f"Be strict. {GUIDANCE['reflector']}"},
            )

            await user.open_phone("sim-1")
            await user.click("Agent")
            await user.choose(user.window.findChild(Instruct).agent, "team:crew")
            await user.fill("Instruction", "Open Settings")
            await user.click("Go")
            for words in ("<b>Open</b> it", "No change. The button is dead", "2 steps · finished"):
                await user.sees(words)
            await user.click("Open episode")
            for words in ("2 calls", "<b>Open</b> it", GO_ON["subgoal"], "The button is dead", "Exits: 1 finished"):
                await user.sees(words)


async def test_a_team_evolves_from_the_form_and_is_compared_with_its_model(workspace):
    with Cast(manager=[FINISHED], operator=[{"type": "abort"}], tips=[{"tips": [{"text": "Look first"}]}]) as cast:
        cast.save_team(workspace)
        async with user_at(workspace) as user:
            await user.api.import_tasks("one", [Task(**WIFI_OFF)])
            user.window.desk.remember("tasks/set", "one")
            runs = await user.go("runs")
            await user.click("New evaluation")
            await user.dialog()
            await user.choose("Agent", "team:t")
            await user.choose("Learning", "evolving")
            await user.answer("Start")
            await user.sees("Learnt from 1 episode, up to version 1")
            await user.sees("It is off")
            await user.tab("Verdict")
            await user.sees("New tip 1: Look first")

            await user.go("models")
            await user.tab("Teams")
            await user.click("Compare")
            await user.answer("Start")
            await until(lambda: runs.report.isVisible() and runs.report.against.key == "comparison-1-model")
            assert runs.controls.run.settings["memory"] == "comparison-1@1"
            await user.api.stop_all_agents()
