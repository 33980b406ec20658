"""Data that is made when it is first read, so that a phone pays only for the apps that it uses."""

import copy
from collections.abc import Callable, Collection, Iterator
from typing import Any


class Source(dict[str, Any]):
    """Makes each value once. `make` may read the others, and must give the same value every time."""

    __slots__ = ("_make", "names")

    def __init__(self, names: Collection[str], make: Callable[[str, "Source"], Any]) -> None:
        self.names, self._make = names, make

    def __missing__(self, name: str) -> Any:
        if name not in self.names:
            raise KeyError(name)
        return self.setdefault(name, self._make(name, self))


class Overlay(dict[str, Any]):
    """Reads as a dict of all that a source has, but holds only the values that were put in their place."""

    __slots__ = ("source",)

    def __init__(self, source: Source, own: dict[str, Any]) -> None:
        # The json module writes {} for a dict that holds nothing, without asking for its items.
        super().__init__(own or {(first := next(iter(source.names))): source[first]})
        self.source = source

    def own(self) -> dict[str, Any]:
        return dict(super().items())

    def whole(self) -> dict[str, Any]:
        return {name: self[name] for name in self}

    def __missing__(self, name: str) -> Any:
        return self.source[name]

    def __or__(self, values: Any) -> Any:
        return Overlay(self.source, self.own() | values)

    def __iter__(self) -> Iterator[str]:
        return iter(self.source.names)

    def __len__(self) -> int:
        return len(self.source.names)

    def __contains__(self, name: object) -> bool:
        return name in self.source.names

    def __eq__(self, other: object) -> bool:
        return self is other or self.whole() == (other.whole() if isinstance(other, Overlay) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return repr(self.whole())

    def __deepcopy__(self, memo: dict[int, Any]) -> dict[str, Any]:
        return copy.deepcopy(self.whole(), memo)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return dict, (self.whole(),)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def keys(self) -> Any:
        return dict.fromkeys(self).keys()

    def values(self) -> Any:
        return self.whole().values()

    def items(self) -> Any:
        return self.whole().items()
