from PySide6.QtTest import QTest

from farmdesk.tasks.files import built_in_tasks
from tests.ui.driver import LEFT, until, user_at


async def test_state_is_browsed_edited_kept_and_forked_beside_the_phone(workspace):
    async with user_at(workspace) as user:
        phone = await user.api.new_simulator(screen="contacts/list")
        await user.open_phone(phone)
        tools = user.window.pages["wall"].phone.tools
        await user.click("Snapshots")
        await user.fill("Snapshot's name", "Before")
        await user.click("Take snapshot")
        await until(lambda: tools.snapshots.rows.key == "Before")
        await user.click("State")
        for key in ("apps", "contacts", "people"):
            await user.pick(tools.state.rows, key)
        await user.click("Add record")
        await user.pick(tools.state.rows, "name")
        await user.fill("Value", "<b>Aaa</b>")
        await user.click("Set")
        await user.phone_shows(phone, "<b>Aaa</b>")
        await user.pick(tools.state.rows, "starred")
        await user.fill("Value", "perhaps")
        await user.click("Set")
        await user.sees("starred takes a value like false")
        await user.click("Snapshots")
        await user.click("Fork")
        await user.sees(f"is a fork of {phone}")
        twin = (await user.api.list_phones())[-1].id
        await user.click("Restore here")
        await user.answer("Restore")

        async def has_the_contact(each):
            return "<b>Aaa</b>" in [element.text for element in await user.api.elements(each)]

        async def is_restored():
            return not await has_the_contact(phone)

        await until(is_restored)
        assert await has_the_contact(twin)


async def test_an_evaluation_in_chinese_is_reported_compared_saved_and_branched(workspace, tmp_path):
    async with user_at(workspace) as user:
        await user.api.import_tasks("two", built_in_tasks("starter")[:2])
        await user.evaluate("lazy", "idle", tasks="two")
        page = await user.go("runs")
        await user.click("New evaluation")
        await user.choose("Tasks", "two")
        await user.from_menu((await user.find("Simulators' conditions")).choices, "Everything mixed")
        await user.fill("Run name", "messy")
        await user.answer("Start")
        await until(lambda: user.is_in("messy", "finished"))
        assert "language=mixed" in (await user.api.get_run("messy")).settings["conditions"]
        await user.click("Report")
        await user.choose("Compare with", "lazy")
        await user.sees("messy is better on 2 and worse on 0")
        await user.tab("By task")
        table = page.report.table.model()
        assert [table.index(0, place).data() for place in (0, 3, 4, 5)] == ["wifi-off", "1 of 1", "0 of 1", "+100"]
        await user.click("Save as HTML")
        await user.give_file(tmp_path / "report.html")
        await user.sees("Saved the report")
        assert "messy against lazy" in (tmp_path / "report.html").read_text()
        await user.click("Report")
        await user.pick(page.episodes.viewer.steps, "2")
        await user.click("Branch")
        wall = user.window.pages["wall"]
        await until(lambda: wall.isVisible() and wall.phone.phone and wall.phone.phone.name == "messy #1, step 3")


async def test_the_map_of_an_app_opens_a_screen_and_makes_tasks(workspace):
    async with user_at(workspace) as user:
        page = await user.go("apps")
        await user.pick(page.apps, "settings")
        await until(lambda: "internet" in page.map.places)
        QTest.mouseClick(page.map, LEFT, pos=page.map.places["internet"].center())
        await user.sees("Tap Network & internet › Tap Internet")
        await user.sees("No dead ends")
        await user.click("Open on a simulator")
        wall = user.window.pages["wall"]
        await user.phone_shows((await until(lambda: wall.phone.phone)).id, "Use Wi-Fi")
        await user.go("apps")
        await user.pick(page.apps, "mail")
        await user.click("Generate tasks")
        await user.fill("Tasks", "2")
        await user.answer("Generate")
        assert [task.apps for task in (await user.api.list_tasks("generated")).tasks] == [("mail",)] * 2
