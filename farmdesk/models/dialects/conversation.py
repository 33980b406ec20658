"""What a model is reminded of in one episode."""

import re
from collections import deque
from dataclasses import replace
from typing import Literal

from farmdesk.models.dialects.base import Dialect, Message, Reading, Turn, View

History = Literal["window", "summary", "notes"]

MOST_TURNS = 100
LONGEST_RECOLLECTION = 2000

# Bounded, as Chinese has few spaces.
_LAST_WORD = re.compile(r"\s\S{0,200}\Z")
_HEADINGS = {"summary": "A summary of your earlier steps:", "notes": "Your notes:"}
_INVITATION = (
    "You may begin your reply with <notes>...</notes>: all that you will still need of what you have seen and done. "
    "They replace your earlier notes, and your earlier steps are then no longer shown."
)


class Conversation:
    """Keeps the last `MOST_TURNS` steps, and only the screenshots that will be sent again."""

    def __init__(
        self,
        dialect: Dialect,
        instruction: str,
        prompt: str = "",
        history_images: int | None = None,
        history: History = "window",
    ) -> None:
        self.instruction, self.history = instruction, history
        self.recollection = ""
        """The summary or the notes that stand for the steps which are no longer shown."""
        self._dialect, self._prompt = dialect, prompt or dialect.prompt
        self._images = dialect.history_images if history_images is None else history_images
        self._turns: deque[Turn] = deque(maxlen=MOST_TURNS)

    def messages(self, view: View) -> list[Message]:
        recalled = self.recollection and f"{_HEADINGS[self.history]}\n{self.recollection}"
        # Every dialect shows a notice, whatever prompt the user has given it.
        notice = "\n".join(filter(None, (recalled, _INVITATION * (self.history == "notes"), view.notice)))
        return self._dialect.messages(self._prompt, self.instruction, list(self._turns), replace(view, notice=notice))

    def fold(self, recollection: str) -> None:
        """It takes the place of all steps but the last, and those whose screenshots are still sent."""
        if len(recollection) > LONGEST_RECOLLECTION:
            # Between words, as half of a secret would not be masked.
            recollection = _LAST_WORD.sub("", recollection[: LONGEST_RECOLLECTION + 1])[:LONGEST_RECOLLECTION]
        self.recollection = recollection.encode(errors="replace").decode()
        while len(self._turns) > max(1, self._images):
            self._turns.popleft()

    def add(self, view: View, reading: Reading) -> None:
        turns = self._turns
        turns.append(Turn(turns[-1].number + 1 if turns else 1, view, reading))
        if len(turns) > self._images:
            aged = turns[-1 - self._images]
            turns[-1 - self._images] = replace(aged, view=replace(aged.view, image=None))
