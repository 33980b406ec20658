"""An environment's phone, from its lease to its release, and the episodes that are played on it."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack

from farmdesk.actions import Action
from farmdesk.episodes.agent import Decision, Helper
from farmdesk.episodes.episode import Episode
from farmdesk.episodes.lifecycle import is_set_up_on_trust
from farmdesk.errors import PhoneFault
from farmdesk.gym.options import Options
from farmdesk.gym.plan import Plan
from farmdesk.gym.unscored import Unscored
from farmdesk.judges.verdicts import judge_played
from farmdesk.phones.leases import phone_lease
from farmdesk.phones.mobilegym import Browsers
from farmdesk.phones.protocol import Phone
from farmdesk.phones.simulated import SimPhone
from farmdesk.records import Cause, Trajectory
from farmdesk.runs.holding import hold
from farmdesk.runs.phones import require_distinct
from farmdesk.runs.steward import Steward
from farmdesk.store.saved_phones import SavedPhones
from farmdesk.store.traces import Traces
from farmdesk.store.workspace_store import open_workspace
from farmdesk.tasks.instances import Template

HOLDER = "a Gymnasium environment"


class Sitting:
    """The phone is leased at the first episode, as Gymnasium makes environments only to look at their spaces."""

    def __init__(self, plan: Plan, options: Options) -> None:
        self._plan, self._options = plan, options
        database = open_workspace(plan.workspace)
        self._saved = SavedPhones(database)
        tasks = [template.task for template in plan.templates]
        self._steward = Steward(plan.workspace, Traces(database), HOLDER, tasks, {plan.phone.id: plan.phone.tags})
        self._phone: Phone | None = None
        self._is_leased = plan.phone.owned
        self._lease, self._playing = AsyncExitStack(), AsyncExitStack()

    async def begin(self, templates: Sequence[Template], seed: int) -> Episode:
        """Of the first task that the phone may be given. Raises `Unscored` if it has no start."""
        await self._playing.aclose()
        phone, steward, options = await self._opened(), self._steward, self._options
        helper = Helper(self._plan.helper, guard=steward.guard(phone.id), judge=self._plan.judge)
        try:
            await steward.prepare(phone, helper)
        except PhoneFault as fault:
            await self._drop()
            raise Unscored(Cause.PHONE, str(fault)) from None
        for template in templates:
            if claim := steward.claim(phone, template):
                break
        else:
            cause, reason, _ = steward.obstacle(phone, templates[0]) or (Cause.DIRTY, "Its account is in use", True)
            raise Unscored(cause, f"{phone.id} cannot be given task {templates[0].task.id}. {reason}")
        async with AsyncExitStack() as playing:
            playing.enter_context(claim)
            pixels = bool(options.has_pixels or options.render_mode or self._plan.judge)
            instance = template.draw(seed, options.split)
            episode = Episode(phone, instance, pixels=pixels, elements=options.has_elements, helper=helper)
            await playing.enter_async_context(steward.minding(episode))
            await playing.enter_async_context(episode)
            self._playing = playing.pop_all()
        if episode.done:
            verdict = (await self._finish(episode)).verdict
            raise Unscored(verdict.cause or Cause.SETUP, verdict.reason)
        return episode

    async def step(self, episode: Episode, action: Action) -> Trajectory | None:
        """The whole of it, torn down and judged, if this has ended it."""
        await episode.take(Decision(action))
        return await self._finish(episode) if episode.done else None

    async def close(self) -> None:
        async with self._lease:
            try:
                await self._playing.aclose()
            finally:
                await self._drop()

    async def _finish(self, episode: Episode) -> Trajectory:
        async with self._playing:
            played = await episode.finish()
        verdict, judge = played.verdict, self._plan.judge
        if verdict.cause is Cause.PHONE or episode.left == "owed":
            await self._drop()
        if judge and verdict.cause is Cause.NO_JUDGE and not is_set_up_on_trust(played.lifecycle):
            played = await judge_played(judge, played)
        if played.verdict.cause is Cause.LOGIN_WALL and self._plan.phone.kind == "adb":
            await asyncio.to_thread(self._saved.flag, played.phone_id, played.verdict.reason)
        return played

    async def _opened(self) -> Phone:
        workspace, plan = self._plan.workspace, self._plan.phone
        if not self._is_leased:
            await require_distinct(workspace, [plan])
            self._lease.enter_context(await asyncio.to_thread(phone_lease(workspace, plan.id).take, HOLDER))
            self._is_leased = True
        if self._phone is None:
            self._phone = SimPhone(plan.id) if plan.kind == "sim" else await hold(self._saved, plan, Browsers())
        return self._phone

    async def _drop(self) -> None:
        """The next episode reconnects."""
        phone, self._phone = self._phone, None
        if phone:
            await phone.close()
