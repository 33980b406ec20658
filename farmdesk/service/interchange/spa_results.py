"""SPA-Bench's results.csv: its task table, with columns for each agent's run and for each evaluation of it."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from farmdesk.errors import BadInput
from farmdesk.judges.verdicts import SPA_BENCH
from farmdesk.records import Cause, Finding, Judgement, Outcome
from farmdesk.tasks.importers import spa_bench
from farmdesk.tasks.importers.csv_grid import read_csv
from farmdesk.tasks.importers.limits import Allowance
from farmdesk.tasks.importers.record import Record
from farmdesk.tasks.importers.table import find_header, records
from farmdesk.tasks.model import Task

_EVALUATION = re.compile("((?:direct|result_only)_(?:no|with|text|semi)_action)_(?:(.+)_)?evaluation")
_OUTCOMES = {"S": Outcome.PASSED, "F": Outcome.FAILED, "E": Outcome.UNSCORED, "N": None}
_STAGES = {"coarse_detect": "Key components", "fine_detect": "Model"}


class Result(NamedTuple):
    task: Task
    record: Record

    def of_run(self, agent: str, column: str) -> str:
        return self.record.cells.get(_spelt(f"{agent}_{column}"), "")

    def exit_code(self, agent: str) -> str:
        return self.of_run(agent, "exit_code").removesuffix(".0")

    def judgements(self, agent: str) -> list[Judgement]:
        """One for each mode in which it was evaluated, those that gave a verdict first."""
        found = []
        for column in self.record.cells:
            named = _EVALUATION.fullmatch(column)
            if named and (named[2] or "") == _spelt(agent) and (outcome := self.record.choice(column, _OUTCOMES)):
                details = self.record.cells.get(column.removesuffix("evaluation") + "details", "")
                found.append(_judgement(f"{SPA_BENCH}{named[1]}@1", outcome, details))
        return sorted(found, key=lambda judgement: judgement.outcome is Outcome.UNSCORED)


def is_results(name: str, content: bytes) -> bool:
    return bool(find_header(read_csv(name, content, [spa_bench.LAYOUT], Allowance("row")).rows, [spa_bench.LAYOUT]))


def read_results(name: str, content: bytes) -> dict[str, Result]:
    """By the name of each task's folder."""
    allowance = Allowance()
    grid = read_csv(name, content, [spa_bench.LAYOUT], allowance)
    if not (header := find_header(grid.rows, [spa_bench.LAYOUT])):
        raise BadInput(f"{name} lacks SPA-Bench's columns; if it is a label table, import the file and not its folder")
    results: dict[str, Result] = {}
    for record in records(grid, header, allowance, any_column=True):
        if (folder := record.cells["task_identifier"]) in results:
            record.refuse(f"{folder} is also in {results[folder].record.place}; keep the row that was played")
        cells = {_spelt(column): cell for column, cell in record.cells.items()}
        results[folder] = Result(spa_bench.LAYOUT.read(record).task, record._replace(cells=cells))
    return results


def _spelt(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading).casefold()


def _judgement(judge: str, outcome: Outcome, written: str) -> Judgement:
    if outcome is Outcome.UNSCORED:
        return Judgement(outcome, "SPA-Bench's evaluation ended in an error", Cause.JUDGE, judge)
    details = {}
    # They only explain the verdict, which stands without them.
    with suppress(ValueError, TypeError, RecursionError):
        details = dict(json.loads(written))
    stages = tuple(Finding(name, bool(details[key])) for key, name in _STAGES.items() if key in details)
    said = [
        str(text) for key, text in details.items() if key == "fine_detect_reason" or str(key).startswith("content_")
    ]
    unmatched = "No screenshot shows all the key components" if details.get("coarse_detect") == 0 else ""
    reason = "\n".join(said).encode(errors="replace").decode() or unmatched or "SPA-Bench recorded no reason"
    return Judgement(outcome, reason, judge=judge, parts=stages)
