"""What an episode asks of an agent."""

from typing import NamedTuple, Protocol

from farmdesk.actions import Action
from farmdesk.screen import Screen
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.model import Task


class Decision(NamedTuple):
    action: Action
    note: str = ""


class Player(Protocol):
    """An agent's part in one episode, with whatever it remembers of it."""

    async def decide(self, screen: Screen) -> Decision: ...


class Agent(Protocol):
    @property
    def sees_elements(self) -> bool: ...

    @property
    def sees_pixels(self) -> bool: ...

    def unable(self, task: Task) -> str | None:
        """Why it cannot play a task, if it cannot."""

    def begin(self, instance: Instance) -> Player: ...
