"""Times as a simulated phone writes them: in English whatever the host's locale, and in UTC."""

from time import gmtime

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def time_of_day(seconds: int) -> str:
    return f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}"


def day_of(seconds: int) -> str:
    moment = gmtime(seconds)
    return f"{DAYS[moment.tm_wday][:3]}, {_MONTHS[moment.tm_mon - 1]} {moment.tm_mday}"


def duration(seconds: int) -> str:
    hours = f"{seconds // 3600}:" if seconds >= 3600 else ""
    return f"{hours}{seconds // 60 % 60:02}:{seconds % 60:02}"
