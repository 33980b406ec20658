"""Runs and sets of made-up episodes, for the tests of the labelling bench."""

import uuid
from datetime import UTC, datetime

from PIL import Image

from farmdesk.actions import Action
from farmdesk.records import CheckResult, Criteria, Ending, Outcome, Verdict
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.manifest import Manifest
from farmdesk.runs.status import Status
from farmdesk.store.episodes import Detail, Seen, StoredEpisode, Summary
from farmdesk.store.run_store import RunStore

REASON = "a telling reason"
ACTIONS = (Action("tap", x=500, y=200), Action("complete"), None)
RUBRICS = ("Settings is open", "Wi-Fi is off")


def episode(passed=True, task="wifi", verdict=None, needs_judge=False, **summary):
    outcome = Outcome.PASSED if passed else Outcome.FAILED
    verdict = verdict or Verdict(outcome, REASON, checks=(CheckResult("a telling check", passed, "0"),), reward=0.625)
    facts = {"instruction": f"Do {task}", "phone_id": "sim-1", "seed": 0, "ending": Ending.COMPLETE, "steps": 2}
    facts |= {"outcome": verdict.outcome, "reward": verdict.reward, "stage": "", "update": None, "kept": True}
    screens = [Seen(frame=None, package="", elements=(), action=action, note="") for action in ACTIONS]
    criteria = Criteria(rubrics=RUBRICS, needs_judge=needs_judge)
    detail = Detail(verdict=verdict, lifecycle=(), duration_s=1, screens=screens, criteria=criteria)
    return StoredEpisode(summary=Summary(task_id=task, **facts | summary), detail=detail)


def write_run(workspace, name, episodes, tasks=(), colour="teal"):
    """A finished run. All its screens are of the colour."""
    folder = RunFolder(workspace, name)
    folder.path.mkdir(parents=True)
    store = RunStore(folder.path, "rwc")
    frame = store.frames.put(Image.new("RGB", (90, 200), colour))
    for each in episodes:
        for seen in each.detail.screens:
            seen.frame = frame
    store.append(episodes, [])
    folder.write_status(Status(state="finished", outcomes=store.outcomes()))
    facts = {"kind": "evaluation", "created": datetime.now(UTC), "settings": {}, "versions": {}, "phones": []}
    folder.manifest_file.write_text(Manifest(id=uuid.uuid4().hex, tasks=list(tasks), **facts).model_dump_json())
