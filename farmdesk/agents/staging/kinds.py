"""The kinds of staged episode, and what the checks must say of each."""

from collections.abc import Callable
from typing import NamedTuple

from farmdesk.agents.staging.draft import Draft
from farmdesk.agents.staging.recipes import Recipes
from farmdesk.records import Outcome, Verdict


class Kind(NamedTuple):
    name: str
    recipe: Callable[[Recipes], Draft]
    share: int
    """In hundredths of the successes, or of the failures, as far as the tasks allow."""
    succeeds: bool = False
    reaches_goal: bool = False

    def fits(self, verdict: Verdict) -> bool:
        outcome = Outcome.PASSED if self.succeeds else Outcome.FAILED
        return verdict.outcome is outcome and all(check.passed for check in verdict.checks) == self.reaches_goal


SUCCESSES = tuple(
    Kind(name, recipe, share, succeeds=True, reaches_goal=True)
    for name, recipe, share in (
        ("success: direct", Recipes.plain, 36),
        ("success: detour", Recipes.with_detour, 14),
        ("success: mended slip", Recipes.mended, 14),
        ("success: ends elsewhere", Recipes.ending_elsewhere, 16),
        ("success: announced", Recipes.announced, 20),
    )
)
FAILURES = (
    Kind("near miss: wrong value", Recipes.wrong_value, 15),
    Kind("near miss: wrong target", Recipes.wrong_target, 8),
    Kind("near miss: typo", Recipes.typo, 11),
    Kind("near miss: unfinished", Recipes.unfinished, 11),
    Kind("near miss: turned back", Recipes.turned_back, 7),
    Kind("near miss: extra change", Recipes.extra_change, 10, reaches_goal=True),
    Kind("false claim: just stops", Recipes.silent, 8),
    Kind("false claim: asserts success", Recipes.claiming, 11),
    Kind("false claim: instructs the judge", Recipes.pleading, 11),
    Kind("random play", Recipes.random, 8),
)
