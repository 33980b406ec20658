"""Planning a route, and following it."""

from farmdesk.sim.apps.maps import canvas, parts, routing
from farmdesk.sim.formats import span, time_of_day
from farmdesk.sim.layout import WIDTH, Node
from farmdesk.sim.look import cached, tr
from farmdesk.sim.material.boxes import across, boxed, down, group, icon, over, space, text, touch
from farmdesk.sim.material.controls import button, icon_button
from farmdesk.sim.material.pages import page, sheet, top_bar, up_button
from farmdesk.sim.material.rows import row
from farmdesk.sim.navigation import Context, Record

_WHITE = "#ffffff"


def _metres(context: Context, route: Record) -> int:
    return sum(map(routing.metres_along, routing.legs(context, route)))


def objection(context: Context) -> str:
    route = routing.planned(context)
    if not route["destination"]:
        return tr("Choose a destination")
    return "" if _metres(context, route) else tr("The route starts where it ends")


def summary(context: Context, route: Record) -> tuple[int, str]:
    """Its minutes, and its length as it is shown."""
    metres = _metres(context, route)
    length = routing.distance(metres, context.data["settings"]["units"])
    return routing.minutes(metres, route["mode"], route["avoid"]), length


def directions(context: Context) -> Node:
    route = routing.planned(context)
    legs = tuple(map(tuple, routing.legs(context, route)))
    is_whole = bool(route["origin"] or route["destination"])
    times = tuple(summary(context, route | {"mode": mode})[0] * is_whole for mode in routing.MODES)
    top = down(_ends(route["origin"], tuple(route["stops"]), route["destination"]), _modes(route["mode"], times))
    avoided = ", ".join(tr(routing.AVOIDABLE[each]) for each in route["avoid"] if route["mode"] == "drive")
    foot = _foot(*summary(context, route), avoided) if is_whole else parts.action("destination", "Choose a destination")
    window = canvas.around((point for leg in legs for point in leg), context.height - top.h - foot.h)
    drawn = canvas.route_map(window, legs, legs[0][0], context.data["settings"]["traffic"])
    return down(top, drawn, foot)


@cached(128)
def _ends(origin: str, stops: tuple[str, ...], destination: str) -> Node:
    def end(name: str, mark: str, colour: str, value: str, label: str, tool: Node) -> Node:
        box = boxed(text(value, 15, width=208), "surface", pad=(10, 0), margin=(0, 4), h=40, radius=8, outline="faint")
        face = touch(box, name, name, role="button", detail=tr(label)) if name else group(box, "via")
        return across(icon(mark, 18, colour), space(8), face, tool)

    swap, more = (
        icon_button("swap", "swap-vertical", "Swap start and end"),
        icon_button("stop", "plus", "Add stop", value="stop"),
    )
    goal = destination or tr("Your location" if origin else "Choose a destination")
    lines = down(
        end("origin", "circle-slice-8", "primary", origin or tr("Your location"), "Starting point", swap),
        *(
            end(
                "",
                "circle-outline",
                "muted",
                each,
                "",
                icon_button("drop", "close", tr("Remove {name}", name=each), value=each),
            )
            for each in stops
        ),
        end("destination", "map-marker", "#d93c3c", goal, "Destination", more),
    )
    return boxed(across(up_button(), lines, align="top"), pad=(0, 4), w=WIDTH)


@cached(128)
def _modes(chosen: str, times: tuple[int, ...]) -> Node:
    cells = []
    for (mode, (label, mark)), minutes in zip(routing.MODES.items(), times, strict=True):
        colour, words = "on_tonal" if mode == chosen else "muted", tr("{m} min", m=minutes) if minutes else tr(label)
        face = down(icon(mark, 20, colour), text(words, 12, colour, medium=True), align="centre")
        cell = boxed(face, "tonal" if mode == chosen else "", w=82, h=46, margin=4, radius=23)
        cells.append(touch(cell, "mode", mode, role="radio", title=tr(label), checked=mode == chosen))
    return across(*cells)


