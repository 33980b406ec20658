import io
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from farmdesk.errors import BadInput
from farmdesk.service.interchange.label_table import read_label_table
from farmdesk.store.csv_text import inert, unguarded
from farmdesk.store.label_sets import NewItem
from farmdesk.store.label_tables import LabelEntry, LabelledItem
from tests.interchange.helpers import (
    HEADER,
    dossier,
    entries,
    export,
    label_in_desk,
    refusal,
    rows_of,
    standings,
    write,
    write_rows,
)

DEVAI = Path(__file__).parents[3] / "shared/data/devai/metagpt-labels.csv"


def read(content, name="t.csv"):
    lines = read_label_table(name, content.encode() if isinstance(content, str) else content, "file").lines
    return [(line.item, line.labels[0].label if line.labels else None, line.verdict) for _, line in lines]


@pytest.fixture
def bring(service, tmp_path):
    return lambda text, author="": service.import_labels_from("set", write(tmp_path / "t.csv", text), author)


@pytest.mark.skipif(not DEVAI.exists(), reason="DevAI's labels are not beside the checkout")
async def test_devai_gives_its_published_figures(service):
    assert (await service.import_labels_from("set", DEVAI)).imported == 366
    report = await service.label_report("set")
    assert (report.n, report.tp, report.fp, report.fn, report.tn) == (366, 69, 17, 12, 268)


@pytest.mark.parametrize(
    ("words", "label", "verdict"),
    [
        ("Pass.|PASSED| true |1|1.0|yes|Y|S|success|✓|WAHR|是|\uff11", "pass", "pass"),
        ("Fail|FALSE|0|0.0|no|N|F|✗|失败", "fail", "fail"),
        ("unsure|?|Not sure", "unsure", None),
        ("|-|n/a|NaN", None, None),
    ],
)
def test_labels_are_read_as_people_and_spreadsheets_type_them(words, label, verdict):
    for word in words.split("|"):
        assert read(f"{HEADER}a,t,{word},{word}") == [("a", label, verdict)], word


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffItem;Task;Label;Verdict\r\na;t;pass;fail\r\n;;;\r\n",
        "Labels of March\n\nverdict\tlabel\titem\nfail\tpass\ta\n",
        "sep=|\nID|Human label|Prediction\na|1|0",
        f"{HEADER}a,t,pass,\n{HEADER}a,t,,fail\na,t,pass,fail",
    ],
)
def test_a_table_is_read_in_the_dialects_of_task_files(text):
    assert read(text) == [("a", "pass", "fail")]


def test_a_column_of_the_users_own_is_left_out_and_named():
    reading = read_label_table("t.csv", b"item,Video,label,first_wrong_step\na,#REF!,pass,n/a", "file")
    assert (reading.lines[0].line.labels[0].label, reading.remarks) == (
        "pass",
        ["Columns were left out, as unknown: Video."],
    )


