"""What the figures mean, in words."""

from collections.abc import Mapping, Sequence

from farmdesk.service.calibration.api import Figures, Interval, Slice, Trust

FEWEST_LABELS, FEWEST_TASKS = 30, 10
MOST_WRONGLY_PASSED, MOST_MISSED = 0.1, 0.2

_LEADS: dict[Trust, str] = {
    "low": "Do not train on these verdicts.",
    "unproven": "These verdicts are not yet shown to be safe to train on.",
    "high": "These verdicts can be trusted on episodes like these.",
}


def on_trust(
    found: Figures, kinds: Sequence[Slice], labels: int, tasks: int, aside: Mapping[str, int], truth: str
) -> tuple[Trust, str]:
    if not labels:
        if aside["doubtful"]:
            return "unknown", "Doubtful picks give no estimate, and are counted only in the development part."
        if aside["unscored"] or aside["unjudged"]:
            return "unknown", "No labelled item has a verdict yet. Have a judge score the set."
        return "unknown", "No item has both a label and a verdict yet. Label some, and the report fills in."
    if labels < FEWEST_LABELS or tasks < FEWEST_TASKS:
        need = f"It takes at least {FEWEST_LABELS} items of {FEWEST_TASKS} tasks"
        return (
            "unknown",
            f"Too few labels to say how far to trust the verdicts. {need}; here it is {labels:,} of {tasks:,}.",
        )
    intervals = found.intervals
    if "recall" not in intervals or "false_pass_rate" not in intervals:
        return (
            "unknown",
            "Every label is the same, so only one kind of error could show. Add episodes of the other kind.",
        )
    missed = _rest(intervals["recall"])
    # Precision depends on how many episodes succeed, and a set of staged ones fixes that at will.
    if truth == "state" or "precision" not in intervals:
        wrong = intervals["false_pass_rate"]
        words = f"They pass {_told(wrong)} of the failures"
    else:
        wrong = _rest(intervals["precision"])
        words = f"Of their passes, {_told(wrong)} are false"
    # A policy will find the one trick that works, however rare it is in the set.
    rates = {kind.name: rate for kind in kinds if (rate := kind.intervals.get("false_pass_rate"))}
    tricks = [f"{name} {_told(rate)}" for name, rate in rates.items() if rate.low > MOST_WRONGLY_PASSED]
    trust: Trust = "unproven"
    if tricks or wrong.low > MOST_WRONGLY_PASSED or missed.low > MOST_MISSED:
        trust = "low"
    elif wrong.high <= MOST_WRONGLY_PASSED and missed.high <= MOST_MISSED:
        trust = "high"
    more = " More tasks narrow the intervals most." * (trust == "unproven")
    more += f" Wrongly passed, by kind: {', '.join(tricks[:3])}." * bool(tricks)
    return trust, f"{_LEADS[trust]} {words}, and they miss {_told(missed)} of the successes.{more}"


def caveats(aside: Mapping[str, int], weighted: bool, truth: str) -> str:
    said = {
        "The truth here is a simulator's state checks, not people's labels.": truth == "state",
        "Measures are weighted by each item's chance of being sampled; counts are not.": weighted,
        "Labels that were not blind may flatter the judge.": aside["not_blind"],
        "Error rates do not carry to another run or policy: label afresh as training moves on.": truth == "people",
        "Real phones and real agents may fool the judge in other ways.": truth == "state",
    }
    return " ".join(words for words, holds in said.items() if holds)


def on_difference(changes: Mapping[str, Interval], shared: int, differing: int) -> str:
    if not shared:
        return "No labelled item has a verdict from both."
    found = [
        more if change.low > 0 else less
        for name, more, less in (
            ("agreement", "is right more often", "is right less often"),
            ("false_pass_rate", "passes more failures", "passes fewer failures"),
        )
        if (change := changes.get(name)) and not change.low <= 0 <= change.high
    ]
    finding = f"The second {' and '.join(found)}." if found else "These labels do not show that either is better."
    return f"They differ on {differing:,} of the {shared:,} that both scored. {finding}"


def _rest(share: Interval) -> Interval:
    return Interval(value=1 - share.value, low=1 - share.high, high=1 - share.low)


def _told(share: Interval) -> str:
    return f"{share.value:.0%} ({share.low * 100:.0f}\N{EN DASH}{share.high:.0%})"
