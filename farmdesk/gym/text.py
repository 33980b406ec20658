"""A space of any Unicode text. Gymnasium's `Text` holds only the characters that it lists."""

import string
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory
from numpy.typing import NDArray

_PADDING = sys.maxunicode + 1
_SAMPLED = f"{string.ascii_letters}{string.digits} 你好手机设置"


class Unicode(spaces.Text):
    """Its samples are of a few characters. Flattened, it is code points, padded with one past the last."""

    def __init__(self, max_length: int) -> None:
        super().__init__(max_length, min_length=0, charset=_SAMPLED)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def __repr__(self) -> str:
        return f"Unicode({self.max_length})"


@spaces.flatten.register(Unicode)
def _flatten(space: Unicode, text: str) -> NDArray[np.int32]:  # type: ignore[misc]
    points = np.full(space.max_length, _PADDING, np.int32)
    points[: len(text)] = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<i4")
    return points


@spaces.unflatten.register(Unicode)
def _unflatten(_: Unicode, points: NDArray[Any]) -> str:  # type: ignore[misc]
    return points[points < _PADDING].astype("<i4").tobytes().decode("utf-32-le", "surrogatepass")


@spaces.flatten_space.register(Unicode)
def _flatten_space(space: Unicode) -> spaces.Box:
    return spaces.Box(0, _PADDING, (space.max_length,), np.int32)


class _SharedTexts(Sequence[str]):
    """`AsyncVectorEnv` reads its shared memory once, and counts on getting a view. Its own `Text` never changes."""

    def __init__(self, space: Unicode, rows: NDArray[np.int32]) -> None:
        self._space, self._rows = space, rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index] if isinstance(index, slice) else _unflatten(self._space, self._rows[index])

    def __deepcopy__(self, _: object) -> tuple[str, ...]:
        return tuple(self)


@read_from_shared_memory.register(Unicode)
def _read_shared(space: Unicode, shared_memory: Any, n: int = 1) -> _SharedTexts:
    return _SharedTexts(space, np.frombuffer(shared_memory.get_obj(), np.int32).reshape(n, space.max_length))