def test_a_workbook_gives_its_numbers_and_truth_values():
    book, file = Workbook(), io.BytesIO()
    for row in (["item", "label", "verdict"], [7, True, 0], [8.0, False, 1.0]):
        book.active.append(row)
    book.save(file)
    assert read(file.getvalue(), "t.xlsx") == [("7", "pass", "fail"), ("8", "fail", "pass")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "a,t,pass,pass\nb,t,pas,pass", "t.csv, line 3: label is 'pas'; write one of pass, fail and unsure"),
        (HEADER + "a,t,pass,0.7", "line 2: verdict is '0.7'"),
        (HEADER + "a,t,x,pass", "line 2: label is 'x'"),
        (HEADER + "a,t,S,S\nb,t,F,N", "line 3: verdict is N, which beside S may mean no"),
        (HEADER + ",t,pass,pass", "line 2: item is empty"),
        (HEADER + "a,#REF!,pass,pass", "line 2: task holds the spreadsheet error"),
        (HEADER + "a,t,pass,pass\na,t,fail,pass", "line 3: item 'a' has label 'fail', but 'pass' in t.csv, line 2"),
        (HEADER + "a,t,pass,pass\na,t,pass,fail", "line 3: item 'a' has verdict 'fail', but 'pass'"),
        ("item,task\na,t", "line 1: the column label is missing"),
        ("item,label,verdikt\na,pass,fail", "line 1: unknown column 'verdikt'; if it is verdict"),
        ("item,label,label 2\na,pass,fail", "line 1: unknown column 'label 2'"),
        (HEADER + "a,t,pass,pass\nChecked in March", "line 3: 'Checked in March' stands alone"),
        ("item,label,chance\na,pass,0.5\nb,pass,", "line 3: chance is empty"),
        ("item,label,chance\na,pass,0", "line 2: chance: write a number above 0"),
        ("item,label,labelled_at\na,pass,1/2/26", "line 2: labelled_at is '1/2/26'"),
        ("a,t,pass,pass", "there is no header row"),
        (HEADER + "a\n" * 20_001, "limit of 20,000 rows"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_table_is_refused_with_its_file_row_and_cause(text, message):
    with pytest.raises(BadInput) as refused:
        read(text)
    assert message in str(refused.value)


async def test_importing_again_makes_no_copies_and_a_change_appends(service, bring):
    await bring(HEADER + "a,t,pass,pass\nb,t,,fail")
    again = await bring(HEADER + "a,t,pass,pass\nb,t,,fail")
    assert (again.imported, again.new_items, again.new_labels, again.remarks) == (2, 0, 0, [])
    changed = await bring(HEADER + "a,t,fail,pass\nb,t,fail,fail")
    assert (changed.new_labels, changed.changed_labels) == (1, 1)
    assert changed.remarks == ["Labels were changed, and the earlier ones stay on record: a."]
    assert entries(service) == [("a", "t.csv", "pass"), ("a", "t.csv", "fail"), ("b", "t.csv", "fail")]
    assert not any(entry.blind for entry in dossier(service, "a").entries)


async def test_each_author_has_a_label_of_their_own(service, bring):
    await bring("item,label,author\na,pass,first\na,fail,\nb,pass,first", author="second")
    assert entries(service) == [("a", "first", "pass"), ("a", "second", "fail"), ("b", "first", "pass")]
    assert standings(service)["a"].label == "disputed"


async def test_a_row_that_contradicts_the_set_refuses_the_whole_table(service, bring, tmp_path):
    await bring(HEADER + "a,t,pass,pass")
    for row, cause in (("a,t,pass,fail", "the verdict pass, not fail"), ("a,u,pass,pass", "the task 't', not 'u'")):
        message = await refusal(service, write(tmp_path / "more.csv", f"{HEADER}new,t,pass,pass\n{row}"))
        assert f"more.csv, line 3: set 'set' has item 'a' with {cause}" in message


async def test_a_second_table_fills_in_what_the_set_lacks_and_replaces_nothing(service, bring):
    await bring("item,label,app,chance\na,pass,Clock,50%")
    done = await bring('item,task,verdict,app,chance\na,t,fail,Notes,"0,25"')
    row = standings(service)["a"].row
    assert (row.task, row.verdict, row.app, row.chance) == ("t", "fail", "Clock", 0.5)
    assert done.remarks[1].endswith("a (app), a (chance).")


async def test_an_export_labelled_in_a_spreadsheet_adds_labels_and_loses_none(service, bring, tmp_path):
    await bring(HEADER + "".join(f"{item},t,,pass\n" for item in "abcd"))
    for item in "abc":
        label_in_desk(service, item, "first", "pass", note="looked twice", rubrics=[])
    rows = rows_of(await export(service, tmp_path / "out.csv"))
    label_in_desk(service, "a", "first", "fail")
    rows[1] |= {"label": "", "note": ""}
    rows[2] |= {"label": "FALSE", "note": ""}
    rows[3] |= {"label": "yes"}
    for changed in (1, 0):
        done = await service.import_labels_from("set", write_rows(tmp_path / "out.csv", rows), "second")
        assert done.changed_labels == changed
        assert done.remarks[-1].startswith("Labels were left out")
        assert done.remarks[-1].endswith(": a.")
    now = standings(service)
    assert [now[item].label for item in "abcd"] == ["fail", "pass", "fail", "pass"]
    assert [now[item].labels["first"].note for item in "bc"] == ["looked twice"] * 2
    assert (list(now["d"].labels), len(entries(service))) == (["second"], 6)


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
async def test_a_round_trip_keeps_authors_settlements_chances_and_odd_text(service, bring, tmp_path, name):
    odd = ["=1+1", "'=x", "-3", "@b", "007", "闹钟, 一"]
    described = {"task": "+t", "verdict": "pass", "app": "Clock", "difficulty": "L2", "language": "zh", "judge": "j@1"}
    rows = [{"item": inert(item), "chance": "picked" if item == "007" else 1 / 3} | described for item in odd]
    await service.import_labels_from("set", write_rows(tmp_path / "in.csv", rows))
    label_in_desk(service, "=1+1", "first", "pass", note='=HYPERLINK("x")\nsecond line\x07')
    label_in_desk(service, "=1+1", "=second", "fail", first_wrong_step=2)
    label_in_desk(service, "=1+1", "first", "fail", settles=True)
    label_in_desk(service, "-3", "first", "unsure")
    out = await export(service, tmp_path / name)
    if name == "out.xlsx":
        cells = [cell for row in load_workbook(out).active for cell in row]
        assert "f" not in {cell.data_type for cell in cells}
        texts = [str(cell.value) for cell in cells]
    else:
        texts = [text for row in rows_of(out) for text in row.values()]
        assert list(rows_of(out)[0])[:4] == ["item", "task", "label", "verdict"]
    assert not [text for text in texts if text.startswith(tuple("=+-@"))]

    def held(label_set):
        return [
            (
                each.row.model_dump(exclude={"label_set"}),
                each.label,
                {author: (e.label, e.note, e.first_wrong_step, e.at) for author, e in each.labels.items()},
            )
            for each in standings(service, label_set).values()
        ]

    await service.import_labels_from("copy", out)
    assert list(standings(service, "copy")) == odd
    assert held("copy") == held("set")
    back = await service.import_labels_from("set", out)
    assert (back.new_items, back.new_labels, back.remarks, len(entries(service))) == (0, 0, [], 4)


@given(st.text("'=+-@ \ta"))
def test_taking_the_guard_off_gives_any_text_back(text):
    assert unguarded(inert(text)) == text


async def test_state_checks_take_no_import_and_their_export_is_not_taken_for_labels(service, tmp_path):
    row = LabelledItem(label_set="", position=0, item="a", task="t", instruction="", verdict="pass")
    truth = LabelEntry(label_set="", item="", author="state", at=datetime.now(UTC), label="fail")
    service._label_sets.add("audit", [NewItem(row, labels=[truth])], truth="state")
    assert "state checks alone" in await refusal(service, write(tmp_path / "t.csv", HEADER + "b,t,1,1"), "audit")
    for name in ("out.csv", "out.zip"):
        assert "result of state checks" in await refusal(service, await export(service, tmp_path / name, "audit"))
    assert rows_of(tmp_path / "out.csv")[0]["truth"] == "state"
