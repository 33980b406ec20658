"""Which files an import reads from the disk."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from farmdesk.errors import BadInput
from farmdesk.tasks.importers.limits import check_size, read_limited

# A pipe has no ending.
YAML_SUFFIXES = (".yaml", ".yml", "")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
SUFFIXES = (".yaml", ".yml", ".json", *TABLE_SUFFIXES)
COMPANION = " (found nearby)"
"""Ends the name of a file that nobody chose. It completes the tasks of those that were chosen, and adds none."""
_SPLITS = "cross-app-split"


def gather(paths: Sequence[Path]) -> dict[str, bytes]:
    """The chosen files, the task files of the chosen folders, and the SPA-Bench files that complete them."""
    files: dict[str, bytes] = {}
    seen: set[Path] = set()
    size = 0
    try:
        for name, path in _named(paths):
            if (real := path.resolve()) not in seen:
                seen.add(real)
                files[name] = read_limited(path)
                size += len(files[name])
                check_size(name, size, len(files))
    except OSError as error:
        raise BadInput(f"{error.filename} cannot be read: {error.strerror}; check the path") from None
    return files


def _named(paths: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    chosen = [file for path in paths for file in _chosen(path)]
    yield from ((str(file), file) for file in chosen)
    table_folders = dict.fromkeys(file.parent for file in chosen if file.suffix.lower() in TABLE_SUFFIXES)
    json_folders = dict.fromkeys(file.parent for file in chosen if file.suffix.lower() == ".json")
    nearby = [file for folder in table_folders for file in _listed(folder / _SPLITS, (".json",))]
    for folder in json_folders:
        if (real := folder.resolve()).name == _SPLITS:
            tables = _listed(folder.parent if folder.name == _SPLITS else real.parent, (".csv",))
            nearby += [table for table in tables if table.name.lower().startswith("cross-app")]
    yield from ((f"{file}{COMPANION}", file) for file in nearby)


def _chosen(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if not (files := _listed(path, SUFFIXES)):
        raise BadInput(f"{path} holds no task file; choose a folder with {', '.join(SUFFIXES)} files directly in it")
    return files


def _listed(folder: Path, suffixes: Sequence[str]) -> list[Path]:
    if not folder.is_dir():
        return []
    # macOS leaves a ._ file beside each file that it copies, and Excel a ~$ file beside each that is open.
    shown = (file for file in folder.iterdir() if not file.name.startswith((".", "~$")))
    return sorted(file for file in shown if file.suffix.lower() in suffixes and file.is_file())
