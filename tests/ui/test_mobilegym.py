from PySide6.QtWidgets import QPlainTextEdit

from tests.ui.driver import until, user_at


async def test_a_mobilegym_is_added_by_its_url_driven_and_removed(workspace, stand_in):
    async with user_at(workspace) as user:
        wall = await user.go("wall")
        await user.click("Add phones")
        user.shown(QPlainTextEdit, await user.dialog())[0].setPlainText(stand_in.url)
        await user.answer("Connect")
        display = await user.open_phone(stand_in.url)
        await user.tap(display, stand_in.url, "Clock")
        await user.phone_shows(stand_in.url, "Alarm")
        await user.api.remove_phone(stand_in.url)
        await until(lambda: stand_in.url not in wall.tiles.positions)
