"""The episode that taught an entry."""

from collections.abc import Callable
from functools import partial

from farmdesk.agents.memory.entries import Origin
from farmdesk.errors import BadInput
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import M
from farmdesk_ui.widgets.controls import Button
from farmdesk_ui.widgets.episode import EpisodeViewer
from farmdesk_ui.widgets.layout import Card, row
from farmdesk_ui.widgets.text import heading


class SourceEpisode(Card):
    def __init__(self, desk: Desk, go_back: Callable[[], None]) -> None:
        title, viewer = heading(), EpisodeViewer(desk)
        back = Button("Back", "arrow-left", go_back, tip="Back to the memory", key="Esc")
        super().__init__(row(back, title, gap=M, grow=title), viewer, margin=M, grow=viewer)
        self._api, self._title, self.viewer = desk.api, title, viewer

    async def load(self, origin: Origin) -> None:
        try:
            episode = await self._api.get_episode(origin.run, origin.episode or 0)
        except BadInput:
            episode = None
        # Another run may have taken the name.
        if not episode or (episode.row.task_id, episode.row.seed) != (origin.task_id, origin.seed):
            raise BadInput(f"Episode {origin.episode} cannot be opened, as run {origin.run} was deleted")
        self._title.setText(f"Episode {origin.episode} of {origin.run}")
        self.viewer.show_episode(episode, partial(self._api.run_frame, origin.run))
        self.viewer.reveal()
