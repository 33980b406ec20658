"""How soon the wall is live, and how it holds up under a training run: `python benchmarks/wall.py`.

Launches the real desk twice under its own Xvfb and adb server: on a fresh workspace, where it clicks Train, and again
while that run goes on. With `--launch-only` it only opens the desk, once. Prints JSON.
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from rig import SCREEN, TICK_S, is_filled, lags, launch, percentiles, private_machine, probed_desk, until

RESPONSIVE_S = 0.05
CURVE_AT_S = (15, 30, 45, 60)


def main(scenes: list[str]) -> None:
    with private_machine() as folder:
        workspace = folder / "workspace"
        os.environ["FARMDESK_WORKSPACE"] = str(workspace)
        try:
            figures = {scene: launch(__file__, scene, time.monotonic()) for scene in scenes}
        finally:
            for run in workspace.glob("runs/[!.]*/"):
                subprocess.run([sys.executable, "-m", "farmdesk", "runs", "stop", run.name], capture_output=True)
    print(json.dumps({"cores": os.cpu_count(), "screen": SCREEN} | figures, indent=2))


async def measure(scene: str, launched_at: float, window: Any) -> dict[str, Any]:
    probe = Probe(window)
    figures = await probe.opening(launched_at)
    return figures | ({"training": await probe.training()} if scene == "fresh" else {})


class Probe:
    def __init__(self, window: Any) -> None:
        self._window = window

    @property
    def _wall(self) -> Any:
        return self._window.pages["wall"]

    async def opening(self, launched_at: float) -> dict[str, Any]:
        """Filled is every visible tile showing a frame; responsive is the first timer that is then on time."""
        await until(lambda: "wall" in self._window.pages and is_filled(self._wall))
        while (await lags(TICK_S))[0] > RESPONSIVE_S:
            pass
        return {
            "launch_to_live_wall_s": round(time.monotonic() - launched_at, 2),
            "visible_tiles": len(self._wall.grid.visible_ids()),
            "lag_in_next_3_s_ms": percentiles(await lags(3)),
        }

    async def training(self) -> dict[str, Any]:
        from PySide6.QtCore import Qt
        from PySide6.QtTest import QTest
        from PySide6.QtWidgets import QPushButton

        wall, panel = self._wall, self._wall.training
        [train] = [button for button in panel.findChildren(QPushButton) if button.text() == "Train"]
        clicked_at = time.monotonic()
        QTest.mouseClick(train, Qt.MouseButton.LeftButton)

        async def seconds_to(condition: Callable[[], object]) -> float:
            await until(condition)
            return round(time.monotonic() - clicked_at, 1)

        async def curve_at(seconds: int) -> float | None:
            await asyncio.sleep(seconds)
            return round(curve[-1], 3) if (curve := self._success()) else None

        first_points = asyncio.create_task(seconds_to(self._success))
        curve = asyncio.gather(*map(curve_at, CURVE_AT_S))
        phones_s = await seconds_to(lambda: wall.tiles.phones[0].holder and is_filled(self._wall))
        frames: list[str] = []
        wall.tiles.pictured.connect(frames.extend)
        duration_s = max(CURVE_AT_S[-1] - phones_s, 20)
        measured = await lags(duration_s)
        held = {phone.id for phone in wall.tiles.phones if phone.holder}
        return {
            "training_phones": len(held),
            "training_phones_visible": len(held.intersection(wall.grid.visible_ids())),
            "lag_ms": percentiles(measured),
            "tile_frames_per_s": round(len(frames) / duration_s, 1),
            "click_to_live_phones_s": phones_s,
            "click_to_first_success_points_s": await first_points,
            "plotted_success_at_s": dict(zip(CURVE_AT_S, await curve, strict=True)),
        }

    def _success(self) -> list[float]:
        """The smoothed line, as the wall draws it."""
        plot = self._wall.training.plot
        return list(plot.traces[0].smooth) if plot and plot.traces else []


if __name__ == "__main__":
    if len(sys.argv) > 2:
        probed_desk(partial(measure, sys.argv[1], float(sys.argv[2])))
    else:
        main(["launch"] if "--launch-only" in sys.argv else ["fresh", "reopened"])
