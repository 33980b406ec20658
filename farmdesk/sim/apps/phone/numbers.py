"""Phone numbers: how they are written, whose they are, and which are blocked."""

import re

from farmdesk.sim.look import cached
from farmdesk.sim.navigation import Context, Record


def digits_of(number: str) -> str:
    return re.sub(r"[^0-9*#+]", "", number)


def written(number: str) -> str:
    """Ten digits gain their hyphens, so that a number is the same however it was entered."""
    digits = digits_of(number)
    return f"{digits[:3]}-{digits[3:6]}-{digits[6:]}" if len(digits) == 10 and digits.isdecimal() else number.strip()


def is_a_number(typed: str) -> bool:
    return bool(re.fullmatch(r"\+?[0-9][0-9 -]{2,19}", typed.strip()))


@cached(256)
def _by_number(records: list[Record]) -> dict[str, Record]:
    return {written(record["phone"]): record for record in reversed(records) if record["phone"]}


def contact_with(context: Context, number: str) -> Record:
    """Empty for a stranger."""
    return _by_number(context.all("contacts/people")).get(written(number), {})


def caller_name(context: Context, number: str) -> str:
    """From Contacts, or else from caller ID. Empty for a stranger."""
    known = contact_with(context, number) or _by_number(context.world["phone"]["businesses"]).get(number, {})
    return str(known.get("name", ""))


def is_blocked(context: Context, number: str) -> bool:
    return any(each["number"] == written(number) for each in context.all("phone/blocked"))


def block(context: Context, number: str) -> None:
    if not is_blocked(context, number):
        context.add("phone/blocked", number=written(number))


def unblock(context: Context, number: str) -> None:
    context.set("phone/blocked", [each for each in context.all("phone/blocked") if each["number"] != written(number)])
