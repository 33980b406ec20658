"""How a run talks with its model: what it shows of a screen, and a demonstration as the model would have played it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from farmdesk.actions import Action
from farmdesk.agents.model_player import field_length, result_notice, screenshot_view, told
from farmdesk.models.chat import Message, text_part
from farmdesk.models.dialects import find_dialect
from farmdesk.models.dialects.base import View
from farmdesk.models.dialects.conversation import Conversation
from farmdesk.models.dialects.values import Unreadable
from farmdesk.screen import Element, Screen
from farmdesk.tasks.masking import MASK
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.policies.protocol import Demonstration
from farmdesk_trainer.policies.vlm.family import dialect_of, sees_pixels

USUAL_SCREEN = (1080, 2400)
_MOST_ELEMENTS = 96
_LONGEST_TEXT = 120


class Speech:
    def __init__(self, config: TrainConfig) -> None:
        self.dialect = find_dialect(dialect_of(config))
        self.sees_pixels = sees_pixels(config)
        self.usual_size = self.dialect.size_for(USUAL_SCREEN, config.max_pixels)
        self._config = config

    def conversation(self, instruction: str) -> Conversation:
        config = self._config
        return Conversation(self.dialect, instruction, config.prompt, config.history_images, config.history)

    def look(self, screen: Screen) -> View:
        if self.sees_pixels:
            return screenshot_view(self.dialect, self._config.max_pixels, screen)
        view = View(self.usual_size, app=screen.package, field_length=field_length(screen))
        shown = [each for each in screen.elements if each.text or each.detail or each.clickable][:_MOST_ELEMENTS]
        return replace(view, image=text_part("\n".join(["\n\nScreen:", *(self._line(each, view) for each in shown)])))

    def _line(self, element: Element, view: View) -> str:
        x, y = self.dialect.grid(view).start(Action("tap", *element.centre))
        words = " ".join(f"{element.text} {element.detail}".split())[:_LONGEST_TEXT] or element.id
        state = {None: "", True: " on", False: " off"}[element.checked] + " focused" * element.focused
        return f"{element.role} {words}{state} ({x}, {y})"

    def replay(self, demonstration: Demonstration) -> Iterator[tuple[Sequence[Message], str]]:
        """Each request and its reply, up to an action that was masked or that the dialect cannot say."""
        conversation, steps = self.conversation(demonstration.instruction), list(demonstration.steps)
        while steps:
            screen, action = steps[0]
            if MASK in action.text + action.app or (self.sees_pixels and not screen.picture):
                return
            view = replace(self.look(screen), notice=result_notice(screen))
            if not (reply := self.dialect.write(action, view)):
                return
            try:
                reading = self.dialect.read(reply, view)
            except Unreadable:
                return
            # One reply may mean more, as where an answer also ends the task.
            meant, steps = steps[: len(reading.actions)], steps[len(reading.actions) :]
            if [each.type for each in reading.actions] != [each.type for _, each in meant]:
                return
            yield conversation.messages(told(view, screen)), reply
            conversation.add(view, reading)
