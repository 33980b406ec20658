"""Making a label set of staged episodes: `python -m farmdesk.service.audits.making`.

It takes minutes of processor time, which in the service's own process would hold up the wall. It reads an `Order`,
and prints a line of JSON for each bit of progress. It ends when nobody reads them, however its parent died.
"""

import asyncio
import json
import os
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from farmdesk.agents.staging.stage import Stage, Staged
from farmdesk.errors import FarmDeskError
from farmdesk.judges.evidence import Evidence
from farmdesk.service.audits.orders import Order, none_usable
from farmdesk.service.wire import error_to_json
from farmdesk.sim.paint import Drawing
from farmdesk.store.episodes import Seen, stored_form
from farmdesk.store.frames import Frames
from farmdesk.store.label_sets import VERDICTS, LabelSets, NewItem, item_of
from farmdesk.store.label_tables import LabelEntry
from farmdesk.store.workspace_store import open_workspace
from farmdesk.workspace import Workspace

AUTHOR = "state checks"
# Painting holds the interpreter for a fifth of a frame's time, so more threads would only wait.
_MOST_THREADS = 6
_EPISODES_AHEAD = 4
_FRAMES_REMEMBERED = 64


class _Painting(NamedTuple):
    number: int
    staged: Staged
    frames: list[Future[str]]


async def make(order: Order, tell: Callable[..., None]) -> None:
    workspace, stage = Workspace(order.workspace), Stage(order.seed)
    sets = LabelSets(open_workspace(workspace), Frames(workspace.frames))
    for done, task in enumerate(order.tasks):
        tell(progress=("Trying the tasks", done, len(order.tasks)))
        await stage.admit(task)
    if sum(map(len, stage.unusable.values())) == len(order.tasks):
        raise none_usable(order.task_set, stage.unusable)
    present = {each.row.item for each in sets.standings(order.label_set)} if order.label_set in sets.all() else set()
    if len(present) < order.episodes:
        await _add_episodes(order, stage, sets, present, tell)
    tell(unusable=stage.unusable)


async def _add_episodes(
    order: Order, stage: Stage, sets: LabelSets, present: set[str], tell: Callable[..., None]
) -> None:
    """Those that an earlier try has left are played again, as later ones depend on them, but not painted."""
    waiting: deque[_Painting] = deque()

    def add_all_but(most: int) -> None:
        while len(waiting) > most:
            sets.add(order.label_set, [_item(waiting.popleft())], sets.frames, "state")

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as painters:
        # The episodes of a pair share about half of their screens.
        @lru_cache(_FRAMES_REMEMBERED)
        def frame_of(picture: Drawing) -> Future[str]:
            return painters.submit(lambda: sets.frames.put(picture.image()))

        number, episodes = 0, stage.episodes()
        while number < order.episodes and (staged := await anext(episodes, None)):
            number += 1
            tell(progress=("Making episodes", number - 1 - len(waiting), order.episodes))
            if str(number) not in present:
                pictures = (screen.picture for screen in Evidence.played(staged.trajectory).screens)
                frames = [frame_of(each) for each in pictures if isinstance(each, Drawing)]
                waiting.append(_Painting(number, staged, frames))
                add_all_but(_EPISODES_AHEAD)
        add_all_but(0)


def _item(painting: _Painting) -> NewItem:
    number, (kind, task, played), frames = painting
    shown = Evidence.played(played)
    episode = stored_form(played, None, "", None)
    episode.task, episode.detail.criteria = task.to_json(), played.criteria
    episode.summary.number, episode.summary.kept = number, True
    episode.detail.screens = tuple(
        Seen(frame=frame.result(), package=screen.package, elements=screen.elements, action=action, note="")
        for screen, action, frame in zip(shown.screens, (*shown.actions, None), frames, strict=True)
    )
    truth = VERDICTS[played.verdict.outcome]
    label = LabelEntry(label_set="", item="", author=AUTHOR, at=datetime.now(UTC), label=truth)
    # No verdict is recorded, as the checks' own would pose as a judge that is never wrong.
    return NewItem(item_of(str(number), episode, verdict=None, kind=kind), episode, labels=[label])


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        try:
            asyncio.run(make(Order.model_validate_json(sys.stdin.buffer.read()), _tell))
        except FarmDeskError as error:
            _tell(**error_to_json(error))
    # An orderly exit would complain of the broken pipe once more.
    os._exit(0)
