"""What would make a long run's memory climb: garbage, a learner on many threads, and caches that fill slowly."""

import asyncio
import gc
import threading
import weakref
from collections import deque
from dataclasses import dataclass

import pytest

from farmdesk.runs.crew import Crew
from farmdesk.sim import art, look
from farmdesk_trainer.learner import Learner
from tests.trainer.context import ONE_TAP, SMALL, Context


@dataclass
class CrewedContext(Context):
    async def on_each_phone(self, work):
        await Crew(self.phones).on_each_phone(work)

    async def record(self, trajectory, **_):
        """Keeps nothing."""


@pytest.fixture
def garbage():
    """Gives the kinds of all that only the collector could free."""

    def kinds():
        gc.collect()
        return {type(each).__name__ for each in gc.garbage}

    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    yield kinds
    gc.set_debug(0)
    gc.garbage.clear()


async def test_what_was_played_is_freed_as_soon_as_it_is_done_with(tmp_path, garbage):
    context = CrewedContext(tmp_path, SMALL, [ONE_TAP])
    await context.train(2)
    assert not garbage() & {"Episode", "Trajectory", "Step", "Element", "Source"}


async def test_every_update_is_on_one_thread_that_does_no_odd_jobs(tmp_path, monkeypatch):
    threads, learn = set(), Learner.learn
    monkeypatch.setattr(Learner, "learn", lambda *given: threads.add(threading.current_thread()) or learn(*given))
    await Context(tmp_path, SMALL, [ONE_TAP]).train(3)
    assert len(threads) == 1
    assert not threads & set(await asyncio.gather(*(asyncio.to_thread(threading.current_thread) for _ in range(50))))


def test_a_rarely_used_cache_forgets_as_the_others_fill(monkeypatch):
    monkeypatch.setattr(look, "_cached", deque())
    monkeypatch.setattr(look, "_MOST_CACHED", 10)
    rare, busy = (look.cached()(lambda number: [number]) for _ in range(2))
    first = rare(0)
    for number in range(9):
        busy(number)
    assert rare(0) is first
    busy(9)
    assert rare(0) is not first


def test_pictures_of_a_whole_screen_are_not_kept_by_the_dozen():
    pictures = [weakref.ref(art.picture("sea", str(seed), "", (1080, 2400))) for seed in range(6)]
    assert [bool(each()) for each in pictures] == [False] * 4 + [True] * 2
