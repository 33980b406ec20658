from PySide6.QtGui import QShortcut

from farmdesk.service.labelling.api import Answer
from tests.models.server import ModelServer
from tests.pillars.helpers import STARTER, proposal
from tests.pillars.test_metrics import checked, reflected
from tests.pillars.test_proposals import SHELL
from tests.service.labelling import episode, write_run
from tests.ui.driver import until, user_at
from tests.ui.test_labels import answers, at_the_bench


async def test_steps_are_marked_with_single_keys_and_runs_are_overlaid(workspace):
    write_run(workspace, "other", [checked(4, (1, None))])
    write_run(workspace, "run", [reflected()])
    async with user_at(workspace) as user:
        await user.api.queue_for_labels("review", "run")
        page = await at_the_bench(user)
        for key in ("A", "A", "Left", "Left", "R", "R", "G", "1", "2", "2"):
            await user.press(key)
        [answer] = await answers(user, page)
        assert answer == Answer(rubrics=answer.rubrics, action_marks="RW", reflection_marks="W")
        await user.sees("Every step is marked")
        page = await user.go("runs")
        keys = [each.key().toString() for each in page.findChildren(QShortcut) if each.parent().isVisible()]
        assert len(keys) == len(set(keys))
        await user.press("Ctrl+U")
        await until(lambda: page.metrics.plot and page.metrics.plot.traces)
        await user.from_menu(page.metrics.overlays, "other")
        await until(lambda: len(page.metrics.plot.traces) == 2)
        assert [trace.values for trace in page.metrics.plot.traces] == [[0.5] * 3, [0, 0.5, 0.5, 0.5, 0.5]]
        row = [page.metrics.table.model().index(0, column).data() for column in range(6)]
        assert row == ["run", "Labels: review", "50.0%", "50.0%", "0.0%", "0.0%"]


async def test_a_task_is_proposed_from_a_run_s_failures_and_approved(workspace):
    write_run(workspace, "run", [episode(False, "wifi-off")], [STARTER["wifi-off"].to_json()])
    with ModelServer(proposal(setup=SHELL)) as server:
        server.save(workspace)
        async with user_at(workspace) as user:
            page = await user.go("runs")
            await user.click("Proposals")
            await user.click("Propose tasks from this run's failures")
            await user.dialog()
            (await user.find("Tasks")).setValue(1)
            await user.answer("Propose")
            await user.sees("It would run 1 shell command")
            assert "svc wifi enable" in page.proposals.text.toPlainText()
            await user.click("Approve")
            await user.sees("in the set run-proposed")


async def test_a_model_s_history_and_own_verdict_are_chosen_for_an_evaluation(workspace):
    with ModelServer('{"type": "complete"}') as server:
        server.save(workspace)
        async with user_at(workspace) as user:
            await user.api.import_tasks("one", [STARTER["wifi-off"]])
            await user.go("runs")
            await user.press("Ctrl+N")
            await user.dialog()
            for name, key in (("Tasks", "one"), ("Agent", "model:m"), ("History", "notes"), ("Judge", "own")):
                await user.choose(name, key)
            await user.sees("(agent and judge)")
            await user.answer("Start")
            [run] = await user.api.list_runs()
            await until(lambda: user.is_in(run.run, "finished"))
    assert (run.settings["history"], run.settings["judge"]) == ("notes", "own:m@1") and "<notes>" in server.asked[
        0
    ].text
