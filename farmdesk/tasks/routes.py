"""The way that a walk through an app took, as moves through the screen."""

from msgspec.structs import astuple

from farmdesk.sim import session
from farmdesk.sim.inspection.walk import TALL, Filling, controls_of
from farmdesk.sim.layout import Event, elements_of
from farmdesk.sim.navigation import App
from farmdesk.sim.paths import State
from farmdesk.sim.system.display import compose
from farmdesk.tasks.demonstration import selector_for
from farmdesk.tasks.parts import Move, Selector


def moves_along(app: App, start: State, path: tuple[Event | Filling, ...]) -> list[Move] | None:
    """From the home screen. None if it has a step that no move makes, such as a swipe."""
    state, moves = session.open_app(start, app), [Move(tap=Selector(text=app.label))]
    for step in path:
        shown = session.front(state)
        assert shown
        frame, tree = shown[1][-1], compose(state, TALL)
        controls = dict(reversed(list(controls_of(tree))))
        if isinstance(step, Filling):
            for name, text in step.values.items():
                if text == frame["form"].get(name):
                    continue
                if Event("os:focus", name) in controls:
                    moves += [Move(tap=Selector(id=name, role="field"))] * (
                        frame["focus"] != name or len(step.values) > 1
                    )
                    moves += [Move(tap=Selector(id="clear"))] * bool(frame["form"][name]) + [Move(type=text)]
                elif all(Event("key", key) in controls for key in text):
                    moves += [Move(tap=Selector(id="key", text=key)) for key in text]
                else:
                    return None
            state = session.with_frame(state, form=frame["form"] | step.values)
            continue
        if step == Event("enter") and step not in controls:
            moves.append(Move(press="enter"))
        elif (node := controls[step]).meaning and step in (node.tap, node.hold):
            elements, meaning = elements_of(tree), node.meaning
            alike = (
                at
                for at, each in enumerate(elements)
                if (each.role, each.id, each.text, each.detail) == astuple(meaning)[:4]
            )
            if (index := next(alike, None)) is None:
                return None
            selector = selector_for(index, elements)
            moves.append(Move(tap=selector) if step == node.tap else Move(long_press=selector))
        else:
            return None
        state = session.follow(state, step)
    return moves


def in_words(move: Move) -> str:
    if selector := move.tap or move.long_press:
        return f"{'Tap' if move.tap else 'Hold'} {selector.text or selector.detail or selector.id or selector.role}"
    return f"Press {move.press}" if move.press else f"Type {move.type}"
