import re
import subprocess

import pytest
from PySide6.QtWidgets import QApplication
from qasync import QEventLoop

from farmdesk.children import python
from farmdesk.runs.folder import RunFolder
from farmdesk_ui import ahead
from farmdesk_ui.collecting import collecting_here
from tests.ui.driver import OFFSCREEN_WARNING

OFFSCREEN_MENU_WARNING = "This plugin does not support (raise|grabbing)"


def pytest_asyncio_loop_factories(config, item):
    return {"qt": lambda: QEventLoop(QApplication.instance())}


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.qt_log_ignore(re.escape(OFFSCREEN_WARNING), OFFSCREEN_MENU_WARNING))


@pytest.fixture(scope="session", autouse=True)
def application(qapp):
    qapp.setQuitOnLastWindowClosed(False)
    return qapp


@pytest.fixture(autouse=True)
def garbage_is_collected_as_in_the_desk(application):
    with collecting_here():
        yield


@pytest.fixture(autouse=True)
def no_run_is_left(workspace):
    """Runs outlive the desk, so those of a test that failed would outlive the test."""
    yield
    for folder in RunFolder.maybe_alive(workspace):
        subprocess.run(python("farmdesk", "runs", "stop", folder.name), capture_output=True)


@pytest.fixture(autouse=True)
def pages_are_built_only_when_opened(request, monkeypatch):
    """Building all ten ahead would cost each test seconds."""
    if not request.node.get_closest_marker("ahead"):
        monkeypatch.setattr(ahead, "FIRST_AFTER_S", 3600)
