"""Task files: YAML that holds one task or a list of them."""

from collections.abc import Iterable
from functools import cache
from io import StringIO
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.representer import RoundTripRepresenter

from farmdesk.errors import BadInput
from farmdesk.tasks.model import Task
from farmdesk.tasks.yaml_text import Entry, parse_entries, read_entries
from farmdesk_resources import TASK_SETS


class _Representer(RoundTripRepresenter):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> object:
        # Only double quotes keep every kind of line break as it is.
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if text.isprintable() else '"')


_Representer.add_representer(str, _Representer.represent_text)


def built_in_sets() -> list[str]:
    return sorted(file.stem for file in TASK_SETS.glob("*.yaml"))


@cache
def built_in_tasks(name: str) -> list[Task]:
    return read_tasks(TASK_SETS / f"{name}.yaml")


def read_tasks(path: Path) -> list[Task]:
    return _tasks(read_entries(path), str(path))


def parse_tasks(text: str | bytes, source: str) -> list[Task]:
    """All the tasks, or one error that names `source`, the line and the cause."""
    return _tasks(parse_entries(text, source), source)


def dump_tasks(tasks: Iterable[Task]) -> str:
    yaml, text = YAML(pure=True), StringIO()
    yaml.Representer = _Representer
    yaml.width = 1_000_000
    yaml.dump([task.to_json() for task in tasks], text)
    return text.getvalue()


def _tasks(entries: list[Entry], source: str) -> list[Task]:
    tasks: dict[str, Task] = {}
    for entry in entries:
        task = entry.validated(Task)
        if task.id in tasks:
            raise BadInput(f"{entry.place()}: the id {task.id} is used twice; give each task its own")
        tasks[task.id] = task
    if not tasks:
        raise BadInput(f"{source} holds no task; a task has at least the keys id and instruction")
    return list(tasks.values())
