"""Task files: YAML 1.2 that holds one task or a list of them."""

from collections.abc import Iterable
from functools import cache
from io import StringIO
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, SequenceNode

from farmdesk.errors import BadInput, explain
from farmdesk.tasks.model import Task
from farmdesk_resources import TASK_SETS


class _Constructor(SafeConstructor):
    """Reads a date as the text that it is written as."""


_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


def built_in_sets() -> list[str]:
    return sorted(file.stem for file in TASK_SETS.glob("*.yaml"))


@cache
def built_in_tasks(name: str) -> list[Task]:
    return read_tasks(TASK_SETS / f"{name}.yaml")


def read_tasks(path: Path) -> list[Task]:
    try:
        return parse_tasks(path.read_bytes(), str(path))
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}; check the path") from None


def parse_tasks(text: str | bytes, source: str) -> list[Task]:
    """All the tasks, or one error that names `source`, the line and the cause."""
    tasks: dict[str, Task] = {}
    for node, data in _entries(text, source):
        place = f"{source}, line {node.start_mark.line + 1}"
        if not isinstance(data, dict):
            raise BadInput(f"{place}: this is not a task; a task has at least the keys id and instruction")
        try:
            task = Task.model_validate(data)
        except ValidationError as error:
            line = _line_of(node, error.errors()[0]["loc"])
            raise BadInput(f"{source}, line {line}: {explain(error)}") from None
        if task.id in tasks:
            raise BadInput(f"{place}: the id {task.id} is used twice; give each task its own")
        tasks[task.id] = task
    if not tasks:
        raise BadInput(f"{source} holds no task; a task has at least the keys id and instruction")
    return list(tasks.values())


def dump_tasks(tasks: Iterable[Task]) -> str:
    yaml, text = YAML(pure=True), StringIO()
    yaml.width = 1_000_000
    yaml.representer.ignore_aliases = lambda _: True
    yaml.dump([task.to_json() for task in tasks], text)
    return text.getvalue()


def _entries(text: str | bytes, source: str) -> list[tuple[Any, Any]]:
    """Each task's node, which knows its lines, with its data."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    entries: list[tuple[Any, Any]] = []
    try:
        for node in list(yaml.compose_all(text)):
            data = yaml.constructor.construct_document(node)
            if isinstance(data, list):
                entries += zip(node.value, data, strict=True)
            elif data is not None:
                entries.append((node, data))
    except MarkedYAMLError as error:
        line = (error.problem_mark or error.context_mark).line + 1
        remedy = "indent with spaces, and put text that holds : # { or [ in quotes"
        raise BadInput(f"{source}, line {line}: {error.problem}; {remedy}") from None
    except (YAMLError, ValueError, TypeError, RecursionError) as error:
        raise BadInput(f"{source} is not readable YAML ({str(error).splitlines()[0]}); save it as UTF-8 text") from None
    return entries


def _line_of(node: Any, location: Iterable[int | str]) -> int:
    line: int = node.start_mark.line
    for part in location:
        if isinstance(node, MappingNode) and (pair := next((p for p in node.value if p[0].value == part), None)):
            line, node = pair[0].start_mark.line, pair[1]
        elif isinstance(node, SequenceNode) and isinstance(part, int) and part < len(node.value):
            node = node.value[part]
            line = node.start_mark.line
    return line + 1
