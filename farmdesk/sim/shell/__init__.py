"""A simulator's shell. Every command is simulated, and nothing reaches the host's shell or files."""

from farmdesk.sim.shell.command import Failure, Result
from farmdesk.sim.shell.files import Files, files_of
from farmdesk.sim.shell.interpreter import run_shell

__all__ = ["Failure", "Files", "Result", "files_of", "run_shell"]
