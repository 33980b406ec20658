"""The workspace page's tab of alerts."""

import asyncio

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from farmdesk.service.watchdog.api import Alert
from farmdesk_ui.alerts.dialogs import edit_watchdog, edit_webhook
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import M, S
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.dialogs import field
from farmdesk_ui.widgets.layout import STRETCH, Card, column, row, split
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.text import Line, Text, heading, hint, when

_WATCHED = (
    "The watchdog tells here of a run that goes down or gets nowhere, a collapsed policy, low disk, "
    "a spent budget, phones that are out and a drifting judge."
)

_AT_ONCE = 8


class AlertsTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._alerts: dict[str, Alert] = {}
        self.rows = RowList("Alerts")
        self.rows.picked.connect(self._show_chosen)
        self._title, self._about, self._delivery, self._hook = heading(), hint(), hint(), Line(tone="muted")
        self._cause, self._remedy = Text(wrap=True), Text(wrap=True)
        for text in (self._cause, self._remedy):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._one = Button("Acknowledge", "check", desk.action(self._acknowledge_chosen), look="primary")
        self._every = Button("Acknowledge all", "check-all", desk.action(self._acknowledge_all))
        head = row(column(self._title, self._about, gap=0), STRETCH, self._one)
        story = Card(head, field("Cause", self._cause), field("Remedy", self._remedy), self._delivery, STRETCH)
        panes = split(desk, "alerts/split", (Card(self.rows, margin=S), 2), (story, 3))
        self._body = OrEmpty(panes, "bell-check-outline", "No alerts", _WATCHED)
        tools = row(
            self._hook,
            self._every,
            Button("Webhook", "webhook", desk.action(self._edit_webhook)),
            Button("Watchdog settings", "tune", desk.action(lambda: edit_watchdog(desk, self))),
            grow=self._hook,
        )
        self.setLayout(column(tools, self._body, gap=M, grow=self._body))
        self._refresher = Refresher(desk, self, self._load, "alerts")

    async def _load(self) -> None:
        alerts, watchdog = await asyncio.gather(self._desk.api.list_alerts(every=True), self._desk.api.watchdog())
        host = watchdog.webhook_host
        self._hook.setText(f"Alerts also go to the webhook at {host}." if host else "Alerts show only in the desk.")
        self._alerts = {f"{alert.run}/{alert.number}": alert for alert in alerts}
        chosen = self.rows.key if self.rows.key in self._alerts else next(iter(self._alerts), None)
        self.rows.show_rows([_row(key, alert) for key, alert in self._alerts.items()], chosen)
        self._every.setVisible(not all(alert.acknowledged_by for alert in alerts))
        self._body.show_content(bool(alerts))
        self._show_chosen()

    def _show_chosen(self) -> None:
        if not (alert := self._alerts.get(self.rows.key or "")):
            return
        standing = f"Cleared {when(alert.cleared)}" if alert.cleared else "Still holds"
        seen = f" · Acknowledged by {alert.acknowledged_by}" * bool(alert.acknowledged_by)
        self._title.setText(alert.title)
        self._about.setText(f"Run {alert.run} · {when(alert.at)} · {standing}{seen}")
        self._about.setWordWrap(False)
        self._cause.setText(f"{alert.cause}.")
        self._remedy.setText(f"{alert.remedy}.")
        deliveries = {
            "due": f"Not yet delivered to the webhook. {alert.delivery_error}",
            "sent": "Delivered to the webhook.",
            "given_up": f"Never delivered to the webhook. {alert.delivery_error}",
        }
        self._delivery.say(deliveries.get(alert.delivery, ""))
        self._one.setVisible(not alert.acknowledged_by)

    async def _acknowledge_chosen(self) -> None:
        if alert := self._alerts.get(self.rows.key or ""):
            await self._desk.api.acknowledge_alert(alert.run, alert.number)
        self._refresher.request()

    async def _acknowledge_all(self) -> None:
        unseen = [each for each in self._alerts.values() if not each.acknowledged_by]
        for start in range(0, len(unseen), _AT_ONCE):
            batch = unseen[start : start + _AT_ONCE]
            await asyncio.gather(*(self._desk.api.acknowledge_alert(each.run, each.number) for each in batch))
        self._refresher.request()

    async def _edit_webhook(self) -> None:
        await edit_webhook(self._desk, self)
        self._refresher.request()


def _row(key: str, alert: Alert) -> Row:
    mark = ("check-circle", "muted") if alert.cleared else ("alert", "bad")
    about = f"{alert.run} · {when(alert.at)} · {'Cleared' if alert.cleared else 'Still holds'}"
    return Row(key, alert.title, about, mark, "" if alert.acknowledged_by else "New")
