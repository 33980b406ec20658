"""How an app declares itself: screens, and edges between them with guards and updates.

The one declaration drives the running app and the search for paths through it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from farmdesk.sim.layout import Node
from farmdesk.sim.paths import State, value_at, with_value

BACK = "<back>"
Record = dict[str, Any]


class Context:
    """What a view, a guard or an update is handed. Its setters replace `state`; they never change one in place."""

    def __init__(self, state: State, app: "App", frame: Record, *, value: str = "", height: float = 0) -> None:
        self.state = state
        self.app = app
        self.frame = frame
        self.data: Record = state["apps"][app.name]
        self.settings: Record = state["os"]["settings"]
        self.world: Record = state["world"]
        self.now: int = state["os"]["time"]
        self.form: dict[str, str] = frame["form"]
        self.value = value
        """What the touched control sent, such as the id of its row's record."""
        self.subject: str = frame["subject"]
        """The id of the record that the screen is about. An update may set it for the next screen."""
        self.height = height
        """The room that a view has, in dp."""

    @property
    def record(self) -> Record:
        return self.find(self.app.views[self.frame["screen"]].about, self.subject)

    def find(self, collection: str, record_id: str) -> Record:
        record: Record = value_at(self.data[collection], record_id)
        return record

    def can(self, edge: str) -> bool:
        return self.app.edges_from[self.frame["screen"]][edge].guard(self)

    def set(self, path: str, value: Any) -> None:
        """Set a value in the app's own data."""
        self.state = with_value(self.state, ("apps", self.app.name, *path.split(".")), value)
        self.data = self.state["apps"][self.app.name]

    def set_os(self, path: str, value: Any) -> None:
        self.state = with_value(self.state, ("os", *path.split(".")), value)
        self.settings = self.state["os"]["settings"]

    def change(self, **fields: Any) -> None:
        """Change the record that the screen is about."""
        self.set(f"{self.app.views[self.frame['screen']].about}.{self.subject}", self.record | fields)

    def add(self, collection: str, **fields: Any) -> str:
        number = self.state["os"]["next_id"]
        self.set_os("next_id", number + 1)
        self.set(f"{collection}.+", {"id": f"n{number}", **self.app.records[collection], **fields})
        return f"n{number}"

    def fill(self, **values: str) -> None:
        """Change the screen's form, which is lost when the screen closes."""
        self.form = self.form | values


@dataclass(frozen=True)
class View:
    draw: Callable[[Context], Node]
    about: str = ""
    """The collection that holds the screen's subject. The screen closes if that record goes."""
    form: Callable[[Context], dict[str, str]] = lambda _: {}
    """Its fields, in order, with the values that they open with."""
    focus: str | None = None
    """The field that opens the keyboard as the screen opens."""
    numeric: tuple[str, ...] = ()
    dialog: bool = False


@dataclass(frozen=True)
class Edge:
    """What an event does on a screen. An edge named `enter` answers the Enter key."""

    source: str
    name: str
    to: str | None = None
    """A screen, `app/screen`, `BACK`, or None to stay. A screen that is already open is returned to."""
    guard: Callable[[Context], bool] = lambda _: True
    update: Callable[[Context], object] = lambda _: None
    replace: bool = False
    """Close the source as the target opens."""


@dataclass(frozen=True)
class App:
    name: str
    label: str
    package: str
    icon: str
    colour: str
    hue: int
    seed: Callable[[Random, Record, int, Record], Record]
    """Its data on a new phone, from a random source, the world, the time and the data of the apps named before it."""
    views: Mapping[str, View]
    """The first is the screen that it opens on."""
    edges: tuple[Edge, ...]
    records: Mapping[str, Record] = field(default_factory=dict)
    """A blank record for each of its collections."""
    ignored: tuple[str, ...] = ()
    """Keys of its data that merely looking changes, so that they are never side effects."""
    notifications: Callable[[Record], list[Record]] = lambda _: []

    def __post_init__(self) -> None:
        for edge in self.edges:
            for screen in (edge.source, edge.to):
                if screen and screen != BACK and "/" not in screen and screen not in self.views:
                    raise ValueError(f"App {self.name}: edge {edge.name} names the unknown screen {screen}")

    @property
    def home(self) -> str:
        return next(iter(self.views))

    @cached_property
    def edges_from(self) -> dict[str, dict[str, Edge]]:
        return {screen: {edge.name: edge for edge in self.edges if edge.source == screen} for screen in self.views}
