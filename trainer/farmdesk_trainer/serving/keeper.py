"""Runs a command, and ends it with all its children once standard input closes, as it does when the parent dies.

A script, started as the leader of a session. It stays apart from the command, which may be too busy to notice.
"""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

GRACE_S = 5
POLL_S = 0.05


def _has_company() -> bool:
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, group = (folder / "stat").read_bytes().rpartition(b")")[2].split()[:3]
            if state != b"Z" and int(group) == os.getpid() != int(folder.name):
                return True
    return False


def main(report: int, command: list[str]) -> None:
    # A handler, because a child would inherit SIG_IGN.
    signal.signal(signal.SIGTERM, lambda *_: None)
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        while child.poll() is None and not select.select([sys.stdin], [], [], POLL_S)[0]:
            pass
        os.killpg(0, signal.SIGTERM)
        # vLLM's shared memory is freed by a helper process, and only after all the others have gone.
        deadline = time.monotonic() + GRACE_S
        while _has_company() and time.monotonic() < deadline:
            time.sleep(POLL_S)
        if child.poll() is not None:
            os.write(report, str(child.returncode).encode())
    except BrokenPipeError:
        pass
    except OSError as error:
        print(f"{type(error).__name__}: {error}", flush=True)
        os.write(report, b"1")
    finally:
        os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
