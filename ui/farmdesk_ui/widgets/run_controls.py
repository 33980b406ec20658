"""A run's state, with the buttons that steer it."""

from collections.abc import Awaitable, Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from farmdesk.service.views import RunView
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.controls import Button, Progress
from farmdesk_ui.widgets.layout import row
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.rows import Row
from farmdesk_ui.widgets.status import MARKS, Pill
from farmdesk_ui.widgets.text import count, heading, hint, percent, shortened, when

LIVE_STATES = ("starting", "running", "pausing", "paused")

ALGORITHMS = {"ppo": "PPO", "grpo": "GRPO", "gigpo": "GiGPO"}


class RunControls(QWidget):
    """The widget is the buttons. The page places `name`, `pill`, `stage`, `progress`, `waiting` and `alerts`."""

    def __init__(self, desk: Desk, *, is_narrow: bool = False) -> None:
        """A narrow one leaves out Release, and leaves it to the pill to say Paused."""
        super().__init__()
        self._desk, self._is_narrow = desk, is_narrow
        self.run: RunView | None = None
        self._asked: dict[str, str] = {}
        """For each run, what was asked of it and is not yet acknowledged."""
        self.name, self.pill, self.stage, self.progress = heading(), Pill(), hint(), Progress()
        self.waiting = Notice("timer-sand", "warn")
        self.alerts = Notice("bell-ring-outline", "warn")
        api = desk.api
        self._pause = Button("Pause", "pause", lambda: self._ask("pausing", api.pause_run), key="Ctrl+P")
        self._resume = Button(
            "Resume", "play", lambda: self._ask("resuming", api.resume_run), look="primary", key="Ctrl+R"
        )
        self._stop = Button("Stop", "stop", lambda: self._ask("stopping", api.stop_run), key="Ctrl+.")
        self._release = Button(
            "Release",
            "lock-open-variant-outline",
            lambda: self._ask("releasing", partial(api.pause_run, release=True)),
            tip="Stay paused, and free the run's phones and GPUs for others",
            key="Ctrl+Shift+P",
        )
        self.setLayout(row(self._pause, self._release, self._resume, self._stop))
        desk.restrict(self)

    def show_run(self, run: RunView) -> None:
        self.run = run
        state = self._asked.get(run.run, run.state)
        self.name.setText(run.run)
        self.pill.show_state("pausing" if state == "releasing" else state)
        self.stage.setText(_stage(run))
        # A widget that no page has placed would open as a window.
        if self.waiting.parentWidget():
            lacking = run.summary.get("lacking", "") if run.state == "running" else ""
            self.waiting.say(f"The run is waiting. {run.waiting}" if _is_waiting(run) else lacking)
        if self.alerts.parentWidget():
            self.alerts.say("\n".join(shortened(alert, 400) for alert in run.alerts[-3:]))
        self.progress.show_fraction(1 if run.state == "finished" else run.fraction)
        may_release = state == "paused" and run.pid is not None and not self._is_narrow
        self._pause.setText({"pausing": "Pausing…", "paused": "Paused"}.get(state, "Pause"))
        gives_way = state in ("resuming", "releasing") or (self._is_narrow and run.state == "paused")
        self._pause.setVisible(run.state in LIVE_STATES and not gives_way)
        self._pause.setEnabled(state in ("starting", "running"))
        self._release.setText("Releasing…" if state == "releasing" else "Release")
        self._release.setVisible(may_release or state == "releasing")
        self._release.setEnabled(may_release)
        self._resume.setText("Resuming…" if state == "resuming" else "Resume")
        self._resume.setVisible(state in ("paused", "interrupted", "stopped", "failed", "resuming"))
        self._resume.setEnabled(state != "resuming")
        self._stop.setText("Stopping…" if state == "stopping" else "Stop")
        self._stop.setVisible(run.state in LIVE_STATES or bool(run.resumes_at))
        self._stop.setEnabled(run.run not in self._asked)
        self.setVisible(run.state != "finished")

    def _ask(self, doing: str, request: Callable[[str], Awaitable[RunView]]) -> None:
        assert self.run
        self._asked[self.run.run] = doing
        self.show_run(self.run)
        self._desk.spawn(self._await_answer(self.run, request))

    async def _await_answer(self, run: RunView, request: Callable[[str], Awaitable[RunView]]) -> None:
        try:
            run = await request(run.run)
        finally:
            del self._asked[run.run]
            if self.run and self.run.run == run.run:
                self.show_run(run)


def _is_waiting(run: RunView) -> bool:
    return bool(run.waiting) and run.state in ("starting", "running")


def _stage(run: RunView) -> str:
    if run.resumes_at:
        return f"Its process ended unexpectedly. It resumes by itself at {run.resumes_at.astimezone():%H:%M:%S}."
    if run.state == "interrupted":
        return "Its process ended unexpectedly. Resume carries on from what it last saved."
    if run.state == "paused" and run.pid is None:
        return "Its phones and GPUs are free for others. Resume takes them again."
    if run.error:
        return run.error
    done = count(run.updates, "update") if run.kind == "training" else count(run.episodes, "episode")
    stage = [run.stage[:1].upper() + run.stage[1:]] if run.stage and run.state in LIVE_STATES else []
    thinned = run.summary.get("thinned", {})
    notes = [f"{count(thinned['episodes'], 'early episode')} kept as totals"] if thinned.get("episodes") else []
    notes += [f"curves averaged up to update {until:,}"] if (until := thinned.get("curves_until_update")) else []
    if run.state in LIVE_STATES and not run.steps:
        return stage[0] if stage else "Getting ready"
    return " · ".join([*stage, done, count(run.steps, "step"), *notes])


def run_row(run: RunView) -> Row:
    rate = run.summary.get("success_after") if run.kind == "training" else run.success_rate
    state, mark = ("Waiting", ("timer-sand", "warn")) if _is_waiting(run) else (run.state, MARKS[run.state])
    about = f"{state.capitalize()} · {when(run.created)}"
    return Row(run.run, run.run, about, mark, "" if rate is None else percent(rate))
