"""Several files as one import: ids that differ, and the halves of cross-app tasks joined."""

from collections.abc import Mapping

from farmdesk.errors import BadInput
from farmdesk.tasks.importers.formats import read_file
from farmdesk.tasks.importers.found import Found, Half, Imported, joined
from farmdesk.tasks.importers.gathering import COMPANION
from farmdesk.tasks.importers.limits import Allowance, check_count, check_size
from farmdesk.tasks.importers.spa_bench import split_id


def read_batch(files: Mapping[str, bytes]) -> Imported:
    size = 0
    for number, (name, content) in enumerate(files.items(), 1):
        size += len(content)
        check_size(name, size, number)

    allowance, formats = Allowance(), {}
    found: dict[str, Found] = {}
    for name, content in files.items():
        if not name.endswith(COMPANION):
            formats[name], new = read_file(name, content, allowance)
            for each in new:
                _add(found, each)
            check_count(name, len(found))
    if not found:
        raise BadInput("No task file was given; choose at least one")

    lacking_row = _halves(found, "split")
    lacking_split = _halves(found, "row")
    for name, content in files.items():
        path = name.removesuffix(COMPANION)
        is_split = path.lower().endswith(".json")
        if name != path and (split_id(path) in lacking_split if is_split else lacking_row):
            words, new = read_file(path, content, allowance)
            for each in new:
                if each.task.id in (lacking_split if is_split else lacking_row):
                    _add(found, each)
                    formats[name] = words
    halves = {task_id: each.half for task_id, each in found.items() if each.half}
    return Imported([each.task for each in found.values()], formats, halves)


def _halves(found: Mapping[str, Found], half: Half) -> set[str]:
    return {task_id for task_id, each in found.items() if each.half == half}


def _add(found: dict[str, Found], new: Found) -> None:
    task_id = new.task.id
    if (earlier := found.get(task_id)) is None:
        found[task_id] = new
    elif {earlier.half, new.half} == {"row", "split"}:
        row, split = (earlier, new) if new.half == "split" else (new, earlier)
        if row.task.instruction.split() != split.task.instruction.split():
            raise BadInput(f"{split.place}: task_description differs from that in {row.place}; make the two the same")
        found[task_id] = Found(joined(row.task, split.task), row.place)
    elif earlier.task.instruction == new.task.instruction:
        raise BadInput(
            f"{new.place}: the id {task_id} is used twice, first in {earlier.place}, with the same instruction; "
            "remove one, or give each its own id"
        )
    else:
        raise BadInput(f"{new.place}: the id {task_id} is used twice, first in {earlier.place}; give each task its own")
