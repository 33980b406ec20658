"""What an agent does beside its task. Each is found by trying the screen's controls, so it knows no app."""

from collections.abc import Iterator
from random import Random

from farmdesk.actions import Action
from farmdesk.agents.staging.draft import Draft, Unfit
from farmdesk.screen import Element
from farmdesk.tasks.aiming import scroll

BACK, HOME = Action("back"), Action("home")
_CONTROLS_TRIED = 6
_WALKS, _WALK_STEPS = 40, 4


def detour(draft: Draft, rng: Random) -> Draft:
    """Looks at something else and comes back, having changed nothing."""
    ways = [(tap, *[BACK] * backs) for _, tap in _some_taps(draft, rng) for backs in (1, 2)]
    if (down := scroll(draft.elements, down=True)) and (up := scroll(draft.elements, down=False)):
        ways.insert(rng.randrange(len(ways) + 1), (down, up))
    for first, *rest in ways:
        away = draft.then(first)
        if away.elements != draft.elements and away.keeps(draft) and (back := away.then(*rest)).is_back_at(draft):
            return back
    raise Unfit


def leave(draft: Draft, rng: Random) -> Draft:
    """Ends on another screen, having changed nothing more."""
    home = draft.then(HOME)
    ways = [draft.then(BACK), home, *(home.then(tap) for _, tap in _some_taps(home, rng)[:2])]
    if not (away := [each for each in ways if each.elements != draft.elements and each.keeps(draft)]):
        raise Unfit
    return rng.choice(away)


def flips(draft: Draft) -> Iterator[Draft]:
    """Each way to make a lasting change with one tap, of a switch that then shows it."""
    for element, tap in draft.taps():
        if element.checked is not None:
            after = draft.then(tap)
            if not after.keeps(draft) and any(_is_flipped(element, shown) for shown in after.elements):
                yield after


def stray_change(draft: Draft, rng: Random) -> Draft:
    """Flips a switch on this screen or, if it has none, a few screens on."""
    for walk in range(_WALKS):
        here = draft.then(HOME) if walk % 2 else draft
        for _ in range(_WALK_STEPS):
            if changed := list(flips(here)):
                return rng.choice(changed)
            onward = (here.then(tap) for _, tap in _some_taps(here, rng))
            here = next((each for each in onward if each.elements != here.elements and each.keeps(here)), here)
    raise Unfit


def undo(draft: Draft, earlier: Draft) -> Draft:
    """One tap that brings back an earlier screen, with all as it then was."""
    for _, tap in draft.taps():
        if (after := draft.then(tap)).is_back_at(earlier):
            return after
    raise Unfit


def _some_taps(draft: Draft, rng: Random) -> list[tuple[Element, Action]]:
    taps = list(draft.taps())
    return rng.sample(taps, min(len(taps), _CONTROLS_TRIED))


def _is_flipped(before: Element, after: Element) -> bool:
    return (before.id, before.text, before.bounds) == (after.id, after.text, after.bounds) and (
        before.checked != after.checked
    )
