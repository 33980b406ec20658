"""People's names: their parts and their order."""

from farmdesk.sim.formats import full_name
from farmdesk.sim.look import cached
from farmdesk.sim.navigation import Record


def parts_of(name: str) -> tuple[str, str]:
    """The given name and the family name, which Chinese writes first and with no space."""
    if name[1:] and full_name(name[1:], name[0]) == name:
        return name[1:], name[0]
    first, _, last = name.partition(" ")
    return (first, last) if full_name(first, last) == name else (name, "")


@cached(256)
def by_name(records: list[Record]) -> list[Record]:
    # GB 18030 begins with ASCII, and has the common Chinese characters in the order of their pinyin.
    return sorted(records, key=lambda record: record["name"].casefold().encode("gb18030", "replace"))
