from calendar import timegm

import pytest

from farmdesk.sim import Simulator
from farmdesk.sim.apps.calendar.data import BLANK, falls_on
from tests.sim.driver import tap, texts, where, write


def midnight(*date):
    return timegm((*date, 0, 0, 0))


@pytest.mark.parametrize(
    ("repeat", "date", "falls"),
    [
        ("daily", (2026, 1, 30), False),
        ("weekly", (2026, 2, 7), True),
        ("weekly", (2026, 2, 14), False),
        ("monthly", (2026, 2, 28), False),
        ("monthly", (2026, 3, 31), True),
        ("yearly", (2026, 3, 31), False),
        ("yearly", (2027, 1, 31), True),
    ],
)
def test_a_repeating_event_falls_on_its_days_but_not_on_skipped_ones(repeat, date, falls):
    event = BLANK | {"start_at": midnight(2026, 1, 31) + 3600, "repeat": repeat, "skipped": [midnight(2026, 2, 14)]}
    assert falls_on(event, midnight(*date)) == falls


def test_an_event_must_end_after_it_starts():
    sim = Simulator()
    tap(sim, "Calendar", "create")
    write(sim, "Tea")
    tap(sim, "end", "08", "enter", "save")
    assert (where(sim), texts(sim, "toast")) == ("calendar/create", ["The event must end after it starts"])


def test_saving_an_untouched_event_changes_nothing():
    events = Simulator().state()["apps"]["calendar"]["events"]
    for event in [each for each in events if each["all_day"] or each["repeat"] != "never"]:
        sim = Simulator()
        tap(sim, "Calendar", "search")
        write(sim, event["title"])
        tap(sim, "event", "edit", "save")
        assert sim.state()["apps"]["calendar"] == Simulator().state()["apps"]["calendar"]


def test_shared_text_becomes_an_event():
    sim = Simulator()
    tap(sim, "Weather", "share", "Calendar", "save")
    assert sim.state()["apps"]["calendar"]["events"][-1]["title"].startswith("Weather in")
