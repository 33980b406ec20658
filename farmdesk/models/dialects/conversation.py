"""What a model is reminded of in one episode."""

from collections import deque
from dataclasses import replace

from farmdesk.models.dialects.base import Dialect, Message, Reading, Turn, View

MOST_TURNS = 100


class Conversation:
    """Keeps the last `MOST_TURNS` steps, and only the screenshots that will be sent again."""

    def __init__(self, dialect: Dialect, instruction: str, prompt: str = "", history_images: int | None = None) -> None:
        self._dialect, self._instruction, self._prompt = dialect, instruction, prompt or dialect.prompt
        self._images = dialect.history_images if history_images is None else history_images
        self._turns: deque[Turn] = deque(maxlen=MOST_TURNS)

    def messages(self, view: View) -> list[Message]:
        return self._dialect.messages(self._prompt, self._instruction, list(self._turns), view)

    def add(self, view: View, reading: Reading) -> None:
        turns = self._turns
        turns.append(Turn(turns[-1].number + 1 if turns else 1, view, reading))
        if len(turns) > self._images:
            aged = turns[-1 - self._images]
            turns[-1 - self._images] = replace(aged, view=replace(aged.view, image=None))
