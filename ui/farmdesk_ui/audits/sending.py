"""A dialog that says where screenshots will go before it sends any, and then follows the judging."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.service.audits.api import Applied, JudgingPlan
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.dialogs import Dialog
from farmdesk_ui.widgets.job import JobBar
from farmdesk_ui.widgets.notice import Notice
from farmdesk_ui.widgets.text import Text, count, hint

Result = TypeVar("Result", bound=Applied)
_WIDTH = 460


class SendingDialog(Dialog):
    def __init__(
        self,
        desk: Desk,
        parent: QWidget,
        words: tuple[str, str, str],
        form: QWidget,
        plan: Callable[[], Awaitable[JudgingPlan]],
    ) -> None:
        """`words` are the title, what it is for, and the verb. `plan` reads the form."""
        title, purpose, verb = words
        self._desk, self._form, self._plan = desk, form, plan
        self._hosts, self._rest, self._bar = Notice("cloud-upload-outline", "accent"), hint(), JobBar(desk)
        self._shown: JudgingPlan | None = None
        self._asked = 0
        # The dialog's own button cancels.
        self._bar.cancel.hide()
        body = (Text(purpose, "muted", wrap=True), form, self._hosts, self._rest, self._bar)
        super().__init__(parent, title, verb, *body, width=_WIDTH)

    def replan(self) -> None:
        self._desk.spawn(self._show_plan())

    async def judge(self, operation: Callable[[str, str], Awaitable[Result]]) -> Result | None:
        """`operation` is given the version whose hosts were shown, and the job's name. None if it never finished."""
        result: Result | None = None

        async def submit() -> None:
            nonlocal result
            shown, plan = self._shown, await self._plan()
            if not set(plan.hosts) <= set(shown.hosts if shown else ()):
                self._say(plan)
                raise FarmDeskError("Nothing was sent, as these hosts were not yet named; look at them, and go again")
            self._form.setEnabled(False)
            self._busy.hide()
            try:
                result = await self._bar.follow(lambda job: operation(plan.judge, job))
            finally:
                self._form.setEnabled(True)
                if result is None:
                    await self._show_plan()

        await self._show_plan()
        await self.ask(submit, stop=self._bar.cancel.click)
        if result:
            # The report is to open on this judge: alone, and over all tasks.
            self._desk.remember(f"calibration/{result.label_set}", [result.judge, "", "all"])
        return result

    async def _show_plan(self) -> None:
        self._asked += 1
        asked, plan, problem = self._asked, None, ""
        try:
            plan = await self._plan()
        except FarmDeskError as error:
            problem = str(error)
        if asked == self._asked:
            self.error.say(problem)
            self._say(plan)

    def _say(self, plan: JudgingPlan | None) -> None:
        self._shown = plan
        self._hosts.say(_destination(plan) if plan else "")
        self._rest.say(_remarks(plan) if plan else "")


def _destination(plan: JudgingPlan) -> str:
    episodes = count(plan.to_judge, "episode")
    if not plan.to_judge:
        return f"Nothing is left for {plan.judge} to judge, so nothing is sent."
    if not plan.hosts:
        return f"{plan.judge} judges {episodes} by itself, and sends no screenshot anywhere."
    return f"Screenshots of {episodes} go to {', '.join(plan.hosts)}."


def _remarks(plan: JudgingPlan) -> str:
    remarks = [
        (plan.already_judged, f"Already judged by {plan.judge}: {count(plan.already_judged, 'episode')}."),
        (plan.passed_over, f"Passed over, having no episode: {count(plan.passed_over, 'item')}."),
    ]
    return " ".join(filter(None, [*(words for number, words in remarks if number), left_out(plan.unusable_tasks)]))


def left_out(unusable: dict[str, list[str]]) -> str:
    reasons = ", ".join(f"{count(len(ids), 'task')} ({reason})" for reason, ids in unusable.items())
    return f"Left out: {reasons}." if reasons else ""


def outcome(applied: Applied) -> str:
    counts = ((applied.unscored, "unscored"), (applied.passed_over, "passed over"))
    rest = "".join(f", {number:,} {what}" for number, what in counts if number)
    return f"{applied.judge} has judged {count(applied.judged + applied.already_judged, 'episode')}{rest}."
