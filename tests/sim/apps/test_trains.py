import pytest

from farmdesk.sim import Simulator
from farmdesk.sim.apps.trains import fares
from farmdesk.sim.formats import DAY_S
from farmdesk.sim.patching import patched
from farmdesk.sim.state import new_state
from tests.sim.driver import press, tap, texts, where, write


def phone(patch=None):
    sim = Simulator.of(patched(new_state(3), patch or {}))
    sim.step({"type": "open_app", "app": "trains"})
    return sim


def data(sim, app="trains"):
    return sim.snapshot()["apps"][app]


def order(sim):
    tap(sim, "search", "train", "cabin")


@pytest.mark.parametrize(("days", "fee"), [(0, 400), (1, 400), (2, 200), (7, 200), (8, 0)])
def test_a_refund_costs_more_the_nearer_the_day(days, fee):
    assert fares.refund_fee({"day": days * DAY_S, "price": 2000}, now=3600) == fee


def test_each_passenger_gets_a_seat_and_a_fare_of_their_own():
    sim = phone({"apps.trains.passengers.p1.age": "child"})
    order(sim)
    tap(sim, data(sim)["passengers"][1]["name"], "pay", "buy")
    adult, child = data(sim)["tickets"][-2:]
    assert child["price"] == adult["price"] // 2
    assert child["seat"] != adult["seat"]
    assert child["code"] == adult["code"]


def test_a_refund_goes_back_to_the_wallet_less_its_fee():
    sim = phone()
    before = data(sim, "wallet")["balance"]
    order(sim)
    tap(sim, "pay", "Coinfold balance", "buy", "ticket", "refund", "enter")
    assert data(sim, "wallet")["balance"] == before - data(sim)["tickets"][-1]["price"] // 5


def test_too_little_credit_buys_nothing():
    sim = phone({"apps.trains.credit": 100})
    before = data(sim)
    order(sim)
    tap(sim, "pay", "Travel credit", "buy")
    assert texts(sim, "toast") == ["The balance is too low"]
    assert data(sim) == before


def test_nobody_is_booked_twice_on_one_train():
    sim = phone()
    order(sim)
    tap(sim, "pay", "buy", "done")
    order(sim)
    tap(sim, "pay")
    assert where(sim) == "trains/order"
    assert "already has a ticket" in texts(sim, "toast")[0]


def test_a_voucher_counts_once():
    sim = phone({"apps.trains.credit": 0})
    tap(sim, "account", "redeem")
    for _ in range(2):
        tap(sim, "code")
        write(sim, "rb4821")
        press(sim, "enter")
    assert data(sim)["credit"] == 1000
