import csv

from farmdesk.tasks.files import built_in_tasks
from tests.ui.driver import until, user_at


async def three_failures_to_label(user):
    await user.api.import_tasks("three", built_in_tasks("starter")[:3])
    await user.evaluate("lazy", "idle", tasks="three")
    page = await user.go("labels")
    await user.click("Add a run's episodes")
    await user.answer("Add")
    await until(lambda: page.viewer.display.image)
    return page


async def labels(user):
    return [item.label for item in await user.api.list_label_items("review")]


async def test_the_verdict_shows_only_while_the_episode_has_a_label(workspace):
    async with user_at(workspace) as user:
        page = await three_failures_to_label(user)
        reason = page.viewer.episode.verdict.reason
        assert not {reason, "Checks"} & set(user.texts())
        assert {row.subtitle for row in page.items.rows} == {"Not labelled"}
        await user.press("P")
        await user.sees("1 of 3 labelled")
        assert "Checks" not in user.texts()
        await user.press("K")
        await user.sees("Checks")
        assert page.items.rows[0].subtitle == "You: pass · Auto: fail"
        await user.press("U")
        await user.sees("stay hidden")
        assert await labels(user) == [None, None, None]


async def test_quick_keys_label_in_order_and_a_label_can_be_corrected(workspace, tmp_path):
    async with user_at(workspace) as user:
        page = await three_failures_to_label(user)
        for key in "PFP":
            await user.press(key)
        await user.sees("3 of 3 labelled")
        assert await labels(user) == ["pass", "fail", "pass"]
        await user.pick(page.items, page.items.rows[0].key)
        await user.press("F")
        await until(lambda: page.agreement.figures["tn"].text() == "2")
        assert [page.agreement.figures[key].text() for key in ("fn", "agreement")] == ["1", "66.7%"]
        await user.click("Export CSV")
        await user.give_file(tmp_path / "labels.csv")
        await user.sees("Exported review")
    rows = csv.DictReader((tmp_path / "labels.csv").read_text().splitlines())
    assert [(row["label"], row["verdict"]) for row in rows] == [("fail", "fail"), ("fail", "fail"), ("pass", "fail")]


async def test_with_no_run_the_user_is_told_to_start_one(workspace):
    async with user_at(workspace) as user:
        await user.go("labels")
        await user.click("Add episodes")
        assert "start an evaluation" in await user.error()
