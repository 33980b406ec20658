"""Telling what was given: a label table, episodes, or SPA-Bench's results."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile

from farmdesk.errors import BadInput
from farmdesk.service.interchange.bundles import read_bundle
from farmdesk.service.interchange.files import EPISODES, RESULTS, TABLE_SUFFIXES, Files, Folder, Zip, listings
from farmdesk.service.interchange.label_table import read_label_table
from farmdesk.service.interchange.lines import Reading
from farmdesk.service.interchange.spa_results import is_results
from farmdesk.service.interchange.spa_sessions import read_sessions
from farmdesk.service.jobs import Report
from farmdesk.tasks.importers.limits import check_size, read_limited
from farmdesk.tasks.model import Task


@contextmanager
def read_input(
    path: Path, name: str | None, author: str, library: Callable[[], Iterable[Task]], report: Report
) -> Iterator[tuple[Reading, Files | None]]:
    """With the files that hold its images. An upload has the `name` that it had, and nothing lies beside it."""
    label = name or str(path)
    suffix = PureWindowsPath(label).suffix.lower()

    def whole(files: Files, found: list[str]) -> tuple[Reading, Files]:
        if posixpath.basename(found[0]) == RESULTS:
            return read_sessions(files, found, library, report), files
        return read_bundle(files, found[0], report), files

    def with_its_folder(listing: str) -> tuple[Reading, Files]:
        if name:
            raise BadInput(f"{name} needs the images that lie with it; choose its folder")
        return whole(Folder(path.parent), [listing])

    if path.is_dir():
        yield whole(folder := Folder(path), listings(folder))
    elif suffix == ".zip":
        with _archive(path, label) as archive:
            yield whole(files := Zip(archive, label), listings(files))
    elif suffix == ".jsonl":
        yield with_its_folder(path.name)
    # A pipe has no ending.
    elif suffix in (*TABLE_SUFFIXES, ""):
        content = read_limited(path)
        check_size(label, len(content))
        if PureWindowsPath(label).name == RESULTS and is_results(label, content):
            yield with_its_folder(RESULTS)
        else:
            yield read_label_table(label, content, author), None
    else:
        raise BadInput(
            f"{label} cannot be imported; give a label table ({', '.join(TABLE_SUFFIXES)}), "
            f"or a folder or zip with {EPISODES} or with SPA-Bench's {RESULTS}"
        )


def _archive(path: Path, label: str) -> ZipFile:
    try:
        return ZipFile(path)
    except OSError as error:
        raise BadInput(f"{label} cannot be read: {error.strerror}; check the path") from None
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise BadInput(f"{label} is not a readable zip ({error}); get a sound copy of it") from None
