from contextlib import ExitStack

import gymnasium
import pytest

from tests.cli.conftest import farmdesk  # noqa: F401
from tests.gym.helpers import ID


@pytest.fixture
def make():
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(gymnasium.make(ID, **options))
