from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farmdesk.sim import Simulator
from farmdesk.sim.apps.calculator.arithmetic import DIVIDE, MINUS, TIMES, NoResult, pressed, value_of, written
from tests.sim.driver import tap, texts, write

SIGNS = str.maketrans({"*": TIMES, "/": DIVIDE, "-": MINUS})


def result_of(keys):
    return written(value_of(reduce(pressed, keys.translate(SIGNS), "")), 8)


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("2+3*4", "14"),
        ("(2+3)*4", "20"),
        ("2(3+4", "14"),
        ("8/4/2", "1"),
        (".1+.2", "0.3"),
        ("200+10%", "220"),
        ("200*10%", "20"),
        ("5*-3", "-15"),
        ("5+*3", "15"),
        ("1..5", "1.5"),
        ("2/3", "0.66666667"),
        ("100*10", "1000"),
    ],
)
def test_keys_give_what_a_desk_calculator_would(keys, result):
    assert result_of(keys) == result


@given(st.text("0123456789.+-*/()%", max_size=60))
def test_any_keys_give_a_number_or_a_reason(keys):
    try:
        float(result_of(keys))
    except NoResult as reason:
        assert str(reason)


def test_dividing_by_zero_is_refused_and_leaves_no_history():
    sim = Simulator()
    tap(sim, "Calculator", "1", "Divide", "0", "equals")
    assert texts(sim, "toast") == ["Can't divide by 0"]
    assert sim.state()["apps"]["calculator"] == Simulator().state()["apps"]["calculator"]


def test_an_operator_carries_on_from_a_result_which_can_be_copied():
    sim = Simulator()
    tap(sim, "Calculator", "2", "Minus", "9", "equals", "Multiply", "3", "equals", "copy")
    assert sim.state()["os"]["clipboard"] == "-21"


def test_temperatures_convert_with_their_offset():
    sim = Simulator()
    tap(sim, "Calculator", "Convert", "Temperature", "swap", "value")
    write(sim, "212")
    assert texts(sim, "result") == ["100"]


def test_shares_are_rounded_up_to_cover_the_bill():
    sim = Simulator()
    tap(sim, "Calculator", "Tip", "0%", "more", "more", "bill")
    write(sim, "10")
    assert texts(sim, "result") == ["$3.34"]