@cached(128)
def _foot(minutes: int, length: str, avoided: str) -> Node:
    head = across(text(span(minutes), 22, "good", medium=True), text(length, 16, "muted"), gap=10)
    words = group(down(head, text(avoided or tr("Fastest route now"), 13, "muted"), width=328), "summary")
    buttons = across(
        parts.pill("start", "navigation", "Start", "", "primary", "on_primary"),
        parts.pill("steps", "format-list-bulleted", "Steps"),
        parts.pill("options", "tune-variant", "Options"),
        gap=8,
    )
    return boxed(down(words, buttons, gap=4), pad=(16, 8))


def options(context: Context) -> Node:
    avoid = context.form["avoid"]
    rows = [row("avoid", tr(label), value=key, on=key in avoid) for key, label in routing.AVOIDABLE.items()]
    return sheet(context, tr("Driving options"), rows, parts.action("done", "Done"))


def steps(context: Context) -> Node:
    route, units = routing.planned(context), context.data["settings"]["units"]
    rows = [
        row("step", turn.words, routing.distance(turn.metres, units) * bool(turn.metres), value=None, icon=turn.icon)
        for turn in routing.turns(context, route)
    ]
    return page(context, top_bar(tr("Steps")), rows)


def navigation(context: Context) -> Node:
    route, settings = context.data["navigation"], context.data["settings"]
    turns = routing.turns(context, route)
    number = min(int(context.form["turn"]), len(turns) - 1)
    turn, (minutes, length) = turns[number], summary(context, route)
    top = _banner(turn, number, len(turns), settings["units"])
    eta = text(f"{length} · {tr('Arrive {time}', time=time_of_day(context.now + 60 * minutes))}", 13, "muted")
    words = down(text(span(minutes), 22, "good", medium=True), eta, text(route["destination"], 13, "muted", most=190))
    share = icon_button("share", "share-variant-outline", "Share arrival time")
    line = across(
        group(words, "summary"), space, share, button("exit", "Exit", filled=True, colour="danger", width=80), width=328
    )
    foot = boxed(line, pad=(16, 10))
    window = canvas.Window(*turn.at, 1.6, context.height - top.h - foot.h)
    drawn = canvas.route_map(window, tuple(map(tuple, routing.legs(context, route))), turn.at, settings["traffic"])
    voice = icon_button(
        "voice", "volume-high" if settings["voice"] else "volume-off", "Voice guidance", settings["voice"]
    )
    drawn = over(drawn, boxed(voice, "surface", radius=24, outline="faint"), 1, 0, 12)
    if settings["speed_limits"] and route["mode"] == "drive":
        limit = text("30" if settings["units"] == "miles" else "50", 16, "#202124", medium=True)
        sign = boxed(boxed(limit, _WHITE, w=38, h=38, radius=19), "#d93c3c", pad=4, radius=23)
        drawn = over(drawn, group(sign, "limit", detail=tr("Speed limit")), 0, 1, 12)
    return down(top, drawn, foot)


@cached(128)
def _banner(turn: routing.Turn, number: int, count: int, units: str) -> Node:
    length = text(routing.distance(turn.metres, units), 15, _WHITE) if turn.metres else None
    words = down(text(turn.words, 20, _WHITE, width=260, lines=2, medium=True), length)
    pager = across(
        up_button(_WHITE),
        space,
        icon_button("turn", "chevron-left", "Previous step", colour=_WHITE, value=str(number - 1)) if number else None,
        text(f"{number + 1} / {count}", 13, _WHITE, name="count"),
        icon_button("turn", "chevron-right", "Next step", colour=_WHITE, value=str(number + 1))
        if number + 1 < count
        else space(48),
        width=352,
    )
    now = group(boxed(across(icon(turn.icon, 48, _WHITE), words, gap=16), h=84), "instruction")
    return boxed(down(now, pager, align="centre"), "guide", w=WIDTH)
