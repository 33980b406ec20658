"""The action space, which also takes FarmDesk's JSON actions."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from gymnasium import spaces
from gymnasium.vector.utils import batch_space, iterate

from farmdesk.actions import FIELDS, MAX_WAIT_S, SCALE, Action, parse_action
from farmdesk.errors import BadInput
from farmdesk.gym.text import Unicode

TYPES = tuple(FIELDS)
LONGEST_TEXT = 256


class Actions(spaces.Dict):
    """`type` is a place in `TYPES`, `points` are x, y, x2 and y2, and `text` is also the app to open."""

    def contains(self, x: Any) -> bool:
        if _is_sample(x):
            return super().contains(x)
        try:
            parse_action(x)
        except BadInput:
            return False
        return True


class _Batch(spaces.Dict):
    """A vector environment's. It takes a list of actions as well as a dict of arrays."""


def action_space() -> Actions:
    return Actions(
        {
            "type": spaces.Discrete(len(TYPES)),
            "points": spaces.MultiDiscrete([SCALE + 1] * 4),
            "text": Unicode(LONGEST_TEXT),
            "seconds": spaces.Discrete(MAX_WAIT_S + 1),
        }
    )


def action_from(given: Any) -> Action:
    if not _is_sample(given):
        return parse_action(given)
    try:
        if not 0 <= given["type"] < len(TYPES):
            raise ValueError(f"its type is not from 0 to {len(TYPES) - 1}")
        x, y, x2, y2 = map(float, given["points"])
        seconds = float(given["seconds"])
        action = Action(TYPES[given["type"]], x, y, x2, y2, given["text"], given["text"], seconds)
    except (KeyError, TypeError, ValueError) as error:
        raise BadInput(
            f"The action is not of the action space ({error!r}); give a type, four points, text and seconds, "
            'or a JSON action like {"type": "tap", "x": 500, "y": 120}'
        ) from None
    return parse_action(action)


def _is_sample(given: Any) -> bool:
    return isinstance(given, Mapping) and "type" in given and not isinstance(given["type"], str)


@batch_space.register(Actions)
def _batch(space: Actions, n: int = 1) -> _Batch:
    return _Batch({key: batch_space(part, n) for key, part in space.items()}, seed=deepcopy(space.np_random))


@iterate.register(_Batch)
def _iterate(space: _Batch, items: Any) -> Iterator[Any]:  # type: ignore[misc]
    return iterate.dispatch(spaces.Dict)(space, items) if isinstance(items, Mapping) else iter(items)
