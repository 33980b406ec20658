"""Every operation on a workspace. The desk calls them through the client, and commands call them in process.

An operation raises `BadInput` or another `FarmDeskError`, and the client raises the same.
"""

from typing import Any, Protocol

from farmdesk.actions import Action
from farmdesk.records import Outcome
from farmdesk.screen import Element
from farmdesk.service import views
from farmdesk.tasks.model import Task


class PhonesApi(Protocol):
    async def list_phones(self) -> list[views.PhoneView]:
        """The phones of live runs, then ADB phones, then the workspace's simulators."""

    async def add_phone(self, address: str, attach_state: bool = False) -> views.PhoneView:
        """Connect HOST:PORT and remember it. `attach_state` is for a served simulator."""

    async def add_simulator(self) -> views.PhoneView: ...

    async def remove_phone(self, phone_id: str) -> None: ...

    async def tiles(self, seen: dict[str, str], width: int) -> list[views.Tile]:
        """Frames of the phones in `seen` whose version is not the one given there. Never waits for a slow phone."""

    async def screenshot(self, phone_id: str) -> bytes:
        """A PNG at the phone's own size."""

    async def elements(self, phone_id: str) -> list[Element]: ...

    async def act(self, phone_id: str, action: Action) -> None:
        """Refused while a run holds the phone. During a trial by hand, it is a step of that trial."""


class TasksApi(Protocol):
    async def list_task_sets(self) -> list[views.TaskSetView]: ...

    async def list_tasks(self, task_set: str, offset: int = 0, limit: int = 1000) -> views.TaskPage: ...

    async def save_task(self, task_set: str, task: Task, replaces: str | None = None) -> None:
        """Creates the set if need be. An id that is taken is refused, unless `replaces` names it."""

    async def delete_task(self, task_set: str, task_id: str) -> None: ...

    async def import_tasks(self, task_set: str, tasks: list[Task]) -> int:
        """All or nothing. A task whose id is already in the set replaces it."""

    async def check_tasks(self, task_set: str) -> list[str]:
        """The problems found by playing each task on a simulator."""

    async def start_trial(self, task: Task, phone_id: str, agent: str | None, seed: int) -> views.Trial:
        """Try a task, saved or not, slowly enough to watch. With no agent the operator plays it, through `act`."""

    async def get_trial(self, trial_id: str) -> views.Trial: ...

    async def finish_trial(self, trial_id: str) -> views.Trial:
        """End it now, with `complete` if played by hand. Returns once checks and teardown are done."""


class RunsApi(Protocol):
    async def list_agents(self) -> list[str]: ...

    async def start_run(self, kind: str, settings: dict[str, Any], name: str | None = None) -> views.RunView:
        """Start it in the background. An evaluation's settings are tasks, agent, phones, repeats, seed and split."""

    async def list_runs(self) -> list[views.RunView]:
        """Newest first."""

    async def get_run(self, run: str) -> views.RunView: ...

    async def pause_run(self, run: str) -> views.RunView:
        """Returns once the run has acknowledged, as do `resume_run` and `stop_run`."""

    async def resume_run(self, run: str) -> views.RunView: ...

    async def stop_run(self, run: str) -> views.RunView: ...

    async def delete_run(self, run: str) -> None: ...

    async def export_run(self, run: str) -> bytes:
        """A zip file of its manifest, episodes, curves and frames."""

    async def curves(self, run: str, cursor: str | None = None) -> views.Curves: ...

    async def list_episodes(
        self, run: str, offset: int = 0, limit: int = 200, outcome: Outcome | None = None, kept_only: bool = False
    ) -> views.EpisodePage: ...

    async def get_episode(self, run: str, number: int) -> views.EpisodeView: ...

    async def run_frame(self, run: str, frame: str, width: int) -> bytes:
        """A stored frame, as an image file no wider than `width`."""


class LabelsApi(Protocol):
    async def list_label_sets(self) -> list[views.LabelSetView]: ...

    async def queue_for_labels(self, label_set: str, run: str) -> int:
        """Copy a run's kept episodes into a set, which then owns them. Returns how many were new to it."""

    async def list_label_items(self, label_set: str, offset: int = 0, limit: int = 1000) -> list[views.LabelItem]: ...

    async def get_label_episode(self, label_set: str, item: str) -> views.EpisodeView: ...

    async def label_frame(self, frame: str, width: int) -> bytes: ...

    async def set_label(self, label_set: str, item: str, label: views.Label | None) -> views.LabelItem:
        """On disk when it returns. None takes a label back."""

    async def label_report(self, label_set: str) -> views.Agreement: ...

    async def export_labels(self, label_set: str) -> str:
        """CSV with the columns item, task, label and verdict."""


class Api(PhonesApi, TasksApi, RunsApi, LabelsApi, Protocol):
    pass
