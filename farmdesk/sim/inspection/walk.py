"""Trying every control of an app, nearest screens first."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from farmdesk.sim import session
from farmdesk.sim.layout import Event, Node
from farmdesk.sim.look import looking
from farmdesk.sim.navigation import App, Context, Edge, Record
from farmdesk.sim.patching import patched
from farmdesk.sim.paths import State
from farmdesk.sim.phrases import look_of
from farmdesk.sim.system.display import compose

# So high that nothing needs scrolling.
TALL = 6000
_VARIANTS, _VALUES = 8, 6
# Most fields take it, whether they are for words or for numbers.
_ANY_TEXT = "12"


class Filling(NamedTuple):
    """Text put into a screen's fields."""

    values: dict[str, str]


class Visit(NamedTuple):
    state: State
    path: tuple[Event | Filling, ...]
    """From the app's first screen, or from the one that takes what is shared."""
    shared: bool = False

    @property
    def frame(self) -> Record:
        current = self.state["os"]["session"]
        frame: Record = current["stacks"][current["front"]][-1]
        return frame


@dataclass
class Walk:
    visits: dict[str, list[Visit]] = field(default_factory=lambda: defaultdict(list))
    """By screen: its differing forms, the nearest first."""
    taken: dict[Edge, tuple[Visit, Event]] = field(default_factory=dict)
    offered: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By screen: the events that its controls send."""


def controls_of(node: Node) -> Iterator[tuple[Event, Node]]:
    """Not those that a dialog covers, nor the tab that is open."""
    if node.meaning and node.meaning.role == "tab" and node.meaning.checked:
        return
    yield from ((event, node) for event in (node.tap, node.hold, node.fling) if event)
    if node.slide:
        yield node.slide._replace(value="37"), node
    for _, _, child in node.children:
        if not child.mute:
            yield from controls_of(child)


def example_of(app: App, state: State) -> State:
    return patched(state, app.example)


def walk(app: App, start: State, rng: Random | None = None) -> Walk:
    """With `rng`, it picks records at random, and not from the top, and gives things names that a user might."""
    found, seen = Walk(), set()
    waiting = deque([Visit(session.open_app(start, app), ())])
    for kind, screen in app.takes.items():
        shared = {"kind": kind, "title": "10:30", "text": "10:30", "app": "", "id": ""}
        waiting.append(
            Visit(session.open_screen(session.with_session(start, shared=shared), app, screen, ""), (), True)
        )
    counts: Counter[str] = Counter()
    name = rng.choice(start["world"]["alarm_labels"]) if rng else _ANY_TEXT
    while waiting:
        visit = waiting.popleft()
        screen, state = visit.frame["screen"], visit.state
        if counts[screen] >= 6 * _VARIANTS:
            continue
        counts[screen] += 1
        events = list(dict.fromkeys(event for event, _ in controls_of(compose(state, TALL))))
        events = rng.sample(events, len(events)) if rng else events
        # Enter needs no control.
        is_typed_in = any(event.name == "os:focus" for event in events)
        events += [Event("enter")] * (is_typed_in and "enter" in app.edges_from[screen])
        found.offered[screen] |= {event.name for event in events}
        with looking(look_of(state, app.name)):
            edges = {
                event: session.edge_for(Context(state, app, visit.frame, value=event.value), event.name)
                for event in _sampled(events)
            }
            example = _example(Context(state, app, visit.frame), events, name)
        is_new = any(edge and edge not in found.taken for edge in edges.values())
        look = screen, frozenset(edges.values()), tuple(visit.frame["form"].values())
        if not is_new and (look in seen or len(found.visits[screen]) >= _VARIANTS):
            continue
        seen.add(look)
        found.visits[screen].append(visit)
        if example.items() - visit.frame["form"].items():
            filled = session.with_frame(state, form=visit.frame["form"] | example)
            waiting.appendleft(Visit(filled, (*visit.path, Filling(example)), visit.shared))
        for event, edge in edges.items():
            if edge:
                is_first = edge not in found.taken
                found.taken.setdefault(edge, (visit, event))
                after = session.follow(state, event)
                if session.screen_name(after).startswith(f"{app.name}/"):
                    waiting.append(step := Visit(after, (*visit.path, event), visit.shared))
                    # What a new edge leads to is looked at however often its screen has been.
                    counts[step.frame["screen"]] -= 2 * is_first
    return found


def _sampled(events: list[Event]) -> list[Event]:
    by_name = defaultdict(list)
    for event in events:
        if not event.name.startswith("os:"):
            by_name[event.name].append(event)
    return [event for alike in by_name.values() for event in alike[:: -(-len(alike) // _VALUES)]]


def _example(context: Context, events: list[Event], name: str) -> dict[str, str]:
    if example := context.app.views[context.frame["screen"]].example:
        return example(context)
    empty = (event.value for event in events if event.name == "os:focus" and not context.form[event.value])
    return {key: name if key in ("name", "title", "label") else _ANY_TEXT for key in empty}
