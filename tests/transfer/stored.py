"""Finished runs that are written straight to the workspace."""

import uuid
from datetime import UTC, datetime

from farmdesk.records import Cause, Ending, Judgement, Outcome, Trajectory, Verdict
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.manifest import Manifest, PlannedPhone
from farmdesk.runs.scores import Scores
from farmdesk.runs.status import Status
from farmdesk.service.transfer.api import FourRuns
from farmdesk.store.episodes import stored_form
from farmdesk.store.run_store import RunStore

SIM = PlannedPhone(id="sim-1", kind="sim", has_state=True)
REAL = PlannedPhone(id="pixel", kind="adb", has_state=False)
FOUR = FourRuns(base_sim="bs", trained_sim="ts", base_real="br", trained_real="tr")
OUTCOMES = {"+": Outcome.PASSED, "-": Outcome.FAILED, "?": Outcome.UNSCORED}


def store_run(workspace, name, results="", *, kind="evaluation", phones=(SIM,), judge="", weights=None, **settings):
    """`results` has a word for each task, and in it +, - or ? for each episode."""
    folder, episodes, words = RunFolder(workspace, name), [], results.split()
    for number, word in enumerate(words):
        for outcome in map(OUTCOMES.get, word):
            cause = Cause.PHONE if outcome is Outcome.UNSCORED else None
            verdict = Verdict(outcome, "", cause, judgement=Judgement(outcome, "", judge=judge) if judge else None)
            played = Trajectory(f"task-{number}", "", 0, phones[0].id, (), None, Ending.COMPLETE, verdict, (), 0)
            episodes.append(stored_form(played, None, "", None))
    manifest = Manifest(
        id=uuid.uuid4().hex,
        kind=kind,
        created=datetime.now(UTC),
        settings={"tasks": "starter", "split": "held-out", "seed": 0} | settings,
        versions={},
        phones=list(phones),
        tasks=[{"id": f"task-{n}", "instruction": settings.get("wording", "Do it")} for n in range(len(words))],
    )
    folder.path.mkdir(parents=True, exist_ok=True)
    RunStore(folder.path, "rwc").append(episodes, [])
    folder.manifest_file.write_text(manifest.model_dump_json())
    folder.write_status(Status(state=settings.get("state", "finished"), summary=Scores.of(episodes).summary()))
    if weights:
        (folder.path / "policy-00000007.safetensors").write_bytes(weights)


def store_four(workspace, **changes):
    """Of 20 tasks, training gains 16 on simulators and 8 on real phones. `changes` has some runs' other arguments."""
    base, trained = {"agent": "idle"}, {"agent": "policy:first", "weights": b"weights"}
    runs = {
        "bs": base | {"results": "-- " * 20},
        "ts": trained | {"results": "++ " * 16 + "-- " * 4},
        "br": base | {"results": "-- " * 20, "phones": [REAL]},
        "tr": trained | {"results": "+- " * 16 + "-- " * 4, "phones": [REAL]},
    }
    for name, arguments in runs.items():
        store_run(workspace, name, **arguments | changes.get(name, {}))
    return FOUR
