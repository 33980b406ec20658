"""Reading, changing and comparing JSON state by dotted path. In a list of records, a record's id is its key.

State is never changed in place: a change copies the containers on its path and shares the rest.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from farmdesk.sim.lazy import Overlay

State = dict[str, Any]


class NoRecord(KeyError):
    """A list has no record with that id, which is not a sign of a misspelt path."""


class Change(NamedTuple):
    path: str
    kind: Literal["added", "removed", "changed"]


def value_at(data: Any, path: str) -> Any:
    """Raises KeyError, with the part of the path that is not there."""
    for key in path.split("."):
        data = data[_slot(data, key)]
    return data


def record_in(records: list[dict[str, Any]], record_id: str) -> dict[str, Any]:
    for record in records:
        if record["id"] == record_id:
            return record
    raise NoRecord(record_id)


def with_value(data: Any, keys: Sequence[str], value: Any) -> Any:
    """A copy with `value` at `keys`. In a list, the key `+` appends, and the value None removes."""
    key, rest = keys[0], keys[1:]
    if isinstance(data, dict):
        return data | {key: with_value(data[key], rest, value) if rest else value}
    if key == "+" and not rest and isinstance(data, list):
        return [*data, value]
    index = _slot(data, key)
    item = with_value(data[index], rest, value) if rest else value
    return [*data[:index], *([] if item is None else [item]), *data[index + 1 :]]


def differences(before: Any, after: Any, path: str = "") -> Iterator[Change]:
    if before is after:
        return
    old, new = _keyed(before), _keyed(after)
    if old is None or new is None:
        if before != after:
            yield Change(path, "changed")
        return
    is_one_phone = isinstance(old, Overlay) and isinstance(new, Overlay) and old.source is new.source
    for key in before.own() | after.own() if is_one_phone else dict.fromkeys((*old, *new)):
        inner = f"{path}.{key}" if path else key
        if key in old and key in new:
            yield from differences(old[key], new[key], inner)
        else:
            yield Change(inner, "added" if key in new else "removed")


def is_within(path: str, outer: str) -> bool:
    return path == outer or path.startswith(outer + ".")


def _keyed(data: Any) -> dict[str, Any] | None:
    if isinstance(data, list) and all(isinstance(item, dict) and "id" in item for item in data):
        return {item["id"]: item for item in data}
    return data if isinstance(data, dict) else None


def _slot(data: Any, key: str) -> Any:
    if isinstance(data, dict) and key in data:
        return key
    if isinstance(data, list):
        for index, item in enumerate(data):
            if isinstance(item, dict) and item.get("id") == key:
                return index
        raise NoRecord(key)
    raise KeyError(key)
