"""Telling one file's format: its ending says how it is stored, and its keys or columns say whose it is."""

from pathlib import PurePath

from farmdesk.errors import BadInput
from farmdesk.tasks.importers import mobile_eval, plain_sheet, spa_bench
from farmdesk.tasks.importers.csv_grid import read_csv
from farmdesk.tasks.importers.found import Found, Reading
from farmdesk.tasks.importers.gathering import SUFFIXES, YAML_SUFFIXES
from farmdesk.tasks.importers.limits import Allowance, check_count
from farmdesk.tasks.importers.table import Grid, find_header, records
from farmdesk.tasks.model import Task
from farmdesk.tasks.yaml_text import parse_entries

_LAYOUTS = (plain_sheet.LAYOUT, spa_bench.LAYOUT)
_NO_HEADER = "name the columns in a row at the top, one of them instruction (in SPA-Bench, task_description)"


def read_file(name: str, content: bytes, allowance: Allowance) -> Reading:
    match suffix := PurePath(name).suffix.lower():
        case ".csv" | ".tsv":
            reading = _table(read_csv(name, content, _LAYOUTS, allowance), suffix[1:].upper(), allowance)
        case ".xlsx":
            reading = _workbook(name, content, allowance)
        case ".json":
            reading = _document(name, content, "JSON", allowance)
        case _ if suffix in YAML_SUFFIXES:
            reading = _document(name, content, "YAML", allowance)
        case ".txt":
            raise BadInput(
                f"{name} is not a task file: plain text, such as Mobile-Agent-E's tips for an agent, holds no tasks; "
                "leave it out, or if it is a table with an instruction column, end its name in .csv"
            )
        case _:
            raise BadInput(f"{name} is not a task file; leave it out, or save it as one of {', '.join(SUFFIXES)}")
    if not reading.found:
        raise BadInput(f"{name} holds no task; add one, or leave the file out")
    return reading


def _document(name: str, content: bytes, kind: str, allowance: Allowance) -> Reading:
    entries = parse_entries(content, name, allowance)
    check_count(name, len(entries))
    if len(entries) == 1 and isinstance(keys := entries[0].data, dict) and "instruction" not in keys:
        if "task_description" in keys or "subtask_1" in keys:
            return Reading("SPA-Bench cross-app split", [spa_bench.read_split(entries[0])])
        if "tasks" in keys:
            return Reading(f"Mobile-Eval-E {kind}", mobile_eval.read_scenario(entries[0]))
    return Reading(f"FarmDesk {kind}", [Found(entry.validated(Task), entry.place()) for entry in entries])


def _workbook(name: str, content: bytes, allowance: Allowance) -> Reading:
    # openpyxl is slow to load, and most imports do without it.
    from farmdesk.tasks.importers.xlsx_grid import read_xlsx

    grids, left_out = read_xlsx(name, content, allowance)
    readings = []
    for title, grid in grids.items():
        if find_header(grid.rows, _LAYOUTS):
            readings.append(_table(grid, "xlsx", allowance))
            check_count(name, sum(len(reading.found) for reading in readings))
        else:
            left_out.append(title)
    if not readings:
        raise BadInput(f"{name}: no visible sheet has a header row; {_NO_HEADER}")
    words = " and ".join(dict.fromkeys(reading.format for reading in readings))
    if left_out:
        words += f" (left out, as hidden or without a header: {', '.join(map(repr, left_out))})"
    return Reading(words, [each for reading in readings for each in reading.found])


def _table(grid: Grid, kind: str, allowance: Allowance) -> Reading:
    header = find_header(grid.rows, _LAYOUTS)
    if header is None:
        raise BadInput(f"{grid.place(grid.rows[0].number if grid.rows else 1)}: there is no header row; {_NO_HEADER}")
    found = [header.layout.read(record) for record in records(grid, header, allowance)]
    return Reading(f"{header.layout.name} {kind}", found)
