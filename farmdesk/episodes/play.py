"""An agent playing an episode from start to finish."""

import asyncio
from collections.abc import Callable

from farmdesk.actions import Action
from farmdesk.episodes.agent import Agent
from farmdesk.episodes.episode import Episode
from farmdesk.phones.protocol import Phone
from farmdesk.records import Trajectory
from farmdesk.screen import Screen
from farmdesk.tasks.instances import Instance


async def play(
    phone: Phone,
    instance: Instance,
    agent: Agent,
    *,
    pixels: bool = False,
    watch: Callable[[Screen, Action], None] | None = None,
    pace_s: float = 0,
) -> Trajectory:
    """`watch` is told of each action just before it is taken, and `pace_s` then passes, for people to see it."""
    episode = Episode(phone, instance, pixels=pixels or agent.sees_pixels, elements=agent.sees_elements, helper=agent)
    async with episode:
        player = agent.begin(instance)
        while not episode.done:
            action, note = await player.decide(episode.screen)
            if watch:
                watch(episode.screen, action)
            # Also with no pace: a simulator never waits, so nothing else would get a turn.
            await asyncio.sleep(pace_s)
            await episode.step(action, note)
        return await episode.finish()
