"""One entry of a memory: what it says, where it came from, and how it has fared."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from farmdesk.agents.memory.entries import Entry, Mark, Shortcut
from farmdesk.service.memory.api import EntryView
from farmdesk_ui.desk import Desk
from farmdesk_ui.memory.dialogs import roll_back_entry
from farmdesk_ui.memory.forms import ask_for_shortcut, ask_for_tip
from farmdesk_ui.theme import XL, XS, M, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.dialogs import confirm
from farmdesk_ui.widgets.layout import STRETCH, Rule, column, holder, row, scrolled
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.text import Line, Stat, Text, heading, hint

_MARKS = {"disabled": ("eye-off-outline", "faint"), "retired": ("archive-outline", "warn")}


def mark_of(entry: Entry) -> tuple[str, str]:
    if entry.state != "active":
        return _MARKS.get(entry.state, ("close-circle-outline", "bad"))
    return (
        ("pin", "accent") if entry.pinned else ("lightbulb-outline" if entry.tip else "fast-forward-outline", "muted")
    )


class EntryPanel(QWidget):
    def __init__(self, desk: Desk, on_change: Callable[[], None], open_episode: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self._on_change = desk, on_change
        self._memory, self.entry = "", Entry(tip="None yet")
        self._title = heading()
        self._marks: dict[Mark, Button] = {
            "pin": self._marker("pin", "pin-outline", "Ctrl+P"),
            "unpin": self._marker("unpin", "pin-off-outline", "Ctrl+P"),
            "disable": self._marker("disable", "eye-off-outline", "Ctrl+D"),
            "enable": self._marker("enable", "eye-outline", "Ctrl+D"),
        }
        tools = (
            Button("Edit", "pencil-outline", desk.action(self._edit), key="Ctrl+E"),
            *self._marks.values(),
            Button("", "history", desk.action(self._roll_back), look="quiet", tip="History of this entry"),
            Button("", "trash-can-outline", desk.action(self._delete), look="quiet", tip="Delete entry"),
        )
        self._stopped = Notice("alert", "warn")
        self.words, self._needs, self._steps = Text(size_px=14, wrap=True), Text(wrap=True), Text(wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._how = holder(column(_caption("Needs"), self._needs, _caption("Steps"), self._steps, gap=XS))
        self._needs.setContentsMargins(0, 0, 0, S)
        body = scrolled(column(self.words, self._how, STRETCH, gap=M))
        self._worked, self._failed = Stat("Worked", size_px=17), Stat("Failed", size_px=17)
        self._declined = Stat("Did not start", "It was called, and its precondition did not hold", size_px=17)
        self._record, self._origin = hint(), hint()
        self._episode = Button("Open episode", "filmstrip", open_episode, key="Ctrl+O")
        figures = row(self._worked, self._failed, self._declined, STRETCH, self._episode, gap=XL)
        top = row(self._title, *tools, gap=XS, grow=self._title)
        self.setLayout(column(top, self._stopped, body, Rule(), figures, self._record, self._origin, grow=body))

    def show_entry(self, memory: str, view: EntryView) -> None:
        self._memory, self.entry = memory, view.entry
        entry, record, shortcut = view.entry, view.record, view.entry.shortcut
        self._title.setText(shortcut.name if shortcut else f"Tip {entry.id}")
        is_active = entry.state == "active"
        shown = {"pin": not entry.pinned, "unpin": entry.pinned, "disable": is_active, "enable": not is_active}
        for how, button in self._marks.items():
            button.setVisible(shown[how])
        reason = entry.why if entry.why.startswith(entry.state.capitalize()) else entry.state.capitalize()
        self._stopped.say("" if is_active else f"{reason}. No agent is offered it.")
        self.words.say(shortcut.description.partition(" Steps: ")[0] if shortcut else entry.tip)
        self._how.setVisible(bool(shortcut))
        if shortcut:
            self._needs.setText(_needs(shortcut))
            self._steps.setText("\n".join(f"{number}.  {step}" for number, step in enumerate(shortcut.steps, 1)))
        for stat, number in ((self._worked, record.worked), (self._failed, record.failed)):
            stat.value.setText(f"{number:,}")
        self._declined.value.setText(f"{record.declined:,}")
        self._declined.setVisible(bool(shortcut))
        counted = "" if shortcut else "Counted by the episodes whose prompts held it. "
        self._record.say(counted + f"Last failure: {record.last_failure}." * bool(record.last_failure))
        trial = (" It passed a trial on a fork." if entry.tried else " It has passed no trial.") * bool(shortcut)
        self._origin.setText(f"{entry.origin}.{trial} Last changed in version {entry.version:,}.")
        self._episode.setVisible(entry.origin.episode is not None)

    def _marker(self, how: Mark, symbol: str, key: str) -> Button:
        mark = self._desk.action(partial(self._mark, how))
        return Button("", symbol, mark, look="quiet", tip=how.capitalize(), key=key)

    async def _mark(self, how: Mark) -> None:
        self._desk.remember("memory/entry", str(self.entry.id))
        await self._desk.api.mark_entry(self._memory, self.entry.id, how)
        self._on_change()

    async def _edit(self) -> None:
        await (ask_for_tip if self.entry.tip else ask_for_shortcut)(self._desk, self, self._memory, self.entry)
        self._on_change()

    async def _roll_back(self) -> None:
        await roll_back_entry(self._desk, self, self._memory, self.entry.id)
        self._on_change()

    async def _delete(self) -> None:
        memory, entry = self._memory, self.entry
        advice = "Earlier versions keep it, and an agent may learn it again. To prevent that, disable it instead."
        if await confirm(self, f"Delete {self._title.text()}?", advice, "Delete"):
            await self._desk.api.mark_entry(memory, entry.id, "delete")
            self._on_change()


def _caption(text: str) -> Line:
    return Line(text, "muted", 12, medium=True)


def _needs(shortcut: Shortcut) -> str:
    lines = [f"{words} (checked on the screen)"] if (words := str(shortcut.requires or "")) else []
    if shortcut.needs_model:
        lines.append(f"{shortcut.precondition or 'Its description fits the screen'} (a model is asked each time)")
    return "\n".join(lines) or "Nothing: it can start on any screen."
