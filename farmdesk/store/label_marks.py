"""A label's marks for each step, which are a string of R (right), W (wrong) and _ (unmarked)."""

from farmdesk.store.episodes import StoredEpisode


def action_steps(episode: StoredEpisode) -> list[int]:
    """Their places, from 0."""
    return [place for place, seen in enumerate(episode.detail.screens) if seen.action]


def reflection_steps(episode: StoredEpisode) -> list[int]:
    screens = episode.detail.screens
    return [place for place, seen in enumerate(screens) if seen.deliberation and seen.deliberation.reflection]


def misplaced_marks(episode: StoredEpisode, actions: str, reflections: str) -> str | None:
    for what, marks, steps in (
        ("action", actions, action_steps(episode)),
        ("reflection", reflections, reflection_steps(episode)),
    ):
        if stray := [place for place, mark in enumerate(marks) if mark != "_" and place not in steps]:
            return f"step {stray[0] + 1} has no {what} to mark; mark only the steps that have one"
    return None
