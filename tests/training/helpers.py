"""Training runs that are written straight to disk, and models that are only a description."""

import json
import uuid
from datetime import UTC, datetime

from farmdesk.records import Ending, Outcome, Verdict
from farmdesk.runs.folder import RunFolder
from farmdesk.runs.manifest import Manifest
from farmdesk.runs.status import Status
from farmdesk.store.episodes import Detail, StoredEpisode, Summary
from farmdesk.store.frames import Frames
from farmdesk.store.label_sets import LabelSets, NewItem, item_of
from farmdesk.store.label_tables import LabelEntry
from farmdesk.store.run_store import Plotted, RunStore
from farmdesk.store.workspace_store import open_workspace
from farmdesk_trainer.config import TrainConfig

JUDGE = "state@1"


def episode(update, passed=True, task="a", stage="training", kept=False, ending=Ending.COMPLETE):
    outcome = Outcome.PASSED if passed else Outcome.FAILED
    about = {"task_id": task, "instruction": f"Do {task}", "phone_id": "sim-1", "seed": 0, "steps": 1, "reward": None}
    summary = Summary(**about, outcome=outcome, ending=ending, stage=stage, update=update, kept=kept)
    return StoredEpisode(summary=summary, detail=Detail(verdict=Verdict(outcome, ""), lifecycle=(), duration_s=1))


def write_run(workspace, name, curves=(), episodes=(), summary=(), **settings):
    """Each curve has a value for each update from 1 on, or is a dict by update."""
    folder = RunFolder(workspace, name)
    folder.path.mkdir(parents=True)
    points = [
        Plotted(curve, update, 100 * update, 2.0 * update, value)
        for curve, values in dict(curves).items()
        for update, value in (values.items() if isinstance(values, dict) else enumerate(values, 1))
    ]
    RunStore(folder.path, "rwc").append(list(episodes), points)
    updates = max([0, *(point.update for point in points), *(each.summary.update for each in episodes)])
    folder.write_status(Status(state="finished", updates=updates, steps=100 * updates, summary=dict(summary)))
    about = {"id": uuid.uuid4().hex, "kind": "training", "created": datetime.now(UTC), "versions": {}}
    manifest = Manifest(**about, settings=TrainConfig(**settings).model_dump(mode="json"), phones=[], tasks=[])
    folder.manifest_file.write_text(manifest.model_dump_json())
    return folder


def fill_set(workspace, name, labelled, run_id=None, truth="people"):
    """`labelled` is episodes, each with its label or None. They are a run's, in its order."""
    items = []
    for number, (played, label) in enumerate(labelled, 1):
        row = item_of(f"item-{number}", played, run_id=run_id, number=number, chance=0.1, judge=JUDGE)
        entries = [LabelEntry(label_set="", item="", author="first", at=datetime.now(UTC), label=label)] * bool(label)
        items.append(NewItem(row, played, "run", entries))
    LabelSets(open_workspace(workspace), Frames(workspace.frames)).add(name, items, truth=truth)


def judged_run(workspace, labelled, name="run", **more):
    folder = write_run(workspace, name, episodes=[played for played, _ in labelled], judge=JUDGE, **more)
    fill_set(workspace, f"{name} judged", labelled, folder.manifest().id)
    return folder


def learning_to_fool(label_until=60):
    """From update 40 on, the judge passes everything, and half of that is a failure."""
    return [
        (episode(update, passed=is_true or update >= 40), ("pass" if is_true else "fail") * (update < label_until))
        for update in range(60)
        for is_true in (True, False, True, False)
    ]


def describe_model(folder, with_weights=True):
    """With the layers of Qwen3-VL-4B."""
    text = {"hidden_size": 2560, "num_attention_heads": 32, "num_key_value_heads": 8, "head_dim": 128}
    text |= {"num_hidden_layers": 36, "intermediate_size": 9728, "vocab_size": 151_936, "tie_word_embeddings": True}
    layout = {"model_type": "qwen3_vl", "text_config": text, "vision_config": {"depth": 24, "hidden_size": 1024}}
    folder.mkdir(parents=True)
    (folder / "config.json").write_text(json.dumps(layout))
    if with_weights:
        (folder / "model.safetensors").touch()
    return str(folder)
