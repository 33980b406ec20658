import pytest

from farmdesk.sim import Simulator
from farmdesk.sim.apps import installed
from farmdesk.sim.apps.wallet import ledger
from farmdesk.sim.navigation import Context
from tests.sim.driver import press, tap, texts, where, write


@pytest.fixture
def sim():
    phone = Simulator(3)
    phone.step({"type": "open_app", "app": "wallet"})
    return phone


def data(sim):
    return sim.snapshot()["apps"]["wallet"]


def send(sim, keys):
    tap(sim, "send", "person", *keys, "enter", "confirm")


def test_the_keypad_takes_one_point_and_two_decimals(sim):
    tap(sim, "send", "person", *"007.2.59", "Erase")
    assert texts(sim, "amount") == ["$7.2"]


def test_back_from_a_receipt_cannot_repeat_the_transfer(sim):
    before = data(sim)["balance"]
    send(sim, "12.5")
    press(sim, "back")
    assert (where(sim), data(sim)["balance"]) == ("wallet/home", before - 1250)


def test_transfers_add_up_to_the_daily_limit(sim):
    sim.patch({"apps.wallet.settings.transfer_limit": 5000, "apps.wallet.settings.daily_limit": 8000})
    send(sim, "50")
    tap(sim, "done")
    before = data(sim)
    send(sim, "31")
    assert texts(sim, "toast") == ["That is over your limit of $80.00 a day"]
    assert data(sim) is before


def test_a_frozen_card_cannot_top_up(sim):
    sim.patch({f"apps.wallet.cards.{data(sim)['default_card']}.frozen": True})
    tap(sim, "top_up", "$50", "enter")
    assert texts(sim, "toast") == ["That card is frozen"]


def test_a_pot_gives_no_more_than_it_holds(sim):
    before = data(sim)
    tap(sim, "pots", "pot", "pot_out")
    write(sim, "9999\n")
    assert texts(sim, "toast")[0].startswith("This pot holds only")
    assert data(sim) is before


def test_another_app_charges_and_refunds_the_balance(sim):
    context = Context(sim.snapshot(), installed()["shop"], {"form": {}, "subject": ""})
    before = data(sim)["balance"]
    assert ledger.why_not(context, before + 1)
    assert not ledger.why_not(context, before)
    ledger.charge(context, "Kiosk", 700)
    ledger.charge(context, "Kiosk", -200)
    wallet = context.of("wallet")
    assert wallet["balance"] == before - 500
    assert [(each["kind"], each["amount"]) for each in wallet["transactions"][-2:]] == [
        ("payment", 700),
        ("refund", 200),
    ]
