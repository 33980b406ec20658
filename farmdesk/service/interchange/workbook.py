"""A table as an xlsx workbook, whose text is stored as text."""

import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from farmdesk.store.csv_text import inert

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDTHS = {"item": 28, "task": 28, "note": 40, "instruction": 60}


def write_workbook(columns: Sequence[str], rows: Iterable[Sequence[object]], file: BinaryIO) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Labels")
    sheet.freeze_panes = "B2"
    for index, column in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(index)].width = _WIDTHS.get(column, 14)

    def cell(value: object) -> object:
        if not isinstance(value, str) or not value:
            return value or None
        # Guarded here too, as the sheet may be saved as CSV.
        text = WriteOnlyCell(sheet, _NOT_IN_XML.sub(lambda odd: f"_x{ord(odd[0]):04X}_", str(inert(value))))
        text.data_type = "s"
        return text

    for row in (columns, *rows):
        sheet.append([cell(value) for value in row])
    book.save(file)
