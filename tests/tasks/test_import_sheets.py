import csv
import io
from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

from farmdesk.errors import BadInput
from farmdesk.tasks.importers import gather, parse_files

CLEAN = (Path(__file__).parent / "fixtures" / "sheet.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def tasks_in(content, name="tasks.csv"):
    return parse_files({name: content.encode() if isinstance(content, str) else content}).tasks


def as_csv(rows, **style):
    text = io.StringIO()
    csv.writer(text, **style).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, change=lambda book: None):
    book, content = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(content)
    return content.getvalue()


def test_a_row_becomes_a_task():
    first, second = tasks_in(CLEAN)
    assert first.to_json() == {
        "id": "1",
        "instruction": 'Order a crème brûlée, then say "thanks"',
        "tags": ["food"],
        "apps": ["Bistro", "Chat"],
        "difficulty": "L2",
        "max_steps": 12,
        "rubrics": ["Ordered one, not two", "Said thanks"],
        "key_components": ["crème", "1,200"],
    }
    assert second.id.startswith("set-an-alarm-for-7-30-")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        as_csv(ROWS, delimiter=";"),
        as_csv(ROWS, delimiter="\t"),
        as_csv(ROWS, quoting=csv.QUOTE_ALL),
        "sep=;\r\n" + as_csv(ROWS, delimiter=";"),
        "Tasks for May, second draft\n\n" + as_csv(ROWS, delimiter=";"),
        as_csv([["Instructions"], [], ROWS[0], [""] * 8, ROWS[1], [" "], ROWS[2], []]),
        as_csv([["", *row[:2], "", *row[2:], ""] for row in ROWS]),
        as_csv([[f" {name.replace('_', ' ').title()} " for name in ROWS[0]], *ROWS[1:]]),
        as_csv([row[::-1] for row in ROWS]),
        as_csv([ROWS[0], ROWS[1], ROWS[0], ROWS[2]]),
        CLEAN.replace("L2,12", "2.0,12.0").replace("\n1,", "\n1.0,"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("L2,12", "\uff4c\uff12,\uff11\uff12"),
        CLEAN.replace("Bistro, Chat", "['Bistro', 'Chat']"),
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(saved):
    assert tasks_in(saved) == tasks_in(CLEAN)


def test_a_workbook_reads_like_its_csv_and_names_the_sheets_left_out():
    def add_sheets(book):
        book.create_sheet("About", 0).append(["Made in May"])
        book.create_sheet("Old").sheet_state = "hidden"

    rows = [["My tasks"], [], *([None, *(float(cell) if cell.isdigit() else cell for cell in row)] for row in ROWS)]
    imported = parse_files({"tasks.XLSX": as_xlsx(rows, add_sheets)})
    assert imported.tasks == tasks_in(CLEAN)
    assert imported.formats["tasks.XLSX"].endswith("'Old', 'About')")


def test_a_cell_merged_down_counts_for_each_row():
    rows = [["app", "instruction"], ["Clock", "One"], [None, "Two"], [None, "Three"]]
    merged = as_xlsx(rows, lambda book: book.active.merge_cells("A2:A3"))
    assert [task.apps for task in tasks_in(merged, "tasks.xlsx")] == [("Clock",), ("Clock",), ()]


def test_a_lone_column_keeps_its_commas_and_its_ids_when_reordered():
    lines = ["Open Clock, then wait; stop", '"Say ""hi"""', "打开时钟", "打开时钟！"]
    tasks = tasks_in("\n".join(["Instruction", *lines]))
    assert [task.instruction for task in tasks[:2]] == ["Open Clock, then wait; stop", 'Say "hi"']
    assert tasks_in("\n".join(["Instructions", "", "Instruction", *reversed(lines)])) == tasks[::-1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: there is no header row"),
        ("Open Clock\nOpen Maps", "line 1: there is no header row"),
        ("instruction\n", "holds no task"),
        ("id,instrucion,apps\n1,a,b", "line 1: unknown column 'instrucion'"),
        ("Title\n\ninstruction,owner\na,b", "line 3: unknown column 'owner'"),
        ("instruction,app,Apps\na,b,c", "line 1: 'Apps' is a second apps column"),
        ("id,instruction\n1,Open Clock, then wait", "line 2: column 3 holds 'then wait' but has no heading"),
        ('id,instruction\n1,"a\nb"\n2,', "line 4: instruction is empty"),
        ('id,instruction\n1,"a\n2,b', "line 2: the quotes of a cell do not pair up"),
        ("1,a\nid,instruction\n2,b", "line 1: this looks like a task, but the header is below it"),
        ("1,a,,,\nid,instruction,apps,tags,notes\n2,b,,,", "line 1: this looks like a task"),
        ("instruction,apps\nSet alarm, then stop it", "line 2: the comma after 'Set alarm' may be a part of the text"),
        ("sep=,\nid,instruction\n1,a\n1,b", "line 4: the id 1 is used twice, first in tasks.csv, line 3"),
        ("instruction\na\na", "line 3: .*with the same instruction"),
        ("instruction,max_steps\na,1.000", "line 2: max_steps is '1.000'; write a whole number"),
        ("instruction,max_steps\na,0", "line 2: max_steps: .*greater than or equal to 1"),
        ("instruction,difficulty\na,hard", "line 2: difficulty is 'hard'; write one of"),
        ("instruction,apps\na,#N/A", "line 2: apps holds the spreadsheet error #N/A"),
        (CLEAN.encode("cp1252"), "line 2: this is not UTF-8 text; save it as UTF-8"),
        (CLEAN.encode("utf-16"), "line 1: this is not UTF-8 text"),
    ],
)
def test_a_wrong_sheet_is_refused_with_its_line_and_cause(content, message):
    with pytest.raises(BadInput, match=f"^tasks.csv.*{message}"):
        tasks_in(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (as_xlsx([[], ["instruction", "owner"]]), "sheet 'Sheet', row 2: unknown column 'owner'"),
        (as_xlsx([["instruction", "id"], ["a", date(2026, 1, 2)]]), "row 2: cell B2 is stored as a date"),
        (as_xlsx([["instruction"], ['="Open "&"Clock"']]), "row 2: cell A2 is a formula with no saved result"),
        (as_xlsx([["Open Clock"]]), "no visible sheet has a header row"),
        (CLEAN, "is not a readable xlsx workbook"),
    ],
    ids=["column", "date", "formula", "header", "renamed"],
)
def test_a_wrong_workbook_is_refused_with_its_row_and_cause(content, message):
    with pytest.raises(BadInput, match=message):
        tasks_in(content, "tasks.xlsx")


def test_an_id_in_two_files_is_refused_with_both_places():
    with pytest.raises(BadInput, match=r"b\.yaml, line 2: the id 1 is used twice, first in a\.csv, line 2"):
        parse_files({"a.csv": CLEAN.encode(), "b.yaml": b"\nid: 1\ninstruction: Other"})


def test_a_folder_gives_each_of_its_task_files_once(tmp_path):
    with pytest.raises(BadInput, match="holds no task file"):
        gather([tmp_path])
    for name in ("a.csv", "B.YAML", "tips.txt", "LICENSE", "._a.csv", "~$a.xlsx"):
        (tmp_path / name).write_text(CLEAN, "utf-8")
    assert set(gather([tmp_path, tmp_path / "a.csv"])) == {str(tmp_path / "a.csv"), str(tmp_path / "B.YAML")}


@pytest.mark.parametrize(("name", "message"), [("tips.txt", "tips for an agent"), ("old.xls", r"save it as .*\.xlsx")])
def test_another_kind_of_file_is_said_to_be_no_task_file(name, message):
    with pytest.raises(BadInput, match=f"{name} is not a task file.*{message}"):
        tasks_in("1. Close pop-ups first.", name)
