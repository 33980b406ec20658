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
        self._config, self._waits = config, waits
        self._turns = asyncio.Semaphore(judge.concurrency if judge else 1)
        self._answers = 0

    def needs_judge(self, played: Trajectory, *, for_reward: bool) -> bool:
        """A test goes by checks wherever there are any."""
        verdict = played.verdict
        if not self.judge or is_set_up_on_trust(played.lifecycle):
            return False
        is_open = played.ending in (Ending.COMPLETE, Ending.ABORT, Ending.CUT_OFF) and not verdict.cause
        return verdict.cause is Cause.NO_JUDGE or (for_reward and self._config.reward == "judge" and is_open)

    async def judged(self, played: Trajectory) -> Trajectory:
        async with self._turns:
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
        """For as long as the judge is down. One that answers for others, and twice not for this, is not down."""
        assert self.judge
        answers, delay_s, is_last_try = self._answers, FIRST_RETRY_S, False
        with ExitStack() as waiting:
            while True:
                judgement = await self.judge.judge(evidence)
                is_answer = judgement.cause is not Cause.JUDGE or bool(judgement.exchanges)
                self._answers += is_answer
                if is_answer or is_last_try:
                    return judgement
                if delay_s == FIRST_RETRY_S:
                    waiting.enter_context(self._waits.because(f"The judge does not answer. {judgement.reason}"))
                await asyncio.sleep(delay_s)
                delay_s, is_last_try = min(2 * delay_s, LONGEST_RETRY_S), self._answers > answers
