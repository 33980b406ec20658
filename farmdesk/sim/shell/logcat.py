"""`logcat`. It prints what has been logged and ends, as `-d` makes Android's do."""

import re
from datetime import UTC, datetime

from farmdesk.sim.shell.command import Call, Failure, Result, printed, split_options
from farmdesk.sim.shell.handset import LogEntry

_LEVELS = "VDIWEFS"
_PID = 1312
_FORMATS = {
    "brief": "{level}/{tag:<8}({pid:5}): {text}",
    "raw": "{text}",
    "tag": "{level}/{tag:<8}: {text}",
    "threadtime": "{time} {pid:5} {pid:5} {level} {tag:<8}: {text}",
    "time": "{time} {level}/{tag:<8}({pid:5}): {text}",
}
_MODIFIERS = ("epoch", "printable", "UTC", "year")


def logcat(call: Call) -> Result:
    options, specs = split_options(call.args, "b:cdst:T:v:")
    flags = dict(options)
    if "-c" in flags:
        call.handset.entries.clear()
        return Result()
    styles = [style for option, value in options if option == "-v" for style in value.split(",")]
    if unknown := [style for style in styles if style not in (*_FORMATS, *_MODIFIERS)]:
        raise Failure(f"logcat: Invalid parameter '{unknown[0]}' to -v.")
    layout = _FORMATS[next((style for style in reversed(styles) if style in _FORMATS), "threadtime")]
    least = _least_levels(["*:S"] * ("-s" in flags) + specs)
    lines = [
        layout.format(**entry._asdict(), pid=_PID, time=_stamp(entry, styles))
        for entry in _since(list(call.handset.entries), flags.get("-t", flags.get("-T")))
        if _LEVELS.index(entry.level) >= least.get(entry.tag, least.get("*", 0))
    ]
    return printed("--------- beginning of main", *lines) if lines else Result()


def _least_levels(specs: list[str]) -> dict[str, int]:
    least = {}
    for spec in specs:
        if not (match := re.fullmatch(rf"([^:]+)(?::([{_LEVELS}]))?", spec)):
            raise Failure(f"logcat: Invalid filter expression '{spec}'.")
        least[match[1]] = _LEVELS.index(match[2] or "V")
    return least


def _since(entries: list[LogEntry], start: str | None) -> list[LogEntry]:
    """`start` is a count of lines, or a time in one of the ways that they are printed."""
    if start is None:
        return entries
    if re.fullmatch(r"\d{1,9}", start):
        return entries[-max(int(start), 1) :]
    if re.fullmatch(r"\d+\.\d+", start):
        return [entry for entry in entries if round(entry.time_s, 3) >= float(start)]
    if dated := re.fullmatch(r"(\d{4}-)?\d\d-\d\d \d\d:\d\d:\d\d\.\d+", start):
        return [entry for entry in entries if _stamp(entry, ["year"] if dated[1] else []) >= start]
    raise Failure(f"logcat: -t '{start}' not in time format.")


def _stamp(entry: LogEntry, styles: list[str]) -> str:
    if "epoch" in styles:
        return f"{entry.time_s:19.3f}"
    stamp = f"{datetime.fromtimestamp(entry.time_s, UTC):%Y-%m-%d %H:%M:%S.%f}"[:-3]
    return stamp if "year" in styles else stamp[5:]
