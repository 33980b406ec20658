import json

from PySide6.QtWidgets import QPlainTextEdit

from farmdesk.episodes.rules import GuardRules
from farmdesk.service.views import PhoneSettings
from tests.judges.replies import says
from tests.models.server import ModelServer
from tests.runs.helpers import task_file
from tests.service.test_oversight import DONE, JOIN, TYPE
from tests.ui.driver import until, user_at

ASK = json.dumps({"thought": "<b>Which</b> is meant?", "type": "ask", "text": "Which alarm?"})


async def test_an_instruction_is_typed_answered_watched_and_opened(workspace):
    with ModelServer(ASK, DONE) as server:
        host = server.save(workspace).host
        async with user_at(workspace) as user:
            await user.open_phone("sim-3")
            await user.click("Agent")
            await user.sees(f"Screenshots go to {host} (agent)")
            await user.fill("Instruction", "Turn the alarm off")
            await user.click("Go")
            await user.sees("sim-3: The agent asks: Which alarm?")
            await user.click("Review")
            await user.dialog()
            await user.fill("Your answer", "The early one")
            await user.answer("Answer")
            await user.sees("The operator answers: The early one")
            await user.click("Open episode")
            await user.sees("1,000 tokens in, 100 out")
            await user.sees("<b>Which</b> is meant?")
            await user.click("Raw reply")
            assert user.shown(QPlainTextEdit, await user.dialog())[0].toPlainText() == ASK
            await user.answer("Close")
            assert not user.window.approvals.isVisible()


async def test_a_risky_action_is_denied_from_any_page_and_the_guard_is_set_on_the_wall(
    workspace, served_phone, tmp_path
):
    with ModelServer(TYPE) as server:
        server.save(workspace)
        async with user_at(workspace) as user:
            await user.api.add_phones(served_phone, PhoneSettings())
            await user.go("runs")
            settings = {"tasks": task_file(tmp_path, JOIN), "agent": "model:m", "phones": served_phone}
            await user.api.start_run("evaluation", settings, "eval")
            await user.click("Review")
            await user.sees("The agent wants to type into “Password”", await user.dialog())
            await user.answer("Deny")
            await user.sees("Held by the guard: 1 denied.")
            await user.go("wall")
            await user.click("Guard")
            await user.dialog()
            await user.fill("Barred apps", "com.example.bank, Wallet")
            await user.click("All")
            await user.answer("Save")
            assert await user.api.guard_rules() == GuardRules(barred=("com.example.bank", "Wallet"))
            assert [phone.id for phone in await user.api.list_phones() if phone.sandbox] == [served_phone]


async def test_a_run_names_its_hosts_before_launch_and_is_judged_later(workspace, tmp_path):
    with ModelServer(says("pass", "All is well.", rubrics=[1])) as server:
        host = server.save(workspace).host
        async with user_at(workspace) as user:
            await user.evaluate(
                "eval", "idle", task_file(tmp_path, {"id": "a", "instruction": "Look", "rubrics": ["Seen"]})
            )
            page = await user.go("runs")
            await user.click("New evaluation")
            await user.dialog()
            await user.choose("Agent", "model:m")
            await user.choose("Judge", "m")
            await user.sees(f"Screenshots go to {host} (agent and judge)")
            await user.answer("Cancel")
            await user.click("Judge")
            await user.dialog()
            await user.choose("Judge", "m")
            await user.answer("Start")
            await user.sees("All is well.")
            await user.sees("Judge m@1")
            await until(lambda: page.rates["success_rate"].value.text() == "100%")
