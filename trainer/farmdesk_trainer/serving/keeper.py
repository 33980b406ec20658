"""Runs a command, and ends it with all its children once standard input closes, as it does when the parent dies.

A script, started as the leader of a session. It stays apart from the command, which may be too busy to notice.
"""

import os
import signal
import subprocess
import sys
import threading
import time

GRACE_S = 5


def _end_with_parent() -> None:
    os.read(0, 1)
    os.killpg(0, signal.SIGTERM)
    time.sleep(GRACE_S)
    os.killpg(0, signal.SIGKILL)


def main(report: int, command: list[str]) -> None:
    # A handler, because a child would inherit SIG_IGN.
    signal.signal(signal.SIGTERM, lambda *_: None)
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        threading.Thread(target=_end_with_parent, daemon=True).start()
        os.write(report, str(child.wait()).encode())
    except OSError as error:
        print(f"{type(error).__name__}: {error}", flush=True)
    finally:
        os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
