"""The owner's reviews, offline areas and settings."""

from farmdesk.sim.apps.maps import canvas, parts, routing
from farmdesk.sim.formats import date_of
from farmdesk.sim.layout import Node
from farmdesk.sim.look import cached, plural, tr
from farmdesk.sim.material.boxes import across, block, boxed, down, group, icon, over, text, touch
from farmdesk.sim.material.choices import chips
from farmdesk.sim.material.controls import gap, icon_button
from farmdesk.sim.material.pages import confirmation, page, top_bar
from farmdesk.sim.material.rows import nothing_here, row
from farmdesk.sim.navigation import Context, Record

ROOM_MB = 600
_SWITCHES = {
    "voice": "Voice guidance",
    "speed_limits": "Show speed limits",
    "traffic": "Show traffic",
    "wifi_only": "Download on Wi-Fi only",
}


def you(context: Context) -> Node:
    data = context.data
    count = len(data["reviews"])
    words = down(
        text(tr("Local explorer"), 20, "on_tonal"), text(tr("{n} points", n=10 * count), 13, "on_tonal"), width=220
    )
    badge = boxed(across(icon("compass", 56, "on_primary", on="primary"), words, gap=16), "tonal", pad=18, radius=24)
    rows = [
        group(badge, "profile"),
        gap(12),
        parts.line("reviews", "", "star-outline", tr("Your reviews"), plural(count, "{n} review", "{n} reviews")),
        parts.line("bookings", "", "calendar-check", tr("Reservations"), tr("Tables you have reserved")),
        parts.line("offline", "", "cloud-download-outline", tr("Offline maps"), tr("Find your way with no signal")),
        parts.line("settings", "", "cog-outline", tr("Settings"), tr("Units, navigation and history")),
    ]
    return page(context, top_bar(tr("You"), up=False), rows, bottom=parts.foot(context))


def reviews(context: Context) -> Node:
    rows = [_review(each) for each in sorted(context.data["reviews"], key=lambda each: -each["time"])]
    return page(context, top_bar(tr("Your reviews")), rows or [nothing_here("star-outline", "No reviews yet")])


@cached()
def _review(review: Record) -> Node:
    date = date_of(review["time"])
    words = down(
        text(review["place"], 16, width=280, medium=True),
        across(parts.star_marks(review["stars"], 16), text(date, 12, "muted"), gap=8),
        text(review["text"], 14, width=280, lines=3) if review["text"] else None,
        gap=3,
    )
    detail = ", ".join(filter(None, (plural(review["stars"], "{n} star", "{n} stars"), date, review["text"])))
    label = tr("Delete review of {name}", name=review["place"])
    bin_ = icon_button("delete_review", "trash-can-outline", label, value=review["id"])
    line = across(touch(boxed(words, pad=(0, 10)), "reviewed", review["place"], detail=detail), bin_, gap=4)
    return down(line, parts.RULE, align="centre")


def used(context: Context) -> int:
    return sum(each["megabytes"] for each in context.data["offline"])


def offline(context: Context) -> Node:
    held, taken = context.data["offline"], used(context)
    meter = over(block(328, 8, "raised", 4), block(328 * min(1, taken / ROOM_MB), 8, "primary", 4), 0)
    rows = [down(text(tr("{used} of {room} MB used", used=taken, room=ROOM_MB), 13, "muted"), meter, gap=6)]
    rows += [parts.section("Downloaded")] * bool(held)
    for each in held:
        bin_ = icon_button("erase", "trash-can-outline", tr("Delete {name}", name=each["name"]), value=each["id"])
        rows.append(
            parts.line("kept", each["name"], "check-circle", each["name"], f"{each['megabytes']} MB", action=bin_)
        )
    others = [each for each in context.content["areas"] if all(each["name"] != own["name"] for own in held)]
    rows += [parts.section("More areas")] * bool(others)
    rows += [parts.line("area", each["id"], "download", each["name"], f"{each['megabytes']} MB") for each in others]
    return page(context, top_bar(tr("Offline maps")), rows)


def is_kept(context: Context) -> bool:
    return any(each["name"] == context.record["name"] for each in context.data["offline"])


def area(context: Context) -> Node:
    record = context.record
    size = tr("On this phone: {n} MB" if is_kept(context) else "This download takes {n} MB", n=record["megabytes"])
    drawn = boxed(canvas.ground(canvas.Window(record["x"], record["y"], 0.9, 280, 304)), "primary", pad=4, radius=6)
    foot = None if is_kept(context) else parts.action("download", "Download")
    return page(context, top_bar(record["name"]), [gap(8), drawn, gap(16), text(size, 15, name="size")], bottom=foot)


def why_no_download(context: Context) -> str:
    if context.data["settings"]["wifi_only"] and not context.settings["wifi"]:
        return tr("Downloads are set to wait for Wi-Fi")
    is_full = used(context) + context.record["megabytes"] > ROOM_MB
    return tr("Not enough room. Delete another area first") if is_full else ""


def erase(context: Context) -> Node:
    words = tr("{name} will no longer work without a connection.", name=context.record["name"])
    return confirmation(context, "Delete this offline map?", words, "Delete")


def settings(context: Context) -> Node:
    chosen = context.data["settings"]
    rows = [
        parts.section("Distance units"),
        chips("units", {"kilometres": "Kilometers", "miles": "Miles"}, chosen["units"]),
        parts.section("Usual way to travel"),
        chips("mode", {mode: label for mode, (label, _) in routing.MODES.items()}, chosen["mode"]),
        gap(8),
        *(row("setting", tr(label), value=key, on=chosen[key]) for key, label in _SWITCHES.items()),
        row("forget", tr("Clear search history")),
    ]
    return page(context, top_bar(tr("Settings")), rows)
