from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from farmdesk.actions import Action
from tests.adb_fixtures import free_port
from tests.ui.driver import until, user_at


async def test_the_first_launch_has_live_simulators_and_a_train_button(workspace):
    async with user_at(workspace) as user:
        wall = user.window.pages["wall"]
        await until(lambda: wall.tiles.phones and len(wall.tiles.frames) == len(wall.tiles.phones))
        await until(lambda: user.buttons("Train"))
        await until(lambda: {frame.image.width() for frame in wall.tiles.frames.values()} == {wall.grid.tile_width})


async def test_only_the_tiles_that_show_are_fetched(workspace):
    async with user_at(workspace) as user:
        wall = user.window.pages["wall"]
        QTest.keyClick(await user.find("Tile size"), Qt.Key.Key_End)
        last = [await user.api.add_simulator() for _ in range(20)][-1].id
        await until(lambda: last in wall.tiles.positions and set(wall.grid.visible_ids()) <= set(wall.tiles.frames))
        assert last not in wall.tiles.frames
        wall.grid.scrollToBottom()
        await until(lambda: last in wall.tiles.frames)


async def test_quick_typing_reaches_the_phone_in_order(workspace):
    async with user_at(workspace) as user:
        display = await user.open_phone("sim-1")
        await user.tap(display, "sim-1", "Contacts")
        await user.window.pages["wall"].phone.live.settle()
        await user.tap(display, "sim-1", "Search contacts")
        QTest.keyClicks(display, "the quick brown foxx")
        QTest.keyClick(display, Qt.Key.Key_Backspace)
        await user.window.pages["wall"].phone.live.settle()
        assert "the quick brown fox" in [element.text for element in await user.api.elements("sim-1")]
        await user.click("Home (Home)")
        await until(lambda: user.window.pages["wall"].tiles.frame("sim-1").action == Action("home"))


async def test_a_wrong_address_is_explained_in_the_dialog_and_adds_nothing(workspace):
    async with user_at(workspace) as user:
        before, address = await user.api.list_phones(), f"127.0.0.1:{free_port()}"
        await user.click("Add phone")
        await user.fill("Address", address)
        await user.click("Connect")
        assert address in await until((await user.dialog()).error.text)
        await user.answer("Cancel")
        assert await user.api.list_phones() == before


async def test_a_phone_is_removed_only_once_that_is_confirmed(workspace):
    async with user_at(workspace) as user:
        wall = user.window.pages["wall"]
        await user.open_phone("sim-2")
        await user.click("Remove phone")
        await user.answer("Cancel")
        assert "sim-2" in [phone.id for phone in await user.api.list_phones()]
        await user.click("Remove phone")
        await user.answer("Remove")
        await until(lambda: "sim-2" not in wall.tiles.positions)
        assert not wall.phone.isVisible()


async def test_a_phone_that_a_run_holds_is_watch_only(workspace):
    async with user_at(workspace) as user:
        settings = {"tasks": "starter", "agent": "random", "phones": "sim:1", "repeats": 1000}
        await user.api.start_run("evaluation", settings, "long")
        display = await user.open_phone("long/sim-1")
        await user.sees("Watch only: run long holds this phone.")
        assert not display.isEnabled()
        assert not user.buttons("Remove phone")
