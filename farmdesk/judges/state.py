"""The task's own checks, as a judge."""

from farmdesk.judges.evidence import Evidence
from farmdesk.judges.outcomes import already_done, beyond_it, scored
from farmdesk.records import Exchange, Finding, Judgement


async def judge_by_state(evidence: Evidence, _: list[Exchange]) -> Judgement:
    checks, is_task = evidence.checks, evidence.phase == "task"
    if not checks:
        return beyond_it("The episode has no checks to go by; give its task some, or use a model judge")
    parts = [Finding(check.name, check.passed, check.found) for check in checks]
    reason = f"{sum(check.passed for check in checks)} of {len(checks)} checks passed"
    if is_task and evidence.side_effects:
        parts.append(Finding("nothing else changed", False, "; ".join(evidence.side_effects)))
        reason += f"; unexpected: {parts[-1].reason}"
    passed = all(part.met for part in parts)
    if evidence.criteria.statements:
        if passed:
            return beyond_it(
                "The checks pass, but the task also has statements for a model to judge; use a model judge"
            )
    elif is_task and all(check.held_at_start for check in checks):
        return already_done("Every check passed before the first step.")
    return scored(passed, reason, tuple(parts))
