"""Inputs as other people's programs write them, and ways to see what a set holds."""

import csv
import io
import json
from datetime import UTC, datetime

import pytest
from PIL import Image
from sqlmodel import select

from farmdesk.errors import BadInput
from farmdesk.store.label_entries import LabelEntries
from farmdesk.store.label_tables import LabelEntry

HEADER = "item,task,label,verdict\n"
TAP = {"type": "tap", "x": 500, "y": 120}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def picture(shade, size=(40, 80), form="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, (shade, 0, 0)).save(file, form)
    return file.getvalue()


def episode(**fields):
    return {"instruction": "Turn Wi-Fi off", "frames": ["shots/0.png", "shots/1.png"], "actions": [TAP]} | fields


def bundle(folder, *lines):
    for number in range(2):
        write(folder / f"shots/{number}.png", picture(100 * number))
    write(
        folder / "episodes.jsonl",
        "".join((each if isinstance(each, str) else json.dumps(each)) + "\n" for each in lines),
    )
    return folder


def standings(service, name="set"):
    return {each.row.item: each for each in service._label_sets.standings(name)}


def dossier(service, item, name="set"):
    return LabelEntries(service._database).dossier(name, item)


def entries(service, name="set"):
    with service._database.read() as session:
        found = session.exec(select(LabelEntry).filter_by(label_set=name).order_by(LabelEntry.id))
        return [(each.item, each.author, each.label) for each in found]


def label_in_desk(service, item, author, label, name="set", **more):
    entry = LabelEntry(label_set=name, item=item, author=author, label=label, at=datetime.now(UTC), **more)
    LabelEntries(service._database).append(entry)


async def export(service, path, name="set"):
    with path.open("wb") as file:
        await service.export_labels_to(name, {".csv": "csv", ".xlsx": "xlsx", ".zip": "episodes"}[path.suffix], file)
    return path


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(column for row in rows for column in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


async def refusal(service, path, name="set"):
    """The message of an import that is refused, and leaves the workspace as it was."""

    def contents():
        return {each: each.is_file() and each.read_bytes() for each in service.workspace.root.rglob("*")}

    before = contents()
    with pytest.raises(BadInput) as refused:
        await service.import_labels_from(name, path)
    assert contents() == before
    return str(refused.value)
