"""Tasks from the files that people have: `gather` reads the disk, and `parse_files` reads the bytes."""

from collections.abc import Mapping

from farmdesk.tasks.importers.found import Imported
from farmdesk.tasks.importers.gathering import SUFFIXES, gather

__all__ = ["SUFFIXES", "Imported", "gather", "parse_files"]


def parse_files(files: Mapping[str, bytes]) -> Imported:
    """All the tasks of all the files, or one `BadInput` that names the file, the line and the cause."""
    # Imported here because the YAML reader, which this needs, takes its limits from this package.
    from farmdesk.tasks.importers.batch import read_batch

    return read_batch(files)
