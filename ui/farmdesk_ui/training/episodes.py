"""The episodes behind a point of a plot."""

from functools import partial

from PySide6.QtWidgets import QWidget

from farmdesk.records import Outcome
from farmdesk.service.training.api import Stretch
from farmdesk.service.views import EpisodeRow
from farmdesk_ui.desk import Desk
from farmdesk_ui.theme import L
from farmdesk_ui.widgets.dialogs import Dialog
from farmdesk_ui.widgets.episode import EpisodeViewer
from farmdesk_ui.widgets.latest import Latest
from farmdesk_ui.widgets.layout import holder, row
from farmdesk_ui.widgets.page import OrEmpty
from farmdesk_ui.widgets.rows import Row, RowList
from farmdesk_ui.widgets.status import MARKS
from farmdesk_ui.widgets.text import count, hint

MOST_SHOWN = 2000
_WIDTH, _HEIGHT = 1040, 470


async def show_episodes(desk: Desk, parent: QWidget, run: str, stretch: Stretch) -> None:
    page = await desk.api.episodes_of(run, stretch, 0, MOST_SHOWN)
    episodes, viewer = RowList("Episodes"), EpisodeViewer(desk)
    episodes.setFixedWidth(340)
    episodes.show_rows([_row(each) for each in page.rows], str(page.rows[0].number) if page.rows else None)
    advice = "None ended just then. This update learnt from episodes that had ended before it."
    body = OrEmpty(holder(row(episodes, viewer, gap=L, grow=viewer)), "filmstrip", "No episodes", advice)
    body.show_content(bool(page.rows))
    body.setFixedSize(_WIDTH, _HEIGHT)

    async def load() -> None:
        if episodes.key:
            viewer.show_episode(await desk.api.get_episode(run, int(episodes.key)), partial(desk.api.run_frame, run))
            viewer.reveal()

    episodes.picked.connect(Latest(desk, viewer, load).request)
    dialog = Dialog(parent, _title(run, stretch), "Close", hint(_tally(page.total, page.rows)), body, width=_WIDTH)
    dialog.cancel.hide()
    episodes.setFocus()
    await dialog.ask()


def _title(run: str, stretch: Stretch) -> str:
    if stretch.stage != "training":
        return f"{run}: {stretch.stage}, at update {stretch.last:,}"
    first, last = stretch.first + 1, stretch.last + 1
    updates = f"update {last:,}" if first == last else f"updates {first:,} to {last:,}"
    return f"{run}: {stretch.task_id or 'episodes'} played for {updates}"


def _tally(total: int, rows: list[EpisodeRow]) -> str:
    outcomes = [f"{sum(each.outcome is outcome for each in rows):,} {outcome.value}" for outcome in Outcome]
    shown = f", of which {len(rows):,} are listed" * (total > len(rows))
    kept = sum(each.kept for each in rows)
    return f"{count(total, 'episode')}{shown}: {', '.join(outcomes)}. Screens were kept of {kept or 'none'}."


def _row(episode: EpisodeRow) -> Row:
    phase = [] if episode.phase == "task" else [episode.phase]
    about = " · ".join([episode.outcome.capitalize(), count(episode.steps, "step"), *phase, episode.task_id])
    return Row(str(episode.number), episode.instruction, about, MARKS[episode.outcome], "screens" * episode.kept)
