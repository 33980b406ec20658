"""What an episode earns, by its checks or by a judge that is waited for."""

import asyncio
from contextlib import ExitStack
from dataclasses import replace

from farmdesk.episodes.lifecycle import is_set_up_on_trust
from farmdesk.episodes.scoring import training_reward
from farmdesk.judges.evidence import Evidence
from farmdesk.judges.protocol import Judge
from farmdesk.judges.verdicts import judged
from farmdesk.records import Cause, Ending, Judgement, Outcome, Trajectory
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.experience import Rollout
from farmdesk_trainer.policies.protocol import PolicyStep
from farmdesk_trainer.waits import Waits

FIRST_RETRY_S = 1.0
LONGEST_RETRY_S = 30


class Rewards:
    def __init__(self, config: TrainConfig, judge: Judge | None, waits: Waits) -> None:
        self.judge = judge
        self.chore_judge = _ChoreJudge(judge) if judge else None
        """For the agent's steps of setup and teardown."""
        self._config, self._waits = config, waits
        self._turns = asyncio.Semaphore(judge.concurrency if judge else 1)
        self._answered: Evidence | None = None

    async def ready(self) -> None:
        """Between a phone's episodes: waits out an outage that a setup or a teardown has met."""
        if self.chore_judge and self.chore_judge.unanswered:
            await self._ask_patiently(self.chore_judge.unanswered.pop())

    def needs_judge(self, played: Trajectory, *, for_reward: bool) -> bool:
        """A test goes by checks wherever there are any."""
        verdict = played.verdict
        if not self.judge or is_set_up_on_trust(played.lifecycle):
            return False
        is_open = played.ending in (Ending.COMPLETE, Ending.ABORT, Ending.CUT_OFF) and not verdict.cause
        return verdict.cause is Cause.NO_JUDGE or (for_reward and self._config.reward == "judge" and is_open)

    async def judged(self, played: Trajectory) -> Trajectory:
        judgement = await self._ask_patiently(Evidence.played(played))
        known = played.verdict if played.verdict.cause else replace(played.verdict, checks=())
        return replace(played, verdict=judged(played.ending, known, judgement))

    def rollout(
        self, played: Trajectory, steps: list[PolicyStep], credits: list[float], truth: bool | None = None
    ) -> Rollout | None:
        verdict = played.verdict
        if verdict.outcome is Outcome.UNSCORED or not steps:
            return None
        reward = training_reward(played.ending, verdict, self._config.rubric_credit)
        return Rollout(
            steps, credits, reward, verdict.outcome is Outcome.PASSED, played.ending is Ending.CUT_OFF, truth
        )

    async def _ask_patiently(self, evidence: Evidence) -> Judgement:
        """For as long as the judge is down. One that still answers for an earlier episode only fails on this one."""
        delay_s, is_last_try = FIRST_RETRY_S, False
        with ExitStack() as waiting:
            while (judgement := await self._ask(evidence)).cause is Cause.JUDGE and not is_last_try:
                earlier = self._answered
                is_up = (await self._ask(earlier)).cause is not Cause.JUDGE if earlier else bool(judgement.exchanges)
                if is_up and judgement.exchanges:
                    break
                # It may have come back between the two questions.
                if is_last_try := is_up:
                    continue
                if delay_s == FIRST_RETRY_S:
                    waiting.enter_context(self._waits.because(f"The judge does not answer. {judgement.reason}"))
                await asyncio.sleep(delay_s)
                delay_s = min(2 * delay_s, LONGEST_RETRY_S)
        return judgement

    async def _ask(self, evidence: Evidence) -> Judgement:
        assert self.judge
        async with self._turns:
            judgement = await self.judge.judge(evidence)
        # What a first stage decides by itself is no sign of life from the model.
        if judgement.cause is not Cause.JUDGE and (judgement.exchanges or not self.judge.hosts):
            self._answered = evidence
        return judgement


class _ChoreJudge:
    """It does not wait, since a teardown holds up a pause. It keeps what it failed on, for `Rewards.ready`."""

    def __init__(self, judge: Judge) -> None:
        self.version, self.hosts, self.concurrency = judge.version, judge.hosts, judge.concurrency
        self.unanswered: list[Evidence] = []
        self._judge = judge

    async def judge(self, evidence: Evidence) -> Judgement:
        if (judgement := await self._judge.judge(evidence)).cause is Cause.JUDGE:
            self.unanswered.append(evidence)
        return judgement
