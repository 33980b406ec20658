"""Trying the task in the editor on a live phone."""

import asyncio
from collections.abc import Callable

from farmdesk.service.task_views import Trial
from farmdesk.service.views import PhoneView
from farmdesk.tasks.model import Task
from farmdesk_ui.desk import Desk, Refresher
from farmdesk_ui.theme import XS, M, S
from farmdesk_ui.widgets.controls import MAX_SEED, Button, Choice, Number
from farmdesk_ui.widgets.layout import Card, column, row
from farmdesk_ui.widgets.live_phone import LivePhone
from farmdesk_ui.widgets.text import count, heading, hint
from farmdesk_ui.widgets.verdict import VerdictView

_POLL_S = 0.2
_BY_HAND = ""
_STAGES = {"setup": "Setting up", "acting": "Acting", "finishing": "Checking and tearing down", "done": "Done"}


class TrialPanel(Card):
    """The panel holds the phone. `results` is for the page to place, as it needs more width."""

    def __init__(self, desk: Desk, task: Callable[[], Task | None]) -> None:
        self._desk, self._task = desk, task
        self._phones: dict[str, PhoneView] = {}
        self.trial: Trial | None = None
        self._running = False
        self.phone, self.agent = Choice(name="Phone"), Choice(name="Who plays")
        self.phone.activated.connect(self._on_choice)
        self.agent.activated.connect(self._on_choice)
        self._seed = Number(0, MAX_SEED)
        self._seed.setPrefix("Seed ")
        self.live = LivePhone(desk)
        self._start = Button("Try", "play", desk.action(self._play), tip="Try this task, saved or not", key="F5")
        self._finish = Button("Finish", "flag-checkered", desk.action(self._end), look="primary", key="F5")
        self._note = hint()
        choices = column(
            row(self.phone, self.agent, gap=XS), row(self._seed, self._start, self._finish, gap=XS), gap=XS
        )
        super().__init__(heading("Try it"), choices, self.live, self._note, gap=S, margin=M, grow=self.live)
        self.verdict, self._stage = VerdictView(), heading()
        self.results = Card(
            row(
                self._stage,
                Button("", "close", lambda: self.results.hide(), look="quiet", tip="Hide"),
                grow=self._stage,
            ),
            self.verdict,
            gap=0,
            margin=M,
        )
        self.results.hide()
        self._finish.hide()
        Refresher(desk, self, self._load, "phones")

    async def _load(self) -> None:
        api = self._desk.api
        phones, agents = await api.list_phones(), await api.list_agents()
        if not self._running:
            self._phones = {phone.id: phone for phone in phones if not phone.holder and not phone.detail}
            self.phone.offer({phone.id: phone.name or phone.id for phone in self._phones.values()})
            self.agent.offer({_BY_HAND: "By hand"} | {agent: agent for agent in agents})
            self.phone.choose(self._desk.recall("tasks/phone"))
            self.agent.choose(self._desk.recall("tasks/agent", "reference"))
            self._show_controls()

    def _on_choice(self) -> None:
        self._desk.remember("tasks/phone", self.phone.key)
        self._desk.remember("tasks/agent", self.agent.key)
        self._show_controls()

    def _show_controls(self) -> None:
        phone, by_hand = self._phones.get(self.phone.key), self.agent.key == _BY_HAND
        self.live.watch(phone, drivable=phone is not None and (by_hand or not self._running))
        self._desk.agent_on_trial.emit(self._running and not by_hand)
        for choice in (self.phone, self.agent, self._seed):
            choice.setEnabled(not self._running)
        self._start.setEnabled(phone is not None)
        self._start.setVisible(not self._running)
        self._finish.setVisible(self._running)
        if phone is None:
            self._note.say("No phone is free. Add a simulator on the Wall.")
        else:
            self._note.say("Do the task on the phone, then press Finish." if self._running and by_hand else "")

    async def _play(self) -> None:
        if (task := self._task()) is None:
            return
        api = self._desk.api
        trial = await api.start_trial(task, self.phone.key, self.agent.key or None, self._seed.value())
        self._running = True
        try:
            self._show_controls()
            self.results.show()
            self.live.display.setFocus()
            self._show_trial(trial)
            while trial.stage != "done":
                await asyncio.sleep(_POLL_S)
                self._show_trial(trial := await api.get_trial(trial.id))
        finally:
            self._running = False
            self._show_controls()

    async def _end(self) -> None:
        assert self.trial
        await self.live.settle()
        await self._desk.api.finish_trial(self.trial.id)

    def _show_trial(self, trial: Trial) -> None:
        if trial != self.trial:
            self.trial = trial
            self._stage.setText(trial.instruction)
            self.verdict.show_verdict(trial.verdict, trial.lifecycle)
            self.verdict.add_note(f"{_STAGES[trial.stage]} · {count(len(trial.actions), 'step')}")
