"""The language and font scale in which a screen is being made. Views read them from here, as Android's do."""

from collections import OrderedDict, deque
from collections.abc import Callable, Mapping
from contextvars import ContextVar, Token
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from farmdesk.sim.layout import Node
from farmdesk.sim.lazy import Overlay

_P = ParamSpec("_P")
_T = TypeVar("_T")
_BY_IDENTITY = frozenset((dict, list, Node, Overlay))


@dataclass(frozen=True, eq=False, slots=True)
class Look:
    language: str = "en"
    font_scale: float = 1
    phrases: Mapping[str, str] = field(default_factory=dict)
    """From English."""


_LOOK: ContextVar[Look] = ContextVar("look", default=Look())  # noqa: B039
current_look = _LOOK.get


class looking:
    """`with looking(look):`"""

    __slots__ = ("_look", "_token")
    _token: Token[Look]

    def __init__(self, look: Look) -> None:
        self._look = look

    def __enter__(self) -> None:
        self._token = _LOOK.set(self._look)

    def __exit__(self, *_: object) -> None:
        _LOOK.reset(self._token)


def tr(english: str, /, **values: object) -> str:
    """A phrase in the phone's language, with `{name}` filled in from `values`. Never give it text that a user typed."""
    text = current_look().phrases.get(english, english)
    return text.format(**values) if values else text


def plural(count: int, one: str, many: str) -> str:
    """`plural(2, "{n} song", "{n} songs")`. Other languages than English need only `many`."""
    return tr(one if count == 1 and current_look().language == "en" else many, n=count)


# The caches of rarely seen screens would else go on filling for hours, so all forget what is this many entries old.
_MOST_CACHED = 50_000
_cached: deque[tuple[OrderedDict[tuple[object, ...], Any], tuple[object, ...]]] = deque()


def cached(size: int = 512) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """A cache for what translates or measures text, and so depends on the look.

    Records, lists and nodes are never changed, so a positional one is told by its identity.
    """

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        known: OrderedDict[tuple[object, ...], tuple[_T, object]] = OrderedDict()

        @wraps(function)
        def call(*args: _P.args, **options: _P.kwargs) -> _T:
            key = (
                current_look(),
                *[(id(arg),) if type(arg) in _BY_IDENTITY else arg for arg in args],
                *options.items(),
            )
            if (found := known.get(key)) is None:
                if len(known) >= size:
                    known.popitem(last=False)
                # The arguments are kept, so that nothing else can take their identity.
                found = known[key] = function(*args, **options), args
                _cached.append((known, key))
                if len(_cached) > _MOST_CACHED:
                    holder, oldest = _cached.popleft()
                    holder.pop(oldest, None)
            return found[0]

        return call

    return decorate
