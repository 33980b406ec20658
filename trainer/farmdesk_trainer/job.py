"""Training, as the job of a run's process."""

import asyncio
import gc
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from farmdesk.agents.soundness import route_problem
from farmdesk.errors import BadInput, explain
from farmdesk.runs.job import RunContext
from farmdesk.store.task_sets import resolve_tasks
from farmdesk.tasks.instances import Template
from farmdesk.workspace import Workspace
from farmdesk_trainer.checkpoint_files import find_checkpoint
from farmdesk_trainer.config import TrainConfig

if TYPE_CHECKING:
    from farmdesk_trainer.trainer import Trainer

# The learner's thread gives up the interpreter at every tensor operation. By default it would wait 5 ms to get it back.
_SWITCH_INTERVAL_S = 0.0002


class Training:
    def __init__(self) -> None:
        self._loading: asyncio.Task[Trainer] | None = None

    def prepare(self, workspace: Workspace, settings: Mapping[str, Any]) -> dict[str, Any]:
        try:
            config = TrainConfig.model_validate(settings)
        except ValidationError as error:
            raise BadInput(f"The training settings are wrong ({explain(error)}); correct them") from None
        for task in resolve_tasks(workspace, config.tasks):
            if task.needs_judge:
                raise BadInput(
                    f"Task {task.id} would earn no reward, as it needs a model judge; give it checks instead"
                )
            if problem := route_problem(task):
                raise BadInput(f"Task {problem}; correct its goal_screen or via_screens")
            template = Template(task)
            template.draw(0, "train")
            template.draw(0, "held-out")
        if config.start_from:
            find_checkpoint(workspace, config.start_from)
        return config.model_dump(mode="json")

    async def run(self, context: RunContext) -> None:
        self._loading = self._loading or asyncio.create_task(asyncio.to_thread(_load, context))
        await (await asyncio.shield(self._loading)).run()


def _load(context: RunContext) -> "Trainer":
    import torch

    from farmdesk_trainer.trainer import Trainer

    # The network is too small to gain from more, and the phones need a core of their own.
    torch.set_num_threads(1)
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    trainer = Trainer(context)
    # Else every full collection walks all of torch's objects, which stops the phones for a tenth of a second.
    gc.freeze()
    gc.set_threshold(20_000)
    return trainer
