"""Reading episodes.jsonl, of a bundle or of a run's export."""

import json
import posixpath
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from farmdesk.errors import BadInput, explain
from farmdesk.runs.folder import JOINED_TASKS, TASK_LIST
from farmdesk.runs.manifest import Manifest
from farmdesk.service.interchange.episode_lines import episode_fields
from farmdesk.service.interchange.files import IN_PARTS, Files, beside, opened, read
from farmdesk.service.interchange.lines import Line, Placed, Reading, remark
from farmdesk.service.jobs import Report
from farmdesk.store.episodes import Detail, StoredEpisode, Summary
from farmdesk.tasks.importers.text import decoded

MAX_EPISODES = 20_000
MAX_LISTING_MEGABYTES = 1_024
MAX_LINE_MEGABYTES = 16
_MANIFEST_MEGABYTES = 64
_MOST_EXPLAINED = 400


class _RunSummary(BaseModel):
    run: str


def read_bundle(files: Files, listing: str, report: Report) -> Reading:
    lines: list[Placed] = []
    unkept: list[str] = []
    from_run: Callable[[dict[str, Any]], Line] | None = None
    for place, record in _records(files, listing, report):
        try:
            if "screens" in record and "kept" in record:
                from_run = from_run or _run_reader(files, listing)
                if not record["screens"]:
                    unkept.append(str(record.get("number")))
                    continue
                line = from_run(record)
            else:
                line = Line.model_validate(record)
            for frame in line.frames:
                frame.image = frame.image if frame.image is None else beside(listing, frame.image)
        except ValidationError as error:
            raise BadInput(f"{place}: {explain(error)[:_MOST_EXPLAINED]}") from None
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from None
        lines.append(Placed(place, line))
        if len(lines) > MAX_EPISODES:
            raise BadInput(f"{place} goes over the limit of {MAX_EPISODES:,} episodes; {IN_PARTS}")
    remarks = remark("Left out, as the run kept no screens of them, were the episodes", unkept)
    return Reading("run export" if from_run else "episodes", lines, remarks)


def _records(files: Files, listing: str, report: Report) -> Iterator[tuple[str, dict[str, Any]]]:
    most = MAX_LINE_MEGABYTES << 20
    with opened(files, listing, MAX_LISTING_MEGABYTES) as file:
        for number, written in enumerate(iter(lambda: file.readline(most + 1), b""), 1):
            report("Reading episodes", number, 0)
            source = f"{files.label}/{listing}"
            place = f"{source}, line {number}"
            if len(written) > most:
                raise BadInput(f"{place} goes over the limit of {MAX_LINE_MEGABYTES} MB; name images, by their paths")
            if not (text := decoded(written, source, number).strip()):
                continue
            remedy = "write each episode as one JSON object, on one line"
            try:
                record = json.loads(text)
                # Half an emoji is valid JSON, but no text that can be stored.
                json.dumps(record, ensure_ascii=False).encode()
            except (ValueError, RecursionError) as error:
                cause = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
                raise BadInput(f"{place} is not readable JSON ({cause}); {remedy}") from None
            if not isinstance(record, dict):
                raise BadInput(f"{place} is not an object; {remedy}")
            yield place, record


def _run_reader(files: Files, listing: str) -> Callable[[dict[str, Any]], Line]:
    def content(name: str) -> bytes:
        return read(files, posixpath.join(posixpath.dirname(listing), name), _MANIFEST_MEGABYTES)

    try:
        manifest = Manifest.model_validate_json(content("manifest.json"))
        run = _RunSummary.model_validate_json(content("summary.json")).run
    except ValidationError:
        raise BadInput("manifest.json or summary.json is not as a run exports it; export the run again") from None
    try:
        has_joined = files.size(beside(listing, JOINED_TASKS)) is not None
        joined = TASK_LIST.validate_json(content(JOINED_TASKS)) if has_joined else []
    except ValidationError:
        raise BadInput(f"{JOINED_TASKS} is not as a run exports it; export the run again") from None
    tasks = {task.get("id"): task for task in (*joined, *manifest.tasks)}

    def line(record: dict[str, Any]) -> Line:
        summary = Summary.model_validate(record)
        episode = StoredEpisode(summary=summary, detail=Detail.model_validate(record), task=tasks.get(summary.task_id))
        return Line(item=f"{run}/{summary.number}", **episode_fields(episode, run, manifest.id))

    return line
