import pytest

from farmdesk.sim import Simulator
from tests.sim.driver import press, tap, texts, where, write


@pytest.fixture
def sim():
    phone = Simulator(3)
    phone.patch(
        {
            "apps.shop.products.g15.price": 3000,
            "apps.shop.products.g15.fast": False,
            "apps.shop.cart": [],
            "apps.shop.coupons": [
                {"id": "small", "code": "HELLO3", "discount": 300, "minimum": 2000, "expires_at": 2**31},
                {"id": "large", "code": "BIG20", "discount": 2000, "minimum": 15000, "expires_at": 2**31},
            ],
        }
    )
    phone.step({"type": "open_app", "app": "shop"})
    tap(phone, "search")
    write(phone, "whisper")
    tap(phone, "product")
    return phone


def data(sim, app="shop"):
    return sim.snapshot()["apps"][app]


def test_cancelling_gives_back_the_money_and_the_coupon(sim):
    before = data(sim, "wallet")["balance"]
    tap(sim, "buy", "confirm", "coupon", "HELLO3: $3 off $20", "place", "enter")
    assert data(sim, "wallet")["balance"] == before - (3000 + 499 - 300)
    assert data(sim)["coupons"][0]["used"]
    tap(sim, "order", "cancel", "reason", "confirm")
    assert data(sim, "wallet")["balance"] == before
    assert not data(sim)["coupons"][0]["used"]


def test_back_from_a_placed_order_does_not_reach_the_checkout(sim):
    tap(sim, "buy", "confirm", "place", "enter")
    press(sim, "back")
    assert where(sim) == "shop/home"


@pytest.mark.parametrize(
    ("patch", "taps", "refusal"),
    [
        ({}, ["Express"], "Express is only for next-day items"),
        ({}, ["coupon", "BIG20: $20 off $150"], "That coupon needs goods worth $150.00"),
        ({"apps.wallet.balance": 3498}, ["place"], "Your Coinfold balance is only $34.98"),
        ({"apps.wallet.settings.online_payments": False}, ["place"], "Online payments are turned off in Coinfold"),
    ],
)
def test_checkout_says_why_it_refuses(sim, patch, taps, refusal):
    sim.patch(patch)
    tap(sim, "buy", "confirm", *taps)
    assert texts(sim, "toast") == [refusal]


def test_the_same_product_twice_is_one_line_with_free_delivery(sim):
    tap(sim, "add", "confirm", "add", "confirm", "cart", "checkout", "place", "enter")
    order = data(sim)["orders"][-1]
    assert ([line["quantity"] for line in order["items"]], order["total"], data(sim)["cart"]) == ([2], 6000, [])


def test_the_wallet_holds_a_payment_for_each_past_order(sim):
    paid = {each["note"]: each["amount"] for each in data(sim, "wallet")["transactions"] if each["kind"] == "payment"}
    assert all(paid[f"Order {order['number']}"] == order["total"] for order in data(sim)["orders"])
