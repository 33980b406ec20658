"""How a library of 10,000 tasks opens, filters and scrolls in the real desk: `python benchmarks/library.py`.

Runs under its own Xvfb and adb server, and prints JSON.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from typing import Any

from rig import SCREEN, TICK_S, is_filled, lags, launch, percentiles, private_machine, probed_desk

TASKS = 10_000
SET = "large"
VERBS = ("Open", "Rename", "Delete", "Share", "Find", "Archive", "Copy")
THINGS = ("alarm", "contact", "note", "photo", "message", "event", "file", "playlist", "order", "route", "ticket")
SEARCHES = ("rename", "photo", "share ticket", "9999", "nothing matches this", "l3 alarm", "")
KEY_S = 0.08
SCROLL_STEPS, FRAME_S = 200, 1 / 60
PATIENCE_S = 120


def task(number: int) -> dict[str, Any]:
    verb, thing = VERBS[number % len(VERBS)], THINGS[number % len(THINGS)]
    return {
        "id": f"{verb.lower()}-{thing}-{number}",
        "instruction": f"{verb} the {thing} numbered {number}",
        "tags": [thing, f"batch-{number // 500}"],
        "difficulty": f"L{number % 4 + 1}",
        "setup": [{"shell": "svc wifi enable"}],
        "checks": [{"shell": "settings get global wifi_on", "equals": "0"}],
        "teardown": [{"shell": "svc wifi enable"}],
    }


def main() -> None:
    with private_machine() as folder:
        os.environ["FARMDESK_WORKSPACE"] = str(folder / "workspace")
        file = folder / "tasks.json"
        file.write_text(json.dumps([task(number) for number in range(TASKS)]))
        command = [sys.executable, "-m", "farmdesk", "tasks", "import", str(file), "--set", SET]
        subprocess.run(command, check=True, capture_output=True)
        figures = launch(__file__, "desk")
    print(json.dumps({"cores": os.cpu_count(), "screen": SCREEN, "tasks": TASKS} | figures, indent=2))


async def seconds_until(condition: Callable[[], object]) -> float:
    started = time.monotonic()
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(TICK_S)
    return round(time.monotonic() - started, 3)


async def with_lag(work: Awaitable[dict[str, Any]]) -> dict[str, Any]:
    working, late = asyncio.ensure_future(work), list[float]()
    while not working.done():
        late += await lags(0.05)
    return working.result() | {"lag_ms": percentiles(late)}


async def measure(window: Any) -> dict[str, Any]:
    from PySide6.QtTest import QTest

    await seconds_until(lambda: "wall" in window.pages and is_filled(window.pages["wall"]))

    async def open_page() -> dict[str, Any]:
        window.go("tasks")
        return {
            "first_rows_s": await seconds_until(lambda: "tasks" in window.pages and window.pages["tasks"].tasks.key)
        }

    figures = {"page_with_the_starter_set": await with_lag(open_page())}
    page = window.pages["tasks"]
    tasks, search, bar = page.tasks, page.library.search, page.tasks.verticalScrollBar()
    await asyncio.sleep(2)

    async def open_set() -> dict[str, Any]:
        page.sets.choose(SET)
        page.sets.activated.emit(page.sets.currentIndex())
        return {"first_rows_s": await seconds_until(lambda: len(tasks.rows) == TASKS and tasks.rows[0].key)}

    async def search_for(words: str) -> float:
        search.clear()
        for letter in words:
            await asyncio.sleep(KEY_S)
            QTest.keyClicks(search, letter)
        return await seconds_until(lambda: page.library.shown == (SET, words, ""))

    async def type_searches() -> dict[str, Any]:
        waits = [await search_for(words) for words in SEARCHES]
        return {"last_key_to_rows_s": {"median": statistics.median(waits), "max": max(waits)}}

    async def scroll() -> dict[str, Any]:
        for step in range(1, SCROLL_STEPS + 1):
            bar.setValue(bar.maximum() * step // SCROLL_STEPS)
            await asyncio.sleep(FRAME_S)
        return {"end_to_rows_s": await seconds_until(lambda: tasks.rows[-1].key)}

    async def select_all() -> dict[str, Any]:
        tasks.selectAll()
        await asyncio.sleep(0.5)
        return {"selected": tasks.selected_count}

    scenes = {"opening": open_set, "typing": type_searches, "scrolling": scroll, "selecting": select_all}
    for name, scene in scenes.items():
        figures[name] = await with_lag(scene())
        await asyncio.sleep(2)
    return figures


if __name__ == "__main__":
    if sys.argv[1:]:
        probed_desk(measure)
    else:
        main()
