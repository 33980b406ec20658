from farmdesk.sim import Simulator
from farmdesk.sim.apps.weather.parts import degrees, speed
from tests.sim.driver import tap, texts, where


def test_units_are_converted():
    assert (degrees(-10, "fahrenheit"), degrees(21, "celsius"), speed(36, "ms")) == ("14°", "21°", "10 m/s")


def test_the_default_city_cannot_be_removed():
    sim = Simulator()
    tap(sim, "Weather", "cities", "options", "remove")
    assert texts(sim, "toast") == ["Make another city the default first"]


def test_a_new_city_has_the_same_forecast_whenever_it_is_added_that_day():
    early, late = Simulator(), Simulator()
    late.step({"type": "wait", "seconds": 30})
    for sim in (early, late):
        tap(sim, "Weather", "cities", "add", "town")
    assert early.state()["apps"]["weather"] == late.state()["apps"]["weather"] != Simulator().state()["apps"]["weather"]


def test_a_forecast_that_has_run_out_is_fetched_again():
    sim = Simulator()
    sim.patch({"os.time": sim.state()["os"]["time"] + 30 * 86_400})
    tap(sim, "Weather", "day")
    assert where(sim) == "weather/day"
