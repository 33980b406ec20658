"""The judgements that several kinds of judge give."""

from farmdesk.records import Cause, Finding, Judgement, Outcome


def scored(passed: bool, reason: str, parts: tuple[Finding, ...] = ()) -> Judgement:
    return Judgement(Outcome.PASSED if passed else Outcome.FAILED, reason, parts=parts)


def already_done(sign: str) -> Judgement:
    why = f"The goal already held at the start; have setup or teardown undo it. {sign}"
    return Judgement(Outcome.UNSCORED, why, Cause.ALREADY_DONE)


def beyond_it(reason: str) -> Judgement:
    """The task lacks what this kind of judge goes by. That is no fault, and asking again cannot help."""
    return Judgement(Outcome.UNSCORED, reason, Cause.NO_JUDGE)


def as_finding(name: str, judgement: Judgement) -> Finding:
    met = None if judgement.outcome is Outcome.UNSCORED else judgement.outcome is Outcome.PASSED
    return Finding(name, met, judgement.reason)
