"""From rows of cells to records: the header is found, and each cell is given its column."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from farmdesk.errors import BadInput
from farmdesk.tasks.importers.limits import MAX_TASKS, Allowance, check_count
from farmdesk.tasks.importers.record import Record

T = TypeVar("T")

HEADER_WITHIN_ROWS = 10
_SPACING = re.compile(r"[\s_\-\u200b\ufeff]+")


class Row(NamedTuple):
    number: int
    cells: dict[int, str]
    """Those that are not empty, by column from 1."""
    runs_on: frozenset[int] = frozenset()
    """The cells that an unquoted comma and a space part from the next, as in a sentence."""


class Grid(NamedTuple):
    source: str
    unit: str
    rows: list[Row]
    """Those that are not empty."""

    def place(self, number: int) -> str:
        return f"{self.source}, {self.unit} {number}"


class Layout(Generic[T]):
    """One kind of table, each of whose rows is read as a `T`."""

    def __init__(
        self,
        name: str,
        read: Callable[[Record], T],
        required: Sequence[str],
        optional: Sequence[str],
        other_names: Mapping[str, str] = {},
    ) -> None:
        self.name = name
        self.read = read
        self.required = required
        self.columns = (*required, *optional)
        names = {**{column: column for column in self.columns}, **other_names}
        self._by_spelling = {_bare(spelling): column for spelling, column in names.items()}

    def column(self, heading: str) -> str | None:
        return self._by_spelling.get(_bare(heading))


class Header(NamedTuple, Generic[T]):
    known: int
    """How many of its cells name a column."""
    position: int
    layout: Layout[T]


def limited(source: str, rows: Iterator[Row], allowance: Allowance) -> list[Row]:
    """Stops reading as soon as there are surely too many."""
    kept = list(islice(rows, MAX_TASKS + HEADER_WITHIN_ROWS + 1))
    check_count(source, len(kept) - HEADER_WITHIN_ROWS, allowance.noun)
    return kept


def find_header(rows: Sequence[Row], layouts: Sequence[Layout[T]]) -> Header[T] | None:
    """The row near the top that names most columns. One name is enough only if that column makes a table alone."""
    headers = []
    for position, row in enumerate(rows[:HEADER_WITHIN_ROWS]):
        for layout in layouts:
            known = [column for cell in row.cells.values() if (column := layout.column(cell))]
            if len(set(known)) > 1 or set(known) == set(layout.required):
                headers.append(Header(len(set(known)), position, layout))
    return max(headers, key=lambda header: header.known, default=None)


def records(grid: Grid, header: Header[T], allowance: Allowance, any_column: bool = False) -> Iterator[Record]:
    """With `any_column`, one that the layout does not know goes by its heading, and is not refused."""
    check_count(grid.source, len(grid.rows) - header.position - 1, allowance.noun)
    headings = grid.rows[header.position]
    columns = _columns(headings, header.layout, grid.place(headings.number), any_column)
    required = {index for index, column in columns.items() if column in header.layout.required}
    for row in grid.rows[: header.position]:
        # A title is passed over, but a header that was sorted in among the rows must not hide those above it.
        fills_much = 2 * len(row.cells) > len(columns) or required <= row.cells.keys()
        if len(row.cells) > 1 and row.cells.keys() <= columns.keys() and fills_much:
            raise BadInput(
                f"{grid.place(row.number)}: this looks like a {allowance.noun}, but the header is below it, "
                f"in {grid.unit} {headings.number}; move the header to the top, or remove this"
            )
    for row in grid.rows[header.position + 1 :]:
        place = grid.place(row.number)
        if {index: header.layout.column(cell) or cell for index, cell in row.cells.items()} == columns:
            continue
        if stray := row.cells.keys() - columns.keys():
            raise BadInput(
                f"{place}: column {min(stray)} holds {row.cells[min(stray)][:60]!r} but has no heading; "
                "name the column or empty it, and in CSV put text that holds the separator in double quotes"
            )
        if not headings.runs_on and (cut := required & row.runs_on):
            raise BadInput(
                f"{place}: the comma after {row.cells[min(cut)][-60:]!r} may be a part of the text; "
                "put the whole text in double quotes, or remove the space after the comma"
            )
        # Text pasted from a web page has spaces that look ordinary and match nothing on a screen.
        cells = {columns[index]: cell.replace("\xa0", " ") for index, cell in row.cells.items()}
        record = Record(place, cells, allowance)
        for column in header.layout.required:
            if column not in record.cells:
                record.refuse(f"{column} is empty; fill it in, or remove the row")
        yield record


def _columns(headings: Row, layout: Layout[T], place: str, any_column: bool) -> dict[int, str]:
    columns: dict[int, str] = {}
    for index, heading in headings.cells.items():
        column = layout.column(heading) or heading
        if column not in layout.columns and not any_column:
            known = ", ".join(layout.columns)
            raise BadInput(f"{place}: unknown column {heading[:60]!r}; remove it, or name it one of {known}")
        if column in columns.values():
            raise BadInput(f"{place}: {heading!r} is a second {column} column; keep one of them")
        columns[index] = column
    if missing := [column for column in layout.required if column not in columns.values()]:
        raise BadInput(f"{place}: the column {missing[0]} is missing; add it")
    return columns


def _bare(heading: str) -> str:
    return _SPACING.sub("", heading).casefold()
