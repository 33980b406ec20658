"""Starting an evaluation."""

import math
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from farmdesk.errors import BadInput
from farmdesk.service.views import PhoneView
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import M, S
from farmdesk_ui.widgets.controls import MAX_SEED, Button, Choice, Number, Tick
from farmdesk_ui.widgets.coverage import CoverageLine
from farmdesk_ui.widgets.dialogs import Dialog, field
from farmdesk_ui.widgets.layout import STRETCH, column, evenly, grid, row, scrolled
from farmdesk_ui.widgets.phone_words import short_name
from farmdesk_ui.widgets.text import Line

_SPLITS = {"all": "Any", "train": "Training only", "held-out": "Held out only"}
_SOURCES = {"fresh": "Fresh simulators", "wall": "Phones on the wall"}
_WIDTH, _COLUMNS, _MOST_ROWS_SHOWN = 480, 3, 6


async def ask_for_evaluation(desk: Desk, parent: QWidget) -> str | None:
    """The name of the run that was started, or None."""
    api = desk.api
    tasks = Choice(task_set.name for task_set in await api.list_task_sets())
    tasks.choose(desk.recall("tasks/set"))
    agent = Choice(await api.list_agents())
    agent.choose(desk.recall("runs/agent", "reference"))
    free = [phone for phone in await api.list_phones() if phone.state == "ready" and not phone.view_only]
    wall = _PhoneTicks(free)
    source, simulators = Choice(_SOURCES if free else {"fresh": _SOURCES["fresh"]}), Number(1, 1024, 8)
    repeats, seed, instances = Number(1, 10_000, 1), Number(0, MAX_SEED), Choice(_SPLITS)
    name = QLineEdit(placeholderText="Made up if left empty")

    def phones() -> str:
        return ",".join(wall.ticked) if source.key == "wall" else f"sim:{simulators.value()}"

    coverage = CoverageLine(desk, lambda: (tasks.key, phones()))
    for changed in (tasks.currentIndexChanged, source.currentIndexChanged, wall.changed):
        changed.connect(coverage.refresh)

    def show_source() -> None:
        simulators.setEnabled(source.key == "fresh")
        wall.setVisible(source.key == "wall")

    dialog = Dialog(
        parent,
        "New evaluation",
        "Start",
        evenly(field("Tasks", tasks), field("Agent", agent)),
        column(evenly(field("Phones", source), field("Simulators", simulators)), wall),
        evenly(field("Repeats", repeats), field("Seed", seed), field("Instances", instances)),
        field("Run name", name),
        coverage,
        width=_WIDTH,
    )
    source.currentIndexChanged.connect(show_source)
    show_source()
    started = None

    async def start() -> None:
        nonlocal started
        if not phones():
            raise BadInput("No phone is ticked; tick one, or choose fresh simulators")
        settings = {"tasks": tasks.key, "agent": agent.key, "phones": phones()}
        numbers = {"repeats": repeats.value(), "seed": seed.value(), "split": instances.key}
        started = (await api.start_run("evaluation", settings | numbers, name.text().strip() or None)).run
        desk.remember("runs/agent", agent.key)

    await dialog.ask(start)
    return started


class _PhoneTicks(QWidget):
    """The ready phones, to tick one by one, all at once or by tag. ADB phones start ticked."""

    changed = Signal()

    def __init__(self, phones: list[PhoneView]) -> None:
        super().__init__()
        self._ticks = [(phone, Tick(short_name(phone), phone.kind != "sim")) for phone in phones]
        self._count = Line(tone="muted")
        self._tag = Choice(name="By tag")
        self._tag.offer({"": "By tag"} | {tag: tag for tag in sorted({tag for each in phones for tag in each.tags})})
        self._tag.setMinimumWidth(120)
        self._tag.activated.connect(lambda: self._tick(lambda phone: self._tag.key in phone.tags))
        every = Button("All ready", on=lambda: self._tick(lambda phone: True), look="link")
        none = Button("None", on=lambda: self._tick(lambda phone: False), look="link")
        cells = grid(S)
        for position, (_, tick) in enumerate(self._ticks):
            tick.setMaximumWidth(_WIDTH // _COLUMNS - M)
            tick.clicked.connect(self._show_count)
            cells.addWidget(tick, *divmod(position, _COLUMNS))
        area = scrolled(column(cells, STRETCH))
        area.setFixedHeight(26 * min(math.ceil(len(phones) / _COLUMNS), _MOST_ROWS_SHOWN))
        self.setLayout(column(row(self._count, every, none, self._tag, grow=self._count), area))
        self._tag.setVisible(self._tag.count() > 1)
        self._show_count()

    @property
    def ticked(self) -> list[str]:
        return [phone.id for phone, tick in self._ticks if tick.isChecked()]

    def _tick(self, wanted: Callable[[PhoneView], bool]) -> None:
        for phone, tick in self._ticks:
            tick.setChecked(wanted(phone))
        self._show_count()

    def _show_count(self) -> None:
        self._count.setText(f"{len(self.ticked):,} of {len(self._ticks):,} ticked")
        self.changed.emit()
