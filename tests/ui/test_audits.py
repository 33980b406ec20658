from farmdesk.tasks.model import Task
from farmdesk_ui.audits.apply import apply_judge
from tests.audits.helpers import EPISODES, give_staged_set
from tests.judges.replies import says
from tests.models.server import ModelServer
from tests.ui.driver import until, user_at


async def test_measuring_names_the_host_and_ends_at_the_report(workspace):
    staged = give_staged_set(workspace)
    with ModelServer(says("pass")) as server:
        host = server.save(workspace, max_pixels=10_000).host
        async with user_at(workspace) as user:
            desk = user.window.desk
            await user.api.import_tasks("judged", [Task(id="free", instruction="Do something")])
            await user.api.apply_judge(staged, "state")
            await user.go("judges")
            await user.click("Measure on simulators")
            await user.sees(f"Screenshots of 300 episodes go to {host}")
            await user.choose("Tasks", "judged")
            await user.sees("No task of 'judged' can measure a judge")
            await user.choose("Tasks", "starter")
            (await user.find("Episodes")).setValue(EPISODES)
            await user.sees(f"Screenshots of {EPISODES} episodes")
            assert not server.asked
            await user.answer("Measure")
            await until(lambda: "labels" in user.window.pages and user.window.pages["labels"].isVisible())
            assert (desk.recall("labels/set"), desk.recall("labels/tab")) == (staged, "report")
            shown = await user.find("Judge")
            await until(lambda: shown.findData("state@1") >= 0)
            assert shown.key == "m@1"


async def test_judging_a_set_shows_progress_can_be_cancelled_and_goes_on_from_there(workspace):
    staged = give_staged_set(workspace)
    with ModelServer() as server:
        server.replies = [says("pass"), server.hang]
        server.save(workspace, concurrency=1, max_pixels=10_000)
        async with user_at(workspace) as user:
            desk = user.window.desk
            applying = desk.spawn(apply_judge(desk, user.window, staged))
            await user.dialog()
            await user.choose("Judge", "m")
            await user.sees(f"Screenshots of {EPISODES} episodes")
            await user.click("Apply")
            await user.sees(f"Judging with m@1: 1 of {EPISODES}")
            await user.click("Cancel")
            await user.sees("Cancelled")
            await user.sees(f"Screenshots of {EPISODES - 1} episodes")
            await user.choose("Judge", "state")
            await user.sees("sends no screenshot anywhere")
            await user.answer("Apply")
            assert await applying == "state@1"


async def test_nothing_goes_to_a_host_that_the_dialog_did_not_name(workspace):
    staged = give_staged_set(workspace)
    with ModelServer(says("pass")) as named, ModelServer(says("pass")) as other:
        host = named.save(workspace).host
        async with user_at(workspace) as user:
            desk = user.window.desk
            desk.spawn(apply_judge(desk, user.window, staged))
            await user.sees(host)
            moved = other.save(workspace).host
            await user.click("Apply")
            await user.sees("Nothing was sent")
            await user.sees(moved)
            assert not named.asked + other.asked
            await user.answer("Cancel")
