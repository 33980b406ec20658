from farmdesk.sim import Simulator
from tests.sim.driver import tap, texts, write


def test_a_lap_counts_from_the_one_before_and_reset_clears_them():
    sim = Simulator()
    tap(sim, "Clock", "Stopwatch", "Start", "lap")
    sim.step({"type": "wait", "seconds": 10})
    tap(sim, "lap")
    assert [(lap["seconds"], lap["total"]) for lap in sim.state()["apps"]["clock"]["laps"]] == [(2, 2), (12, 14)]
    tap(sim, "Reset")
    assert texts(sim, "lap_time") == []


def test_a_night_is_measured_across_midnight():
    sim = Simulator()
    sim.patch({"apps.clock.bedtime.wake": 7 * 3600})
    tap(sim, "Clock", "bedtime", "sleep")
    write(sim, "23\n30\n")
    assert texts(sim, "length") == ["7 h 30 min of sleep"]
