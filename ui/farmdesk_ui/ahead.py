"""Getting the other pages ready while the user looks at the first, so that each opens at once."""

import asyncio
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from farmdesk.errors import FarmDeskError
from farmdesk.service.api import Api
from farmdesk_ui.window import PAGES, Window

FIRST_AFTER_S = 1
STILL_S = 0.2


async def build_ahead(window: Window) -> None:
    """Building a page holds up the window for a moment, so each waits until the user's hands are still."""
    window.desk.spawn(_warm_up(window.desk.api))
    await asyncio.sleep(FIRST_AFTER_S)
    for name in PAGES:
        while name not in window.pages:
            pointer = QCursor.pos()
            await asyncio.sleep(STILL_S)
            if pointer == QCursor.pos() and not _is_busy(window):
                page = await window.build(name)
                page.load_ahead()
                await asyncio.sleep(STILL_S)
                if not page.isVisible():
                    # Drawing it once styles it, lays it out and loads its glyphs.
                    page.resize(window.width() - window.side_bar.width(), window.height())
                    page.grab()


async def _warm_up(api: Api) -> None:
    """The service reads the built-in tasks, finds its plugins and imports its statistics when they are first wanted."""
    with suppress(FarmDeskError):
        # The wall waits for these too, so it goes first.
        runs = await api.list_runs()
        for listing in (api.list_task_sets, api.list_agents, api.list_judge_names, api.list_dialects):
            await listing()
        if runs:
            await api.corrected_rate(min(runs, key=lambda run: run.episodes).run)


def _is_busy(window: Window) -> bool:
    is_typing = isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit)
    is_labelling = "labels" in window.pages and window.pages["labels"].isVisible()
    return is_typing or is_labelling or QApplication.mouseButtons() != Qt.MouseButton.NoButton
