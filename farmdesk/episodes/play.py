"""An agent playing an episode from start to finish."""

from farmdesk.episodes.agent import Agent, Helper
from farmdesk.episodes.episode import Episode
from farmdesk.phones.protocol import Phone
from farmdesk.records import Trajectory
from farmdesk.tasks.instances import Instance


def episode_for(phone: Phone, instance: Instance, helper: Helper, *, pixels: bool = False) -> Episode:
    """One that sees what the agent needs."""
    agent = helper.agent
    return Episode(phone, instance, pixels=pixels or agent.sees_pixels, elements=agent.sees_elements, helper=helper)


async def play_through(episode: Episode, helper: Helper) -> Trajectory:
    async with episode:
        await episode.play_out(helper.agent.begin(episode.instance), helper.watch)
        if helper.watch and episode.screen.picture:
            episode.show(helper.watch)
        return await episode.finish()


async def play(phone: Phone, instance: Instance, agent: Agent) -> Trajectory:
    helper = Helper(agent)
    return await play_through(episode_for(phone, instance, helper), helper)
