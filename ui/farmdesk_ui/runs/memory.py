"""The part of an evaluation's form that says what becomes of a team's memory."""

from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from farmdesk_ui.widgets.controls import Choice
from farmdesk_ui.widgets.dialogs import field
from farmdesk_ui.widgets.layout import evenly

_USES = {"frozen": "Frozen: it learns nothing", "evolving": "Evolves after each episode"}


class MemoryFields(QWidget):
    """Shown while the chosen agent is a team."""

    def __init__(self, agent: Choice) -> None:
        super().__init__()
        self._agent = agent
        self._use, self._name = Choice(_USES), QLineEdit(placeholderText="The team's, or NAME@VERSION")
        self.setLayout(evenly(field("Learning", self._use), field("Memory", self._name)))
        agent.currentIndexChanged.connect(self.follow)

    @property
    def _applies(self) -> bool:
        return self._agent.key.startswith("team:")

    @property
    def settings(self) -> dict[str, Any]:
        return {"memory": self._name.text().strip(), "evolve": self._use.key == "evolving"} if self._applies else {}

    def follow(self) -> None:
        self.setVisible(self._applies)
