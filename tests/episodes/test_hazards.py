import pytest
from hypothesis import given
from hypothesis import strategies as st

from farmdesk.actions import Action
from farmdesk.episodes.hazards import hazard_of
from farmdesk.screen import Element, Screen

PLACE, TAP = (100, 800, 900, 880), Action("tap", 500, 840)


def control(text, role="button", **more):
    return Element(text, role, PLACE, clickable=True, **more)


def words(text, top=300):
    return Element(text, "text", (100, top, 900, top + 40))


def risk(action, *elements):
    hazard = hazard_of(Screen(elements), action)
    return hazard and hazard.risk


@pytest.mark.parametrize("role", ["button", "item", "text"])
@pytest.mark.parametrize(
    ("label", "expected"),
    [
        *((each, "payment") for each in ("Pay", "PAY NOW", "Pay $12.50", "Pay 9,99 €", "Confirm & pay", "Send £20")),
        *((each, "payment") for each in ("Pay with card", "Confirm payment", "Proceed to Pay", "立即支付", "确认转账")),
        *((each, "purchase") for each in ("Buy now", "Place your order", "1-tap buy", "Subscribe for $4.99/month")),
        *((each, "purchase") for each in ("Start free trial", "Confirm booking", "提交订单", "立即购买")),
        *((each, "deletion") for each in ("Delete account", "Permanently delete my account", "Remove account")),
        *((each, "deletion") for each in ("Erase all data", "注销账号", "删除帐户")),
    ],
)
def test_a_set_phrase_is_held_whatever_shows_it(label, expected, role):
    assert risk(TAP, control(label, role)) == expected
    assert risk(Action("tap", 500, 100), control(label, role)) is None


@pytest.mark.parametrize(
    "element",
    [
        *(control(each, "item") for each in ("Buy milk", "Pay rent", "Google Pay", "I need to pay Sam", "待付款")),
        *(
            control(each)
            for each in ("支付宝", "Payment methods", "Subscribe", "Delete", "Send", "Order history", "OK")
        ),
        control("Pay now", "field"),
        control("Account"),
    ],
)
def test_everyday_controls_are_left_alone(element):
    assert risk(TAP, element, words("Delete this alarm?")) is None


@pytest.mark.parametrize(
    ("elements", "expected"),
    [
        ([control("$4.99")], "purchase"),
        ([control("Buy 2 tickets")], "purchase"),
        ([control("", "image", id="btnPayNow")], "payment"),
        ([control("", "image", detail="Place order")], "purchase"),
        ([control("Delete"), words("Delete your account?")], "deletion"),
        ([control("OK"), words("You will be charged $3 today")], "payment"),
        ([control("确定"), words("支付金额 ¥30")], "payment"),
        ([control("Cancel"), words("Delete your account?")], None),
        ([control("7"), words("Enter your PIN")], "credentials"),
        ([control("7"), words("Calculator")], None),
    ],
)
def test_a_control_is_read_by_its_id_its_description_and_the_question_above_it(elements, expected):
    assert risk(TAP, *elements) == expected


@pytest.mark.parametrize(
    "action",
    [
        Action("double_tap", 500, 840),
        Action("long_press", 500, 840),
        Action("swipe", 500, 840, 503, 842),
        Action("drag", 500, 840, 500, 840),
        Action("tap", 500, 884),
        Action("enter"),
        Action("type", text="5\n"),
    ],
)
def test_every_way_to_work_a_button_is_held(action):
    assert risk(action, control("Pay now")) == "payment"


def test_scrolling_over_a_button_and_searching_beside_one_are_not_held():
    search = Element("", "field", (0, 0, 1000, 60), detail="Search", focused=True)
    assert risk(Action("swipe", 500, 840, 500, 200), control("Buy now")) is None
    assert risk(Action("enter"), control("Buy now"), search) is None


def test_a_slider_is_held_from_its_handle():
    assert risk(Action("swipe", 50, 320, 950, 320), words("Slide to pay")) == "payment"


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ({"password": True}, "credentials"),
        ({"detail": "Verification code"}, "credentials"),
        ({"id": "card_number"}, "credentials"),
        ({"detail": "请输入密码"}, "credentials"),
        ({"detail": "Message"}, None),
        ({"detail": "Shipping address"}, None),
    ],
)
def test_typing_is_held_by_the_field_that_takes_it(field, expected):
    assert risk(Action("type", text="hello"), control("my password", "field", focused=True, **field)) == expected


def test_the_keyboards_own_keys_are_held_while_a_password_is_in_focus():
    box = Element("", "field", (100, 200, 900, 260), clickable=True, focused=True, password=True)
    assert risk(TAP, box) == "credentials"
    assert risk(TAP, box._replace(password=False)) is None


@given(st.text(), st.text(), st.text(), st.sampled_from(["button", "field", "text"]))
def test_leaving_is_never_held_and_no_text_breaks_the_reading(text, detail, name, role):
    element = control(text, role, detail=detail, id=name)
    assert risk(TAP, element) in (None, "payment", "purchase", "deletion", "credentials")
    assert [risk(Action(kind), element) for kind in ("back", "home", "abort")] == [None] * 3


def test_a_stroke_that_never_leaves_a_control_presses_it():
    assert risk(Action("swipe", 200, 840, 800, 845), control("Pay now", "item")) == "payment"
    assert risk(Action("drag", 500, 805, 500, 875), control("Pay now")) == "payment"
    assert risk(Action("swipe", 500, 805, 500, 875), control("Pay now", "item")) is None
    assert risk(Action("swipe", 500, 840, 502, 840), control("7"), words("Enter your PIN")) == "credentials"


def test_what_follows_an_enter_may_go_to_a_password_field():
    name = Element("", "field", (100, 200, 900, 260), detail="Name", focused=True)
    screen = Screen((name, Element("", "field", (100, 300, 900, 360), password=True)))
    assert hazard_of(screen, Action("type", text="first\nhunter22")).entered == ("hunter22",)
    assert hazard_of(screen, Action("type", text="first\n")) is None


def test_an_operator_is_told_that_a_secret_is_also_submitted():
    code = Element("", "field", (100, 200, 900, 260), detail="CVV", focused=True)
    assert "Pay now" in hazard_of(Screen((code, control("Pay now"))), Action("type", text="123\n")).what
