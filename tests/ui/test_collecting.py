import gc
import threading
import weakref

from PySide6.QtCore import QTimer

from tests.ui.driver import until


async def test_a_qt_object_in_a_cycle_dies_on_the_windows_thread_however_busy_another_is():
    died_on, timer = [], QTimer(interval=60_000)
    timer.itself = timer
    timer.start()
    weakref.finalize(timer, lambda: died_on.append(threading.current_thread()))
    del timer
    busy = threading.Thread(target=lambda: kept.extend([] for _ in range(100_000)))
    kept = []
    busy.start()
    busy.join()
    assert (died_on, gc.isenabled()) == ([], True)
    assert await until(lambda: died_on) == [threading.main_thread()]
