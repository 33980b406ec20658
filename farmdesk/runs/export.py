"""A run as one zip file that needs no FarmDesk to read."""

import json
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from farmdesk.runs.folder import JOINED_TASKS, RunFolder
from farmdesk.store.csv_text import to_csv
from farmdesk.store.run_store import Plotted, RunStore


def write_zip(folder: RunFolder, file: BinaryIO) -> None:
    manifest, status, store = folder.manifest(), folder.status(), RunStore(folder.path)
    frames: set[str] = set()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", manifest.model_dump_json(indent=2))
        for added in (folder.phones_file, folder.path / JOINED_TASKS):
            if added.exists():
                archive.write(added, added.name)
        summary = {"run": folder.name, "state": status.state} | status.summary
        archive.writestr("summary.json", json.dumps(summary, indent=2))
        archive.writestr("curves.csv", to_csv(Plotted._fields, store.points().points))
        with archive.open("episodes.jsonl", "w", force_zip64=True) as lines:
            for episode in store.episodes():
                record = episode.summary.model_dump(mode="json") | episode.detail.model_dump(mode="json")
                for screen, seen in zip(record["screens"], episode.detail.screens, strict=True):
                    screen["elements"] = [element.to_json() for element in seen.elements]
                    screen["action"] = seen.action.to_json() if seen.action else None
                lines.write(json.dumps(record).encode() + b"\n")
                frames.update(episode.frames)
        for path in map(store.frames.path, sorted(frames)):
            archive.write(path, f"frames/{path.name}", ZIP_STORED)
