"""Building an expression key by key, and working it out exactly."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

PLUS, MINUS, TIMES, DIVIDE = "+", "\u2212", "\u00d7", "\u00f7"
OPERATORS = (PLUS, MINUS, TIMES, DIVIDE)
LONGEST = 48
_LARGEST = 10**15
_NUMBER = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
_EXACT = Context(prec=60, rounding=ROUND_HALF_UP)


class NoResult(ValueError):
    """Says why, in a phrase of the interface."""


def pressed(expression: str, key: str) -> str:
    """A key that would make no sense there does nothing, and one operator replaces another."""
    last, number = expression[-1:], re.split(r"[^0-9.]", expression)[-1]
    has_value = bool(number) or last in (")", "%")
    if key in OPERATORS:
        if key == MINUS and last in ("", "(", TIMES, DIVIDE):
            longer = expression + key
        else:
            kept = expression.rstrip("".join(OPERATORS))
            longer = kept if kept[-1:] in ("", "(") else kept + key
    elif key == ".":
        longer = expression if "." in number else expression + ("." if number else "0.")
    elif key == "%":
        longer = expression + key * (has_value and last != "%")
    elif key == ")":
        longer = expression + key * (has_value and expression.count("(") > expression.count(")"))
    else:
        longer = (expression[:-1] if number == "0" and key != "(" else expression) + key
    return longer if len(longer) <= LONGEST else expression


def value_of(expression: str) -> Fraction:
    """Open brackets close themselves. As on a desk calculator, `200+10%` adds a tenth of the 200."""
    tokens = re.findall(f"{_NUMBER.pattern}|.", expression.replace("-", MINUS))[::-1]

    def take(*wanted: str) -> str:
        return tokens.pop() if tokens and tokens[-1] in wanted else ""

    def total() -> Fraction:
        value = product()[0]
        while sign := take(PLUS, MINUS):
            term, is_percentage = product()
            value += term * (value if is_percentage else 1) * (1 if sign == PLUS else -1)
        return value

    def product() -> tuple[Fraction, bool]:
        value, is_percentage = factor()
        while tokens and tokens[-1] not in (PLUS, MINUS, ")"):
            divides, other, is_percentage = take(TIMES, DIVIDE) == DIVIDE, factor()[0], False
            if divides and not other:
                raise NoResult("Can't divide by 0")
            value = value / other if divides else value * other
        return value, is_percentage

    def factor() -> tuple[Fraction, bool]:
        if take(MINUS):
            value, is_percentage = factor()
            return -value, is_percentage
        if take("("):
            value = total()
            take(")")
        elif tokens and _NUMBER.fullmatch(tokens[-1]):
            value = Fraction(tokens.pop())
        else:
            raise NoResult("Incomplete expression")
        return (value / 100, True) if take("%") else (value, False)

    result = total()
    if tokens:
        raise NoResult("Incomplete expression")
    if abs(result) >= _LARGEST:
        raise NoResult("Too large")
    return result


def number_in(typed: str) -> Fraction | None:
    match = re.fullmatch(r"-?(?:[0-9]{1,12}\.?[0-9]{0,10}|\.[0-9]{1,10})", typed.strip())
    return Fraction(match[0]) if match else None


def written(value: Fraction, decimals: int) -> str:
    """Halves round up, and no zeros trail."""
    exact = _EXACT.divide(value.numerator, value.denominator)
    rounded = _EXACT.quantize(exact, Decimal(1).scaleb(-decimals))
    return f"{_EXACT.normalize(rounded):f}" if rounded else "0"
