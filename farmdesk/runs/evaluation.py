"""The job that plays each task once a repeat, across the run's phones, and keeps every episode whole."""

import asyncio
import hashlib
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from farmdesk.agents.registry import load_agent
from farmdesk.episodes.agent import Agent
from farmdesk.errors import BadInput, explain
from farmdesk.records import Trajectory
from farmdesk.runs.dispatch import Dispatch, Order
from farmdesk.runs.job import RunContext
from farmdesk.runs.scores import Scores
from farmdesk.store.run_store import RunStore
from farmdesk.store.task_sets import resolve_tasks
from farmdesk.tasks.instances import Split, instantiate, templates_of
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    tasks: str
    agent: str
    phones: str
    repeats: Annotated[int, Field(ge=1, le=10_000)] = 1
    seed: int = 0
    split: Split = "all"
    patience_s: Annotated[float, Field(ge=0)] = 12
    """How long to wait while every phone is away."""


def episode_seeds(seed: int, repeats: int) -> list[int]:
    """One a repeat, all different. The run's seed is hashed, so that neighbouring seeds share no instances."""
    first = int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:4]) >> 2
    return list(range(first, first + repeats))


class Evaluation:
    def prepare(self, workspace: Workspace, settings: Mapping[str, Any]) -> dict[str, Any]:
        try:
            checked = Settings.model_validate(settings)
        except ValidationError as error:
            raise BadInput(f"The evaluation's settings are wrong ({explain(error)}); correct them") from None
        agent = load_agent(checked.agent, workspace)
        for task in resolve_tasks(workspace, checked.tasks):
            require_able(agent, checked.agent, task)
            instantiate(task, episode_seeds(checked.seed, 1)[0], checked.split)
        return checked.model_dump(mode="json")

    async def run(self, context: RunContext) -> None:
        settings = Settings.model_validate(context.settings)
        agent = await asyncio.to_thread(load_agent, settings.agent, context.workspace, context.folder)
        await (await asyncio.to_thread(_Sitting, context, settings, agent)).play_all()


def require_able(agent: Agent, name: str, task: Task) -> None:
    if why := agent.unable(task):
        raise BadInput(f"Agent {name} cannot play task {task.id}: {why}")


class _Sitting:
    """The work from one start or resume on. What is left to play follows from the episodes that are on disk."""

    def __init__(self, context: RunContext, settings: Settings, agent: Agent) -> None:
        self._context, self._patience_s = context, settings.patience_s
        self._dispatch = Dispatch(context, agent, settings.split, self._record)
        self._scores = Scores()
        self._steps = 0
        templates = templates_of(context.tasks)
        seeds = episode_seeds(settings.seed, settings.repeats)
        self._orders = {(template.task.id, seed): Order(template, seed) for seed in seeds for template in templates}
        self._total = len(self._orders)
        for episode in RunStore(context.folder).episodes():
            summary, detail = episode.summary, episode.detail
            self._scores.add(summary.task_id, summary.phase, detail.verdict)
            self._steps += summary.steps
            if summary.phase != "task":
                continue
            key, began = (summary.task_id, summary.seed), bool(summary.steps or detail.lifecycle)
            if key in self._orders and self._orders[key].settled_by(
                summary.phone_id, detail.verdict.cause, began=began
            ):
                del self._orders[key]

    async def play_all(self) -> None:
        self._report(len(self._orders))
        await self._dispatch.play_all(self._orders.values(), self._patience_s)
        self._report(0)

    async def _record(self, trajectory: Trajectory) -> None:
        await self._context.record(trajectory, keep=True)
        self._scores.add(trajectory.task_id, trajectory.phase, trajectory.verdict)
        self._steps += len(trajectory.steps)
        self._report(self._dispatch.left)

    def _report(self, left: int) -> None:
        self._context.summarise(self._scores.summary())
        self._context.report("evaluating", 1 - left / self._total, steps=self._steps)
