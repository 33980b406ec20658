"""The curves that follow from a batch of episodes."""

from statistics import fmean

from farmdesk_trainer.experience import Batch


def batch_measures(batch: Batch, version: int) -> dict[str, float]:
    """Episodes that are not learnt from count too, since leaving out the long or the settled ones would mislead."""
    every = batch.groups + batch.over_age + batch.no_signal
    measures = {"staleness": fmean(group.staleness(version) for group in batch.groups or every)}
    if batch.no_signal:
        measures["no_signal"] = len(batch.no_signal) / len(every)
    for phase in {group.phase for group in every}:
        rollouts = [each for group in every if group.phase == phase for each in group.rollouts]
        measures["success" if phase == "task" else f"success/{phase}"] = fmean(each.success for each in rollouts)
        if phase == "task":
            measures["reward/task"] = fmean(each.reward for each in rollouts)
            measures["reward/shaping"] = fmean(sum(each.shaping) for each in rollouts)
        if known := [each for each in rollouts if each.truth is not None]:
            measures["judge/success"] = fmean(each.success for each in known)
            measures["judge/truth"] = fmean(bool(each.truth) for each in known)
            measures["judge/false_pass"] = fmean(each.success and not each.truth for each in known)
    return measures
