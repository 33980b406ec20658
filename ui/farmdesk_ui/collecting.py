"""Collecting garbage on the window's thread alone."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer

_EVERY_MS = 250


@contextmanager
def collecting_here() -> Iterator[None]:
    """Python would do it on any thread, and a Qt object that dies on another leaves its timers to crash the desk."""
    thresholds = gc.get_threshold()

    def collect() -> None:
        due = [count > most for count, most in zip(gc.get_count(), thresholds, strict=True)]
        if due[0] and gc.isenabled():
            gc.collect(2 if due[2] else 1 if due[1] else 0)

    timer = QTimer(interval=_EVERY_MS)
    timer.timeout.connect(collect)
    timer.start()
    gc.set_threshold(0)
    try:
        yield
    finally:
        timer.stop()
        # What is left of the window must not fall to another thread either.
        gc.freeze()
        gc.set_threshold(*thresholds)
