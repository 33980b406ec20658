"""How soon the wall is live, and how it holds up under a training run: `python benchmarks/wall.py`.

Launches the real desk twice under its own Xvfb and adb server: on a fresh workspace, where it clicks Train, and again
while that run goes on. Prints JSON.
"""

import asyncio
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SCREEN = "1920x1080x24"
TICK_S = 0.005
RESPONSIVE_S = 0.05
CURVE_AT_S = (15, 30, 45, 60)
PATIENCE_S = 180


def main() -> None:
    from adbutils import adb_path

    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        listener.close()
        look_for_nothing = dict.fromkeys(("ADB_EMU", "ADB_MDNS", "ADB_USB", "ADB_LOCAL_TRANSPORT_MAX_PORT"), "0")
        workspace = Path(folder, "workspace")
        os.environ |= look_for_nothing | {"ANDROID_ADB_SERVER_PORT": str(port), "FARMDESK_WORKSPACE": str(workspace)}
        with (
            running([adb_path(), "-L", f"tcp:{port}", "server", "nodaemon"], HOME=folder),
            running(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", SCREEN]) as xvfb,
        ):
            assert xvfb.stdout
            os.environ |= {"DISPLAY": f":{int(xvfb.stdout.readline())}", "QT_QPA_PLATFORM": "xcb"}
            subprocess.run([adb_path(), "devices"], check=True, capture_output=True)
            try:
                figures = {scene: launch(scene) for scene in ("fresh", "reopened")}
            finally:
                for run in workspace.glob("runs/[!.]*/"):
                    subprocess.run([sys.executable, "-m", "farmdesk", "runs", "stop", run.name], capture_output=True)
    print(json.dumps({"cores": os.cpu_count(), "screen": SCREEN} | figures, indent=2))


@contextmanager
def running(command: list[str], **environment: str) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def launch(scene: str) -> Any:
    command = [sys.executable, __file__, scene, str(time.monotonic())]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def probed_desk(scene: str, launched_at: float) -> None:
    """Run the `farmdesk` command, with a probe on the event loop of the window that it opens."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from farmdesk.cli import main as farmdesk
    from farmdesk_ui import qt

    async def measure() -> None:
        await until(shown_windows)
        [window] = shown_windows()
        try:
            probe = Probe(window)
            figures = await probe.opening(launched_at)
            print(json.dumps(figures | ({"training": await probe.training()} if scene == "fresh" else {})))
        finally:
            window.close()

    def shown_windows() -> list[Any]:
        return [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]

    def start_qt_and_probe(start_qt: Callable[[], QApplication] = qt.start_qt) -> QApplication:
        app = start_qt()
        QTimer.singleShot(0, lambda: tasks.append(asyncio.ensure_future(measure())))
        return app

    tasks: list[asyncio.Task[None]] = []
    qt.start_qt = start_qt_and_probe
    farmdesk([])
    tasks[0].result()


class Probe:
    def __init__(self, window: Any) -> None:
        self._window = window

    @property
    def _wall(self) -> Any:
        return self._window.pages["wall"]

    async def opening(self, launched_at: float) -> dict[str, Any]:
        """Filled is every visible tile showing a frame; responsive is the first timer that is then on time."""
        await until(lambda: "wall" in self._window.pages and self._is_filled())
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
        phones_s = await seconds_to(lambda: wall.tiles.phones[0].holder and self._is_filled())
        frames: list[None] = []
        wall.tiles.dataChanged.connect(lambda: frames.append(None))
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

    def _is_filled(self) -> bool:
        visible = self._wall.grid.isVisible() and self._wall.grid.visible_ids()
        return bool(visible) and all(self._wall.tiles.frame(phone_id).image for phone_id in visible)

    def _success(self) -> list[float]:
        """The smoothed line, as the wall draws it."""
        plot = self._wall.training.plot
        return list(plot.traces[0].smooth) if plot and plot.traces else []


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.02)


async def lags(duration_s: float) -> list[float]:
    """How late each of a series of short timers fired, in seconds."""
    late: list[float] = []
    end = time.monotonic() + duration_s
    while (started := time.monotonic()) < end:
        await asyncio.sleep(TICK_S)
        late.append(max(0, time.monotonic() - started - TICK_S))
    return late


def percentiles(late: list[float]) -> dict[str, float]:
    cuts = statistics.quantiles(late, n=100, method="inclusive")
    return {
        name: round(value * 1000, 1) for name, value in {"p50": cuts[49], "p99": cuts[98], "max": max(late)}.items()
    }


if __name__ == "__main__":
    if len(sys.argv) > 1:
        probed_desk(sys.argv[1], float(sys.argv[2]))
    else:
        main()
