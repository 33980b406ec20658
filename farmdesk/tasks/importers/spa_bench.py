"""SPA-Bench: its tables, and the files that split a cross-app task by app."""

from pathlib import PureWindowsPath

from pydantic import ValidationError

from farmdesk.errors import BadInput
from farmdesk.tasks.importers.found import Found
from farmdesk.tasks.importers.plain_sheet import DIFFICULTIES
from farmdesk.tasks.importers.record import Record
from farmdesk.tasks.importers.table import Layout
from farmdesk.tasks.model import Task
from farmdesk.tasks.parts import Part, Subtask, Words
from farmdesk.tasks.yaml_text import Entry, brief_cause

_LOCALES = {"ENG": "en", "CHN": "zh"}
_YES_NO = {"Y": True, "N": False, "YES": True, "NO": False, "TRUE": True, "FALSE": False}
_KEPT_AS_TEXT = ("task_identifier", "task_app_CHN", "category", "adb_home_page")
_MAX_GOLDEN_STEPS = 499


class _Share(Part):
    app: Words
    task: Words
    history: bool = False
    memory: str | None = None

    def subtask(self) -> Subtask:
        memory = (self.memory or "").strip()
        remembers = None if memory.lower() in ("", "none") else memory
        return Subtask(app=self.app, instruction=self.task, uses_memory=self.history, remembers=remembers)


def split_id(source: str) -> str:
    """A split file is named after its task."""
    # This kind of path parts at either slash, and the desk may run on another system than the service.
    return PureWindowsPath(source).stem


def read_split(entry: Entry) -> Found:
    keys = [f"subtask_{number}" for number in range(1, max(1, len(entry.data.keys() - {"task_description"})) + 1)]
    expected = {"task_description", *keys}
    for key in entry.data:
        if key not in expected:
            raise BadInput(
                f"{entry.place([key])}: {key}: unknown key; "
                "a split file has task_description, then subtask_1, subtask_2 and so on without a gap"
            )
    if missing := sorted(expected - entry.data.keys()):
        raise BadInput(f"{entry.place()}: {missing[-1]} is missing; add it")
    subtasks = [entry.part(key).validated(_Share).subtask() for key in keys]
    task_id, place = split_id(entry.source), entry.place(["task_description"])
    fields = {
        "id": task_id,
        "instruction": entry.data["task_description"],
        "apps": list(dict.fromkeys(subtask.app for subtask in subtasks)),
        "needs": {"locale": _LOCALES.get(task_id.rpartition("_")[2])},
        "subtasks": subtasks,
    }
    try:
        return Found(Task.model_validate(fields), place, "split")
    except ValidationError as error:
        raise BadInput(f"{place}: {brief_cause(error)}") from None


def _read(record: Record) -> Found:
    cells = record.cells
    locale = record.choice("task_language", _LOCALES)
    # The English and Chinese tables use the same identifiers for different tasks.
    ending = f"_{cells['task_language'].upper()}"
    golden_steps = record.whole("golden_steps")
    if golden_steps is not None and not 1 <= golden_steps <= _MAX_GOLDEN_STEPS:
        record.refuse(f"golden_steps is {golden_steps}; write a number from 1 to {_MAX_GOLDEN_STEPS}")
    is_cross_app, apps = record.choice("is_cross_app", _YES_NO), record.names("task_app")
    extra = {column: cells.get(column) for column in _KEPT_AS_TEXT}
    kept = extra | {"golden_steps": golden_steps, "is_cross_app": is_cross_app}
    task = record.task(
        id=cells["task_identifier"].removesuffix(ending) + ending,
        instruction=cells["task_description"],
        tags=[cells["category"]] if "category" in cells else None,
        apps=apps,
        difficulty=record.choice("task_difficulty", DIFFICULTIES),
        max_steps=golden_steps and 2 * golden_steps + 1,
        needs={"packages": record.names("adb_app"), "locale": locale},
        key_components=record.names("key_component_final"),
        extra={key: value for key, value in kept.items() if value is not None},
    )
    return Found(task, record.place, "row" if is_cross_app or len(apps) > 1 else None)


LAYOUT = Layout(
    "SPA-Bench",
    _read,
    required=["task_identifier", "task_language", "task_description"],
    optional=[
        *("task_app", "task_app_CHN", "category", "task_difficulty", "golden_steps"),
        *("key_component_final", "adb_app", "adb_home_page", "is_cross_app"),
    ],
)
