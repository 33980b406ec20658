import io
import json
import subprocess
import sys
import zipfile

import pytest
from openpyxl import Workbook

from farmdesk.errors import BadInput
from farmdesk.tasks.files import parse_tasks, read_tasks
from farmdesk.tasks.importers import gather, limits, parse_files

START = "id: a\ninstruction: b\nextra:\n"


def doubling(first, levels, times):
    lines = (f"  k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * times)}]" for n in range(1, levels))
    return f"{START}  k0: &k0 {first}\n" + "\n".join(lines)


def workbook(change):
    book, plain, changed = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["instruction"])
    book.active.append(["Open Clock"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return changed.getvalue()


OVERSIZE = {
    "nested.yaml": (lambda: START + "  k: " + "[" * 100_000, "line 4: .*limit of 40 levels"),
    "nested.json": (lambda: "[" * 100_000, "limit of 40 levels"),
    "less nested.json": (lambda: "[" * 41 + "]" * 41, "line 1: .*limit of 40 levels"),
    "nested by alias.yaml": (lambda: doubling("x", 60, 1), "line 43: .*limit of 40 levels"),
    "aliases.yaml": (lambda: doubling("x", 12, 10), "aliases written out.*1,500,000 values"),
    "aliased text.yaml": (lambda: doubling("x" * 100_000, 4, 10), "aliases written out.*16 MB of text"),
    "one task.yaml": (lambda: doubling("x", 6, 10), "line 1: this entry alone .* 100,000 values"),
    "directives.yaml": (lambda: "".join(f"%TAG !t{n}! t\n" for n in range(101)), "100 %TAG lines"),
    "number.json": (lambda: '{"id": ' + "9" * 5_000 + "}", "line 1: the number is too long"),
    "large.csv": (lambda: "x" * (limits.MAX_BYTES + 1), "limit of 16 MB"),
    "many.yaml": (lambda: "- {}\n" * 20_001, "limit of 20,000 tasks"),
    "many.json": (lambda: json.dumps({"tasks": [{}] * 20_001}), "limit of 20,000 tasks"),
    "many.csv": (lambda: "instruction\n" + "a\n" * 20_001, "limit of 20,000 tasks"),
    "cell.csv": (lambda: "instruction\n" + "x" * 32_768, "line 2: .*limit of 32,767 characters"),
    "longer cell.csv": (lambda: "instruction\n" + "x" * 200_000, "line 2: .*limit of 32,767 characters"),
    "list.csv": (lambda: "instruction,apps\na," + "[" * 10_000, "line 2: .*not a list"),
    "packed.xlsx": (lambda: workbook(lambda xml: xml + b" " * (33 << 20)), "unpacks beyond the limit of 32 MB"),
    "cells.xlsx": (lambda: workbook(lambda xml: xml.replace(b"</row>", b"<c/>" * 800_000)), "1,500,000 values"),
    "entities.xlsx": (lambda: workbook(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "not a readable xlsx"),
}


@pytest.mark.parametrize("name", OVERSIZE)
def test_input_beyond_a_limit_is_refused(name):
    make, message = OVERSIZE[name]
    content = make()
    with pytest.raises(BadInput, match=f"^{name}.*{message}"):
        parse_files({name: content.encode() if isinstance(content, str) else content})


@pytest.mark.parametrize("name", ["nested.yaml", "aliases.yaml", "large.csv", "many.yaml"])
def test_reading_yaml_alone_has_the_same_limits(name, tmp_path):
    make, message = OVERSIZE[name]
    (tmp_path / "tasks.yaml").write_text(make())
    with pytest.raises(BadInput, match=message):
        read_tasks(tmp_path / "tasks.yaml")
    with pytest.raises(BadInput, match=message):
        parse_tasks(make(), "text")


def test_the_files_of_an_import_share_the_limits(tmp_path, monkeypatch):
    files = {f"{name}.yaml": f"id: {name}\ninstruction: b".encode() for name in "ab"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for limit, value in {"MAX_BYTES": 30, "MAX_FILES": 1, "MAX_TASKS": 1, "MAX_VALUES": 7}.items():
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, value)
            for read in (lambda: files, lambda: gather([tmp_path])):
                with pytest.raises(BadInput, match=r"b\.yaml.* limit"):
                    parse_files(read())


def test_a_task_with_very_many_faults_gives_a_short_message():
    with pytest.raises(BadInput, match=r"line 3: apps\.1") as refused:
        parse_tasks("id: a\ninstruction: b\napps: [" + "[], " * 1_000 + "]", "file")
    assert len(str(refused.value)) < 1_000


def test_the_spreadsheet_library_is_loaded_only_for_a_workbook():
    code = "import sys; from farmdesk.tasks.importers import *; parse_files({'a.csv': b'instruction\\nb'}); "
    done = subprocess.run([sys.executable, "-c", code + "print('openpyxl' in sys.modules)"], capture_output=True)
    assert done.stdout.strip() == b"False"
