"""A program of vLLM's environment that cannot outlive this process."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

QUOTED_CHARACTERS = 500
INHERITED_BY_MISTAKE = ("PYTHONPATH", "PYTHONHOME", "VLLM_SERVER_DEV_MODE", "VLLM_SKIP_MODEL_NAME_VALIDATION")


class Kept:
    def __init__(self, command: Sequence[str], output: IO[bytes], variables: Mapping[str, str] | None = None) -> None:
        inherited = {name: value for name, value in os.environ.items() if name not in INHERITED_BY_MISTAKE}
        # vLLM compiles kernels with tools that lie beside its interpreter.
        path = os.pathsep.join([str(Path(command[0]).parent), *os.get_exec_path()])
        reading, writing = os.pipe()
        self._report = os.fdopen(reading, "rb")
        with os.fdopen(writing, "wb"):
            self._keeper = subprocess.Popen(
                [sys.executable, "-I", str(Path(__file__).with_name("keeper.py")), str(writing), *command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                # `python -m` imports from its working folder, which may hold a checkout of vLLM.
                cwd="/",
                env={**inherited, "PATH": path, "PYTHONUNBUFFERED": "1", **(variables or {})},
                pass_fds=[writing],
                start_new_session=True,
            )

    @property
    def is_running(self) -> bool:
        return self._keeper.poll() is None

    def end(self) -> int:
        """Blocks until it is gone. Returns its exit status, which is negative for a signal."""
        self._keeper.communicate()
        with self._report:
            if status := self._report.read():
                return int(status)
        # The keeper may have been killed by itself, before it could see to the others.
        with suppress(ProcessLookupError):
            os.killpg(self._keeper.pid, signal.SIGKILL)
        return -signal.SIGKILL


def cause_in(output: str, status: int) -> str:
    """Of a program's end. vLLM's last error only points to an earlier one, which is that of its worker."""
    if status < 0:
        return f"it was ended by signal {-status}, as happens when memory runs out"
    errors = re.findall(r"\b(\w*(?:Error|Exception|error): .+(?:\n +Value error, .+)?)", output)
    telling = [each for each in errors if not re.search("root cause|see stack trace", each, re.IGNORECASE)]
    last = (telling or output.strip().splitlines() or [f"it ended with status {status}"])[-1]
    return " ".join(last.split())[:QUOTED_CHARACTERS]
