import pytest

from farmdesk.sim import Simulator
from farmdesk.sim.shell import run_shell


@pytest.fixture
def sim():
    return Simulator(seed=0)


@pytest.fixture
def sh(sim):
    """Runs a command that must succeed, and gives its output."""

    def run(command):
        result = run_shell(sim, command)
        assert (result.status, result.stderr) == (0, b"")
        return result.stdout.decode()

    return run
