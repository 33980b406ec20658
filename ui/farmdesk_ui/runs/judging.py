"""Judging a run that has ended."""

from PySide6.QtWidgets import QWidget

from farmdesk.errors import FarmDeskError
from farmdesk.records import LACKS_JUDGEMENT
from farmdesk.service.views import RunView
from farmdesk_ui.desk import Desk
from farmdesk_ui.widgets.controls import Choice
from farmdesk_ui.widgets.dialogs import Dialog, field
from farmdesk_ui.widgets.hosts import HostsLine
from farmdesk_ui.widgets.job import JobBar
from farmdesk_ui.widgets.text import count


def unjudged(run: RunView) -> int:
    return sum(run.summary.get("unscored_by_cause", {}).get(cause, 0) for cause in LACKS_JUDGEMENT)


async def judge_run(desk: Desk, parent: QWidget, run: RunView) -> None:
    judge = Choice(await desk.api.list_judge_names())
    judge.choose(str(run.settings.get("judge", "")).partition("@")[0] or desk.recall("runs/judge"))
    scopes = {"unjudged": f"Those without a verdict ({unjudged(run):,})"} if unjudged(run) else {}
    scope = Choice(scopes | ({"all": "All that need a judge"} if run.summary.get("by_judge") else {}))
    hosts, progress = HostsLine(desk, lambda: ("", judge.key)), JobBar(desk)
    progress.cancel.hide()
    judge.activated.connect(hosts.refresh)
    advice = "An earlier verdict stays in its episode's history."
    body = (field("Judge", judge), field("Episodes", scope, advice), hosts, progress)
    dialog = Dialog(parent, f"Judge {run.run}", "Start", *body)
    await hosts.load()

    async def work() -> None:
        result = await progress.follow(lambda job: desk.api.judge_run(run.run, judge.key, scope.key == "all", job))
        done = f"{result.judge} judged {count(result.judged, 'episode')}"
        if result.faults:
            raise FarmDeskError(f"{done}, and not {sum(result.faults.values()):,} more. {next(iter(result.faults))}")
        desk.succeeded.emit(done)

    await dialog.ask(work, stop=progress.cancel.click)
