"""Tasks from the files that people have: `gather` reads the disk, `parse_files` reads the bytes."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from farmdesk.errors import BadInput
from farmdesk.tasks.files import parse_tasks
from farmdesk.tasks.model import Task


class Imported(NamedTuple):
    tasks: list[Task]
    formats: dict[str, str]


def gather(paths: Sequence[Path]) -> dict[str, bytes]:
    try:
        return {str(path): path.read_bytes() for path in paths}
    except OSError as error:
        raise BadInput(f"{error.filename} cannot be read: {error.strerror}; check the path") from None


def parse_files(files: Mapping[str, bytes]) -> Imported:
    tasks = [task for name, content in files.items() for task in parse_tasks(content, name)]
    return Imported(tasks, dict.fromkeys(files, "FarmDesk YAML"))
