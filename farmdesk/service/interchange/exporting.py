"""A set as a label table, or as a bundle of episodes."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from sqlmodel import col, select

from farmdesk.errors import FarmDeskError
from farmdesk.service.interchange.api import ExportForm
from farmdesk.service.interchange.episode_lines import episode_fields
from farmdesk.service.interchange.files import EPISODES
from farmdesk.service.interchange.label_table import COLUMNS
from farmdesk.service.interchange.lines import DESCRIBED, PICKED, Label, Line, in_utc
from farmdesk.service.jobs import Report
from farmdesk.store.csv_text import to_csv
from farmdesk.store.database import Database
from farmdesk.store.episodes import StoredEpisode
from farmdesk.store.frames import Frames
from farmdesk.store.label_sets import find_set
from farmdesk.store.label_tables import ItemVerdict, LabelEntry, LabelledEpisode, LabelledItem

_ALWAYS = ("item", "task", "label", "verdict", "author", "note")


class Exporter:
    """Of the items and labels that the set held when this was made."""

    def __init__(self, database: Database, frames: Frames, name: str) -> None:
        self._database, self._frames, self._name = database, frames, name
        self._entries: defaultdict[str, list[LabelEntry]] = defaultdict(list)
        with database.read() as session:
            self._truth = find_set(session, name).truth
            rows = select(LabelledItem).filter_by(label_set=name).order_by(col(LabelledItem.position))
            self._rows = list(session.exec(rows))
            for entry in session.exec(select(LabelEntry).filter_by(label_set=name).order_by(col(LabelEntry.id))):
                self._entries[entry.item].append(entry)

    def write(self, form: ExportForm, file: BinaryIO, report: Report) -> int:
        """Returns the number of items."""
        if form == "episodes":
            self._write_bundle(file, report)
            return len(self._rows)
        records = [record for row in self._rows for record in self._records(row)]
        columns = [name for name in COLUMNS if name in _ALWAYS or any(record.get(name) for record in records)]
        if all(row.chance == 1 for row in self._rows) and "chance" in columns:
            columns.remove("chance")
        cells = [[record.get(name) for name in columns] for record in records]
        if form == "xlsx":
            from farmdesk.service.interchange.workbook import write_workbook

            write_workbook(columns, cells, file)
        else:
            file.write(to_csv(columns, cells).encode())
        return len(self._rows)

    def _records(self, row: LabelledItem) -> list[dict[str, Any]]:
        """One for each author who has something to say of it, and one for a settlement."""
        described = row.model_dump() | {"chance": row.chance or PICKED, "truth": "state" * (self._truth == "state")}
        entries = sorted(self._entries[row.item], key=lambda entry: entry.settles)
        latest = {None if entry.settles else entry.author: entry for entry in entries}
        return [
            described
            | entry.model_dump()
            | {"settles": "yes" * entry.settles, "labelled_at": in_utc(entry.at).isoformat()}
            for entry in latest.values()
            if entry.label or entry.note or entry.action_marks or entry.reflection_marks
        ] or [described]

    def _write_bundle(self, file: BinaryIO, report: Report) -> None:
        frames: set[str] = set()
        with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            with archive.open(EPISODES, "w", force_zip64=True) as lines:
                for done, (line, episode) in enumerate(self._lines()):
                    report("Writing episodes", done, len(self._rows))
                    # These are written even when empty, since an import works out those that a line leaves out.
                    stated = line.model_dump(mode="json", include={*DESCRIBED, "labels"})
                    record = line.model_dump(mode="json", exclude_defaults=True) | stated
                    lines.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
                    frames.update(episode.frames if episode else ())
            for done, path in enumerate(map(self._frames.path, sorted(frames))):
                report("Writing images", done, len(frames))
                if not path.exists():
                    raise FarmDeskError(f"Frame {path} is missing; restore it from a backup, or export a table")
                archive.write(path, f"frames/{path.name}", ZIP_STORED)

    def _lines(self) -> Iterator[tuple[Line, StoredEpisode | None]]:
        for row in self._rows:
            # A transaction for each, as a long one would keep labels from being saved.
            with self._database.read() as session:
                copy = session.get(LabelledEpisode, (self._name, row.item))
                verdicts = session.exec(select(ItemVerdict).filter_by(label_set=self._name, item=row.item)).all()
            episode = StoredEpisode.model_validate(copy.episode) if copy else None
            played = episode_fields(episode, copy.run, row.run_id) if episode and copy else {}
            said = {
                "truth": self._truth,
                "chance": row.chance or PICKED,
                "labels": [entry.model_dump(include=set(Label.model_fields)) for entry in self._entries[row.item]],
                "later": {each.judge: each.model_dump(include={"verdict", "judgement"}) for each in verdicts},
            }
            described = row.model_dump(include={"item", "task", "instruction", *DESCRIBED})
            yield Line.model_validate({"frames": [], "actions": []} | played | described | said), episode
