"""The apps page."""

from PySide6.QtCore import Qt

from farmdesk.service.simulator.api import AppView
from farmdesk_ui.apps.generating import ask_to_generate
from farmdesk_ui.apps.map import AppMapView
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XS, M, S
from farmdesk_ui.widgets.conditions import ConditionsButton
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.layout import STRETCH, Card, column, row, scrolled, split
from farmdesk_ui.widgets.page import Page
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.screen import ScreenView
from farmdesk_ui.widgets.text import Line, Text, count, heading, hint, problem


class AppsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._apps: dict[str, AppView] = {}
        self._shown = ("", "")
        self._refresher = Refresher(desk, self, self._load)
        self.apps = RowList("Apps")
        self.apps.picked.connect(self._choose)
        self.setFocusProxy(self.apps)
        self.conditions = ConditionsButton(desk.recall("apps/conditions", ""))
        self.conditions.changed.connect(self._refresher.request)
        self.map = AppMapView()
        self.map.picked.connect(self._show_screen)
        self._name, self._soundness, self._faults = heading(), Line(tone="muted", size_px=12), problem()
        self._screen, self._kind = heading(), Line(tone="muted", size_px=12)
        self._display, self._way, self._leads = ScreenView(), Text(wrap=True), hint()
        self._open = Button("Open on a simulator", "cellphone-arrow-down", desk.action(self._open_screen), key="Ctrl+O")
        area = scrolled(column(self.map, STRETCH))
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        middle = Card(row(self._name, STRETCH, self._soundness), self._faults, area, gap=XS, margin=M, grow=area)
        about = (row(self._screen, STRETCH, self._kind), self._display, self._way, self._leads, self._open)
        side = Card(*about, gap=S, margin=M, grow=self._display)
        panes = split(desk, "apps/panes", (Card(self.apps, margin=S), 19), (middle, 57), (side, 24))
        generate = Button("Generate tasks", "auto-fix", desk.action(self._generate), look="primary", key="Ctrl+N")
        self.arrange("Apps", [self.conditions, generate], panes)

    def _choose(self, name: str) -> None:
        self.desk.remember("apps/app", name)
        self._refresher.request()

    async def _load(self) -> None:
        self._apps = self._apps or {app.name: app for app in await self.desk.api.list_apps()}
        apps = list(self._apps.values())
        app, words = self._apps.get(self.desk.recall("apps/app", "shop"), apps[0]), self.conditions.words
        self.desk.remember("apps/conditions", words)
        self.subtitle.setText(
            f"{count(len(apps), 'simulated app')} · {count(sum(each.screens for each in apps), 'screen')}"
        )
        self.apps.show_rows([*map(_app_row, apps)], app.name)
        if self._shown != (app.name, words):
            self._soundness.setText(f"Walking through {app.label}…")
            found = await self.desk.api.app_map(app.name, words)
            self._shown = app.name, words
            self._name.setText(app.label)
            self._soundness.setText("" if found.faults else "No dead ends, and every screen can be reached")
            self._faults.say("\n".join(found.faults))
            self.map.show_screens(found.screens)

    def _show_screen(self, name: str) -> None:
        screen = self.map.screens[name]
        self._screen.setText(f"{self._shown[0]}/{name}")
        self._kind.setText(screen.kind.capitalize())
        self._display.show_frame(screen.jpeg or None)
        self._way.setText(" › ".join(screen.way) or "It opens from another app, or by a gesture.")
        self._leads.say(f"Leads to {', '.join(screen.leads_to)}" * bool(screen.leads_to))
        self._open.setEnabled(bool(screen.jpeg))

    async def _open_screen(self) -> None:
        app, words = self._shown
        self.desk.open_phone(await self.desk.api.new_simulator(words, 0, f"{app}/{self.map.chosen}"))

    async def _generate(self) -> None:
        if self.apps.key:
            await ask_to_generate(self.desk, self, self._apps[self.apps.key], self.conditions.words)


def _app_row(app: AppView) -> Row:
    about = count(app.screens, "screen") + f" · {count(app.templates, 'task')}" * bool(app.templates)
    return Row(app.name, app.label, about, (app.icon, "muted"))
