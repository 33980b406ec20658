"""Task files: YAML that holds one task or a list of them."""

import re
from collections.abc import Iterable
from pathlib import Path
from threading import Condition

import yaml
from cachetools import cached

from farmdesk.errors import BadInput
from farmdesk.tasks.importers.gathering import YAML_SUFFIXES
from farmdesk.tasks.importers.limits import check_count
from farmdesk.tasks.model import Task
from farmdesk.tasks.yaml_text import Entry, parse_entries, plain_value, read_entries
from farmdesk_resources import TASK_SETS

_FLOAT = "tag:yaml.org,2002:float"


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    # Only double quotes keep every kind of line break as it is.
    is_plain = text.isprintable() and isinstance(plain_value(text), str)
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=None if is_plain else '"')


_Dumper.add_representer(str, _represent_text)
# PyYAML would write 1e-07 as 1.0e-07, which `plain_value` takes for text.
_Dumper.add_representer(float, lambda dumper, number: dumper.represent_scalar(_FLOAT, repr(number)))
_Dumper.add_implicit_resolver(_FLOAT, re.compile(r"-?[0-9]e[-+][0-9]+$"), "-0123456789")


def built_in_sets() -> list[str]:
    return sorted((path.stem for path in TASK_SETS.iterdir()), key=lambda name: (name != "starter", name))


# Callers on other threads wait for the first, as a desk asks several times at once.
@cached({}, condition=Condition())
def built_in_tasks(name: str) -> list[Task]:
    """From a file of that name, or from the files of such a folder."""
    files = sorted((TASK_SETS / name).glob("*.yaml")) or [TASK_SETS / f"{name}.yaml"]
    return [task for file in files for task in read_tasks(file)]


def read_tasks(path: Path) -> list[Task]:
    return _tasks(read_entries(path), str(path))


def parse_tasks(text: str | bytes, source: str) -> list[Task]:
    """All the tasks, or one error that names `source`, the line and the cause."""
    return _tasks(parse_entries(text, source), source)


def dump_tasks(tasks: Iterable[Task]) -> str:
    return dump_yaml([task.to_json() for task in tasks])


def dump_yaml(data: object) -> str:
    """A no-break space is escaped, as a typed one is read as a plain space."""
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=-1).replace("\xa0", "\\_")


def check_export_name(path: Path) -> None:
    """An import goes by the ending, so YAML under another one could not be read again."""
    if path.suffix.lower() not in YAML_SUFFIXES:
        raise BadInput(
            f"{path} was not written: tasks are exported as YAML, which alone holds all of a task; "
            f"name the file {path.stem}.yaml"
        )


def _tasks(entries: list[Entry], source: str) -> list[Task]:
    check_count(source, len(entries))
    tasks: dict[str, Task] = {}
    for entry in entries:
        task = entry.validated(Task)
        if task.id in tasks:
            raise BadInput(f"{entry.place()}: the id {task.id} is used twice; give each task its own")
        tasks[task.id] = task
    if not tasks:
        raise BadInput(f"{source} holds no task; a task has at least the keys id and instruction")
    return list(tasks.values())
