"""Choosing what a model recalls of its earlier steps."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from farmdesk_ui.widgets.controls import Choice
from farmdesk_ui.widgets.dialogs import field
from farmdesk_ui.widgets.layout import evenly

HISTORIES = {"window": "A sliding window", "summary": "A model's summary", "notes": "Its own notes"}


class HistoryFields(QWidget):
    """Shown only while the agent is a model."""

    def __init__(self, agent: Choice, models: Mapping[str, str]) -> None:
        super().__init__()
        self._agent, self.history, self.summariser = agent, Choice(HISTORIES), Choice(models)
        self.setLayout(evenly(field("History", self.history), field("Summariser", self.summariser)))
        for choice in (agent, self.history):
            choice.currentIndexChanged.connect(self.follow)

    @property
    def settings(self) -> dict[str, str]:
        history = self.history.key if self._agent.key.startswith("model:") else "window"
        return {"history": history, "summariser": self.summariser.key if history == "summary" else ""}

    def follow(self) -> None:
        self.setVisible(self._agent.key.startswith("model:"))
        self.summariser.setEnabled(self.history.key == "summary")
