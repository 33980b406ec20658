import pytest

from farmdesk.agents.memory.store import Memory
from farmdesk.store.workspace_store import open_workspace
from tests.cli.conftest import farmdesk  # noqa: F401


@pytest.fixture
def memory(workspace):
    return Memory(open_workspace(workspace), "m")
