"""A policy as an agent. Every phone asks on its own, and requests are answered in batches as they arrive."""

import asyncio
from typing import Any, NamedTuple

import torch

from farmdesk.episodes.agent import Decision
from farmdesk.screen import Screen
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.model import Task
from farmdesk_trainer.policies.protocol import Policy, Sample


class PolicyStep(NamedTuple):
    observation: Any
    sample: Sample
    version: int


class PolicyAgent:
    sees_elements = True
    sees_pixels = False

    def __init__(self, policy: Policy, generator: torch.Generator | None = None, version: int = 0) -> None:
        """With no generator, it always takes its likeliest action."""
        self.policy = policy
        self.version = version
        self._generator = generator
        self._requests: list[tuple[Any, asyncio.Future[PolicyStep]]] = []

    def unable(self, task: Task) -> str | None:
        return None

    def begin(self, instance: Instance) -> "PolicyPlayer":
        return PolicyPlayer(self, instance.instruction)

    def ask(self, observation: Any) -> asyncio.Future[PolicyStep]:
        loop = asyncio.get_running_loop()
        if not self._requests:
            # Two turns of the loop, so that phones which are one turn apart fall into one batch.
            loop.call_soon(loop.call_soon, self._answer)
        self._requests.append((observation, loop.create_future()))
        return self._requests[-1][1]

    def _answer(self) -> None:
        requests, self._requests = [request for request in self._requests if not request[1].done()], []
        try:
            samples = (
                self.policy.sample([observation for observation, _ in requests], self._generator) if requests else []
            )
        except Exception as error:
            for _, future in requests:
                future.set_exception(error)
            return
        for (observation, future), sample in zip(requests, samples, strict=True):
            future.set_result(PolicyStep(observation, sample, self.version))


class PolicyPlayer:
    def __init__(self, agent: PolicyAgent, instruction: str) -> None:
        self.steps: list[PolicyStep] = []
        self._agent = agent
        self._perception = agent.policy.perceive(instruction)

    async def decide(self, screen: Screen) -> Decision:
        self.steps.append(await self._agent.ask(self._perception.observe(screen)))
        return Decision(self._perception.commit(self.steps[-1].sample.ids))
