"""How far the judge that gives a run its rewards has been shown to be right."""

from collections.abc import Iterator, Sequence

from farmdesk.agents.own import judge_for
from farmdesk.errors import FarmDeskError
from farmdesk.judges.catalogue import Catalogue
from farmdesk.service.calibration.api import LabelReport, Trust
from farmdesk.service.calibration.reporting import Examination
from farmdesk.service.training.api import Finding
from farmdesk.store.frames import Frames
from farmdesk.store.label_evidence import judges_of
from farmdesk.store.label_sets import LabelSets
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.model import Task
from farmdesk.workspace import Workspace
from farmdesk_trainer.config import TrainConfig

_TRUTHS = {"people": "people's labels", "state": "state checks"}
# The most telling first: one set on which it is shown to be wrong outweighs any on which it is right.
_ADVICE: dict[Trust, str] = {
    "low": "It is wrong too often to train on; mend it, or choose another.",
    "high": "It can be trusted on episodes like those.",
    "unproven": "That does not yet show it safe to train on; measure it on more tasks.",
    "unknown": "That is too little to go by; measure it on more episodes and tasks.",
}


def check_judge(workspace: Workspace, config: TrainConfig, tasks: Sequence[Task]) -> Iterator[Finding]:
    """Nothing for one that does not exist, which the check of the settings tells."""
    database = open_workspace(workspace)
    try:
        version = str(Catalogue(database).find(judge_for(dict(config), workspace)))
    except FarmDeskError:
        return
    if tasks and config.reward != "judge" and not any(task.needs_judge for task in tasks):
        yield Finding(topic="Judge", level="ok", words=f"Checks score every task, so no task's reward is {version}'s.")
        return
    sets = LabelSets(database, Frames(workspace.frames))
    reports: dict[str, dict[str, LabelReport]] = {}
    for name, truth in sets.all().items():
        if version in judges_of(database, name)[1]:
            report = Examination(database, sets, name, "all").report(version)[0]
            if "false_pass_rate" in report.intervals:
                reports.setdefault(truth, {})[name] = report
    if not reports:
        words = (
            f"Judge {version} has not been measured, so nobody knows how many failures it will reward; "
            f"measure it on the Judges page, or with `farmdesk judges measure {version}`."
        )
        yield Finding(topic="Judge", level="warning", words=words)
    for truth, by_set in reports.items():
        name, report = min(by_set.items(), key=lambda pair: (list(_ADVICE).index(pair[1].trust), -pair[1].n))
        rate = report.intervals["false_pass_rate"]
        words = (
            f"Judge {version} passes {rate.value:.0%} ({rate.low * 100:.0f}\N{EN DASH}{rate.high:.0%}) of failures, "
            f"by {_TRUTHS[truth]} of {report.n:,} episodes in {name}. {_ADVICE[report.trust]}"
        )
        yield Finding(topic="Judge", level="ok" if report.trust == "high" else "warning", words=words)
