"""How soon the next episode shows after a label, in a set of 5,000, in the real desk: `python benchmarks/labelling.py`.

Runs under its own Xvfb and adb server, and prints JSON. The set is made of the starter tasks' reference episodes, over
and over. The desk holds only the frames of the few items around the one in hand, and the service holds none.
"""

import asyncio
import getpass
import json
import os
import subprocess
import sys
import time
from itertools import cycle, islice
from typing import Any

from rig import SCREEN, launch, percentiles, private_machine, probed_desk, until

ITEMS, LABELLED = 5000, 2500
SET, RUN = "large", "reference"
PRESSES = 60
PACES_S = (1.0, 0.25)


def main() -> None:
    with private_machine() as folder:
        os.environ["FARMDESK_WORKSPACE"] = str(folder / "workspace")
        play = ["run", "--tasks=starter", "--agent=reference", "--phones=sim:2", "--repeats=2", f"--name={RUN}"]
        subprocess.run([sys.executable, "-m", "farmdesk", *play], check=True, capture_output=True)
        screens = fill_set()
        figures = launch(__file__, "desk")
    facts = {"cores": os.cpu_count(), "screen": SCREEN, "items": ITEMS, "screens_an_episode": screens}
    print(json.dumps(facts | figures, indent=2))


def fill_set() -> float:
    """Half of it is labelled already. Returns an episode's mean number of screens."""
    from datetime import UTC, datetime

    from farmdesk.store.frames import Frames
    from farmdesk.store.label_sets import LabelSets, NewItem, item_of
    from farmdesk.store.label_tables import LabelEntry
    from farmdesk.store.run_store import RunStore
    from farmdesk.store.workspace_store import open_workspace
    from farmdesk.workspace import Workspace

    workspace = Workspace.locate()
    store = RunStore(workspace.runs / RUN)
    episodes = list(store.episodes())
    label = {"label_set": "", "item": "", "author": getpass.getuser(), "at": datetime.now(UTC), "label": "pass"}
    items = (
        NewItem(item_of(f"{RUN}/{number}", episode), episode, RUN, [LabelEntry(**label)] if number <= LABELLED else [])
        for number, episode in enumerate(islice(cycle(episodes), ITEMS), 1)
    )
    LabelSets(open_workspace(workspace), Frames(workspace.frames)).add(SET, items, store.frames)
    return round(sum(len(episode.frames) for episode in episodes) / len(episodes), 1)


async def measure(window: Any) -> dict[str, Any]:
    from PySide6.QtCore import QEvent, QObject
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from farmdesk_ui.labels.filmstrip import THUMB_WIDTH

    started = time.monotonic()
    window.go("labels")
    await until(lambda: "labels" in window.pages and window.pages["labels"].bench.stage.display.image)
    figures: dict[str, Any] = {"opening_s": round(time.monotonic() - started, 2)}
    page = window.pages["labels"]
    stage, painted = page.bench.stage, {}

    class Watch(QObject):
        """Notes the time once the paint in progress, which is that of the whole window, has been flushed."""

        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            if event.type() == QEvent.Type.Paint and stage.episode:
                image = stage.display.image
                if watched is stage.display and image and image.width() > THUMB_WIDTH:
                    loop.call_soon(note, "frame", stage.episode.item)
                elif watched is not stage.display and all(map(stage.strip.thumb, stage.strip.steps)):
                    loop.call_soon(note, "filmstrip", stage.episode.item)
            return False

    def note(what: str, item: str) -> None:
        painted.setdefault((what, item), time.monotonic())

    loop, watch = asyncio.get_running_loop(), Watch()
    stage.display.installEventFilter(watch)
    stage.strip.viewport().installEventFilter(watch)
    page._outbox.saved.connect(lambda given, _: note("saved", given.item))
    window.activateWindow()
    await asyncio.sleep(3)
    for pace_s in PACES_S:
        waits: dict[str, list[float]] = {"frame": [], "filmstrip": [], "saved": []}
        for key in islice(cycle("pfs"), PRESSES):
            labelled, pressed = page.bench.queue.current, time.monotonic()
            QTest.keyClick(QApplication.focusWidget() or window, key)
            marks = [(what, labelled if what == "saved" else page.bench.queue.current) for what in waits]
            await until(lambda marks=marks: all(mark in painted for mark in marks))
            for mark in marks:
                waits[mark[0]].append(painted[mark] - pressed)
            await asyncio.sleep(pressed + pace_s - time.monotonic())
        figures[f"a_label_every_{pace_s}_s"] = {f"key_to_{what}_ms": percentiles(each) for what, each in waits.items()}
    return figures


if __name__ == "__main__":
    if sys.argv[1:]:
        probed_desk(measure)
    else:
        main()
