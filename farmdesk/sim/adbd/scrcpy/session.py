"""What the video and the controller of one running server share."""

from dataclasses import dataclass

from farmdesk.sim.adbd.scrcpy.options import LEVELS, Launch
from farmdesk.sim.adbd.terminal import Terminal
from farmdesk.sim.adbd.worker import Worker
from farmdesk.sim.shell.displays import Size


@dataclass(slots=True)
class Session:
    worker: Worker
    launch: Launch
    terminal: Terminal
    video_size: Size | None = None
    """The size that positions must name, once a capture has started."""
    reset_wanted: bool = False

    async def log(self, level: str, text: str) -> None:
        if LEVELS.index(level) < LEVELS.index(self.launch.options.log_level.upper()):
            return
        self.worker.handset.log(level[0], "scrcpy", text.partition("\n")[0])
        line = f"[server] {level}: {text}\n".encode()
        await (self.terminal.write(stderr=line) if level in ("WARN", "ERROR") else self.terminal.write(line))
