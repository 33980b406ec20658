"""Choosing the conditions of simulators: language, theme, font, screen and mess."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from farmdesk.conditions import CHOICES, EVERYTHING, MESS, TIDY, Conditions
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.text import shortened, tooltip

_WORDS = {
    "en": "English", "zh": "Chinese", "permissions": "Permission prompts", "notifications": "Incoming notifications",
    "delays": "Loading delays", "failures": "Failed requests",
}  # fmt: skip


class ConditionsButton(Button):
    """Says what differs from a tidy English phone, and changes it through a menu."""

    changed = Signal()

    def __init__(self, words: str = "") -> None:
        super().__init__("Tidy", "tune-variant")
        self.conditions = TIDY
        self.setAccessibleName("Conditions")
        self.setMinimumWidth(170)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self._offer)
        self.setMenu(self.choices)
        self.show_words(words)

    @property
    def words(self) -> str:
        return str(self.conditions)

    def show_words(self, words: str) -> None:
        self._show(TIDY.changed(words))

    def _show(self, conditions: Conditions) -> None:
        before, self.conditions = self.conditions, conditions
        given = conditions.model_dump(exclude_defaults=True, exclude={"mess"})
        parts = [_WORDS.get(value) or f"{value} {key}" for key, value in given.items()]
        parts += ["all mess"] if len(conditions.mess) == len(MESS) else conditions.mess
        said = "everything mixed" if conditions == EVERYTHING else ", ".join(parts) or "tidy, in English"
        self.setText(shortened(said[0].upper() + said[1:], 22))
        self.setToolTip(tooltip(f"Simulators: {said}"))
        if conditions != before:
            self.changed.emit()

    def _offer(self) -> None:
        self.choices.clear()
        self.choices.addAction("Tidy, in English", partial(self._show, TIDY))
        self.choices.addAction("Everything mixed", partial(self._show, EVERYTHING))
        self.choices.addSeparator()
        for key, values in CHOICES.items():
            menu = self.choices if key == "mess" else self.choices.addMenu(key.capitalize())
            group = QActionGroup(menu)
            if key == "mess":
                menu.addSeparator()
            for value in values:
                entry = menu.addAction(_WORDS.get(value, value.capitalize()), partial(self._pick, key, value))
                entry.setCheckable(True)
                entry.setChecked(
                    value in self.conditions.mess if key == "mess" else value == getattr(self.conditions, key)
                )
                if key != "mess":
                    group.addAction(entry)

    def _pick(self, key: str, value: str) -> None:
        mess = tuple(kind for kind in MESS if (kind in self.conditions.mess) != (kind == value))
        self._show(self.conditions.model_copy(update={key: mess if key == "mess" else value}))
