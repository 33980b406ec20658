"""Label sets whose every cell is known."""

from datetime import UTC, datetime

from farmdesk.store.database import Database
from farmdesk.store.frames import Frames
from farmdesk.store.label_sets import LabelSets, NewItem
from farmdesk.store.label_tables import ItemVerdict, LabelEntry, LabelledItem

CELLS = {"tp": ("pass", "pass"), "fp": ("fail", "pass"), "fn": ("pass", "fail"), "tn": ("fail", "fail")}


def item(name, label, verdict, blind=True, **fields):
    """`label` may be a list, with one for each of several operators."""
    row = LabelledItem(
        label_set="", position=0, item=name, instruction="Do it", verdict=verdict, **{"task": name} | fields
    )
    given = zip(("first", "second"), label if isinstance(label, list) else [label] * bool(label), strict=False)
    at = datetime.now(UTC)
    return NewItem(
        row, labels=[LabelEntry(label_set="", item="", author=a, at=at, label=b, blind=blind) for a, b in given]
    )


def cells(counts, prefix="", **fields):
    return [item(f"{prefix}{cell}{at}", *CELLS[cell], **fields) for cell, size in counts.items() for at in range(size)]


def database_of(workspace):
    return Database(workspace.database, "workspace", "rw")


def fill(workspace, name, items, truth="people", later=None):
    """`later` has, for each judge, its verdicts by item."""
    database = database_of(workspace)
    with database.write() as session:
        for judge, verdicts in (later or {}).items():
            for each, verdict in verdicts.items():
                session.add(
                    ItemVerdict(
                        label_set=name,
                        judge=judge,
                        item=each,
                        verdict=verdict,
                        judgement={"outcome": "passed", "reason": ""},
                    )
                )
    LabelSets(database, Frames(workspace.root / "unused")).add(name, items, truth=truth)
