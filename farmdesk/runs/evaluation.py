"""The job that plays each task once a repeat, across the run's phones, and keeps every episode whole."""

import asyncio
import hashlib
from collections import deque
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from farmdesk.agents.registry import load_agent
from farmdesk.episodes.agent import Agent
from farmdesk.episodes.play import play
from farmdesk.errors import BadInput, FarmDeskError, PhoneFault, explain
from farmdesk.phones.protocol import Phone
from farmdesk.records import Cause, Trajectory
from farmdesk.runs.job import RunContext
from farmdesk.runs.scores import Scores
from farmdesk.store.run_store import RunStore
from farmdesk.store.task_sets import resolve_tasks
from farmdesk.tasks.instances import Split, instantiate
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace

PROBE_TIMEOUT_S = 2
MAX_FAULTS_IN_A_ROW = 3


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    tasks: str
    agent: str
    phones: str
    repeats: Annotated[int, Field(ge=1, le=10_000)] = 1
    seed: int = 0
    split: Split = "all"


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
        agent = await asyncio.to_thread(load_agent, settings.agent, context.workspace)
        await (await asyncio.to_thread(_Sitting, context, settings, agent)).play_all()


def require_able(agent: Agent, name: str, task: Task) -> None:
    if why := agent.unable(task):
        raise BadInput(f"Agent {name} cannot play task {task.id}: {why}")


class _Sitting:
    """The work from one start or resume on. What is left to play follows from the episodes that are on disk."""

    def __init__(self, context: RunContext, settings: Settings, agent: Agent) -> None:
        self._context, self._split, self._agent = context, settings.split, agent
        self._scores = Scores()
        self._steps = 0
        played = set()
        for episode in RunStore(context.folder).episodes():
            played.add((episode.summary.task_id, episode.summary.seed))
            self._scores.add(episode.summary.task_id, episode.detail.verdict)
            self._steps += episode.summary.steps
        seeds = episode_seeds(settings.seed, settings.repeats)
        self._total = len(seeds) * len(context.tasks)
        self._queue = deque((task, seed) for seed in seeds for task in context.tasks if (task.id, seed) not in played)
        self._last_fault = ""

    async def play_all(self) -> None:
        self._report()
        async with asyncio.TaskGroup() as group:
            for phone in self._context.phones:
                group.create_task(self._play_on(phone))
        if self._queue:
            raise FarmDeskError(
                f"Every phone was lost, with {len(self._queue)} of {self._total} episodes left to play "
                f"({self._last_fault}). Bring one back, and resume the run"
            )

    async def _play_on(self, phone: Phone) -> None:
        """Until the queue is empty or the phone is lost, so that a dead phone does not take every task unscored."""
        faults_in_a_row = 0
        while self._queue:
            trajectory = await self._play(phone, *self._queue.popleft())
            await self._context.record(trajectory, keep=True)
            self._scores.add(trajectory.task_id, trajectory.verdict)
            self._steps += len(trajectory.steps)
            self._report()
            if trajectory.verdict.cause is not Cause.PHONE:
                faults_in_a_row = 0
                continue
            faults_in_a_row += 1
            self._last_fault = trajectory.verdict.reason
            if faults_in_a_row == MAX_FAULTS_IN_A_ROW or not self._queue or not await _answers(phone):
                return

    async def _play(self, phone: Phone, task: Task, seed: int) -> Trajectory:
        instance = instantiate(task, seed, self._split)
        trajectory = await play(
            phone,
            instance,
            self._agent,
            pixels=True,
            watch=lambda screen, action: self._context.show(phone, instance.instruction, screen, action),
        )
        if trajectory.last_screen:
            self._context.show(phone, instance.instruction, trajectory.last_screen, None)
        return trajectory

    def _report(self) -> None:
        self._context.summarise(self._scores.summary())
        self._context.report("evaluating", self._scores.overall.episodes / self._total, steps=self._steps)


async def _answers(phone: Phone) -> bool:
    try:
        await phone.shell("echo", timeout_s=PROBE_TIMEOUT_S)
    except PhoneFault:
        return False
    return True
