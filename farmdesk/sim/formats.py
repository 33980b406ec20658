"""Times, money and names as a simulated phone writes them: in its own language whatever the host's, and in UTC."""

import re
from time import gmtime

from farmdesk.sim.look import current_look, tr

DAY_S = 86_400
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
)  # fmt: skip


def _is_chinese() -> bool:
    return current_look().language == "zh"


def midnight(seconds: int) -> int:
    return seconds - seconds % DAY_S


def time_of_day(seconds: int) -> str:
    return f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}"


def weekday_of(seconds: int) -> str:
    """`Mon`"""
    return tr(DAYS[gmtime(seconds).tm_wday][:3])


def date_of(seconds: int) -> str:
    """`Mar 5`"""
    moment = gmtime(seconds)
    return (
        f"{moment.tm_mon}月{moment.tm_mday}日" if _is_chinese() else f"{MONTHS[moment.tm_mon - 1][:3]} {moment.tm_mday}"
    )


def day_of(seconds: int) -> str:
    """`Mon, Mar 5`"""
    return tr("{weekday}, {date}", weekday=weekday_of(seconds), date=date_of(seconds))


def month_of(seconds: int) -> str:
    """`March 2026`"""
    moment = gmtime(seconds)
    return f"{moment.tm_year}年{moment.tm_mon}月" if _is_chinese() else f"{MONTHS[moment.tm_mon - 1]} {moment.tm_year}"


def iso_date(seconds: int) -> str:
    return "{:04}-{:02}-{:02}".format(*gmtime(seconds)[:3])


def when(seconds: int, now: int) -> str:
    """As a list of messages has it: the time today, the weekday within a week, and else the date."""
    days = now // DAY_S - seconds // DAY_S
    return time_of_day(seconds) if days == 0 else weekday_of(seconds) if 0 < days < 7 else date_of(seconds)


def duration(seconds: int) -> str:
    """`1:05:09`, or `05:09`"""
    hours = f"{seconds // 3600}:" if seconds >= 3600 else ""
    return f"{hours}{seconds // 60 % 60:02}:{seconds % 60:02}"


def span(minutes: int) -> str:
    """`1 h 5 min`"""
    hours, rest = divmod(minutes, 60)
    return tr("{h} h {m} min" if hours and rest else "{h} h" if hours else "{m} min", h=hours, m=rest)


def amount(cents: int) -> str:
    """`12.50`"""
    return f"{'-' * (cents < 0)}{abs(cents) // 100}.{abs(cents) % 100:02}"


def money(cents: int) -> str:
    """`$1,212.50`"""
    return f"{'-' * (cents < 0)}{'¥' if _is_chinese() else '$'}{abs(cents) // 100:,}.{abs(cents) % 100:02}"


def cents_in(typed: str) -> int:
    """0 for what is not an amount."""
    match = re.fullmatch(r"([0-9]{1,9})(?:\.([0-9]{0,2}))?", typed.strip())
    return int(match[1]) * 100 + int((match[2] or "").ljust(2, "0")) if match else 0


def full_name(first: str, last: str) -> str:
    return last + first if first[:1] >= "\u2e80" and last[:1] >= "\u2e80" else f"{first} {last}".strip()
