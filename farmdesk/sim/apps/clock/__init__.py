"""Clock: alarms, world clocks, a timer, a stopwatch and a sleep schedule."""

from collections.abc import Callable
from functools import partial
from random import Random

from farmdesk.sim.apps.clock import alarms, bedtime, views
from farmdesk.sim.formats import DAYS, span
from farmdesk.sim.look import tr
from farmdesk.sim.navigation import BACK, App, Context, Edge, Record, View

_TABS = [name for name, _, _ in views.TABS]


def _seed(rng: Random, world: Record, now: int, apps: Record) -> Record:
    times = rng.sample(range(5 * 60, 23 * 60, 5), 7)
    made = [
        {
            "id": f"a{index}",
            "hour": times[index] // 60,
            "minute": times[index] % 60,
            "label": label,
            "enabled": rng.random() < 0.6,
            "days": list(rng.choice((DAYS[:5], DAYS[5:], DAYS, (), (), (rng.choice(DAYS),)))),
            "vibrate": rng.random() < 0.5,
        }
        for index, label in enumerate(rng.sample(world["alarm_labels"], rng.randint(5, 7)))
    ]
    cities = [{"id": f"c{index}", **city} for index, city in enumerate(rng.sample(world["cities"], 2))]
    # What follows is drawn last, so that a seed keeps giving the alarms and cities that it always has.
    for alarm in made:
        alarm |= {"sound": rng.choice(("", rng.choice(world["ringtones"]))), "snooze": rng.choice((5, 10, 10, 15))}
    night = {"sleep": rng.randrange(86, 96) * 900, "wake": rng.randrange(23, 33) * 900}
    return {
        "alarms": made,
        "cities": cities,
        "timer_ends": 0,
        "timer_length": 0,
        "stopwatch": {"started": 0, "counted": 0},
        "laps": [],
        "bedtime": {"enabled": False, **night, "days": list(DAYS[:5]), "reminder": 15},
    }


def _is_a_time(context: Context) -> bool:
    parts = ((context.form["hour"], 24), (context.form["minute"], 60))
    return all(text.isdecimal() and len(text) <= 2 and int(text) < limit for text, limit in parts)


def _add_alarm(context: Context) -> None:
    context.add("alarms", hour=int(context.form["hour"]), minute=int(context.form["minute"]))


def _move_alarm(context: Context) -> None:
    context.change(hour=int(context.form["hour"]), minute=int(context.form["minute"]))


def _switch_alarm(context: Context) -> None:
    context.set(f"alarms.{context.value}.enabled", not context.find("alarms", context.value)["enabled"])


def _toggled(days: list[str], chosen: str) -> list[str]:
    return [day for day in DAYS if (day in days) != (day == chosen)]


def _move_bedtime(end: str, context: Context) -> None:
    context.set(f"bedtime.{end}", int(context.form["hour"]) * 3600 + int(context.form["minute"]) * 60)


def _time_edge(source: str, update: Callable[[Context], None]) -> Edge:
    return Edge(source, "enter", BACK, _is_a_time, update, refusal=lambda _: tr("Enter a time from 00:00 to 23:59"))


def _add_lap(context: Context) -> None:
    laps, total = context.data["laps"], views.stopwatch_seconds(context)
    context.add("laps", number=len(laps) + 1, seconds=max(0, total - (laps[-1]["total"] if laps else 0)), total=total)


def _reset(context: Context) -> None:
    context.set("stopwatch", {"started": 0, "counted": 0})
    context.set("laps", [])


def _alarm_name(context: Context) -> str:
    return str(context.record["label"] or "{hour:02}:{minute:02}".format_map(context.record))


def _add_city(context: Context) -> None:
    if all(city["name"] != context.value for city in context.data["cities"]):
        context.add("cities", **next(city for city in context.world["cities"] if city["name"] == context.value))


def _start_timer(context: Context) -> None:
    digits = context.form["digits"].zfill(6)
    context.set("timer_length", int(digits[:2]) * 3600 + int(digits[2:4]) * 60 + int(digits[4:]))
    context.set("timer_ends", context.now + context.data["timer_length"])
    context.fill(digits="")


def _start_or_pause(context: Context) -> None:
    started = 0 if context.data["stopwatch"]["started"] else context.now
    context.set("stopwatch", {"started": started, "counted": views.stopwatch_seconds(context)})


def _time_dialog(about: str = "") -> View:
    return View(
        alarms.time_dialog, about, lambda _: {"hour": "", "minute": ""}, "hour", ("hour", "minute"), dialog=True
    )


APP = App(
    name="clock",
    label="Clock",
    package="com.android.deskclock",
    icon="clock-outline",
    colour="#7252c7",
    hue=262,
    seed=_seed,
    records={
        "alarms": {
            "hour": 8,
            "minute": 0,
            "label": "",
            "enabled": True,
            "days": [],
            "vibrate": True,
            "sound": "",
            "snooze": 10,
        },
        "laps": {"number": 1, "seconds": 0, "total": 0},
        "cities": {"name": "", "offset_minutes": 0},
    },
    # It says no more than `timer_ends`, in a form that a task can check.
    ignored=("timer_length",),
    views={
        "alarms": View(alarms.alarm_list),
        "new_alarm": _time_dialog(),
        "alarm": View(alarms.alarm_page, "alarms"),
        "time": _time_dialog("alarms"),
        "label": View(alarms.label_dialog, "alarms", lambda c: {"label": c.record["label"]}, "label", dialog=True),
        "world": View(views.world_clock),
        "add_city": View(views.city_search, form=lambda _: {"query": ""}, focus="query"),
        "remove_city": View(views.remove_city, "cities", dialog=True),
        "timer": View(views.timer, form=lambda _: {"digits": ""}),
        "stopwatch": View(views.stopwatch),
        "sound": View(alarms.sounds, "alarms"),
        "snooze": View(alarms.snooze_dialog, "alarms", dialog=True),
        "bedtime": View(bedtime.schedule),
        **{end: _time_dialog() for end in bedtime.ENDS},
        "reminder": View(bedtime.reminder, dialog=True),
    },
    edges=(
        *(Edge(source, tab, tab, replace=True) for source in _TABS for tab in _TABS if tab != source),
        Edge("alarms", "add_alarm", "new_alarm"),
        Edge("alarms", "alarm", "alarm"),
        Edge("alarms", "enabled", update=_switch_alarm),
        _time_edge("new_alarm", _add_alarm),
        Edge("alarm", "time", "time"),
        Edge("alarm", "label", "label"),
        Edge("alarm", "day", update=lambda c: c.change(days=_toggled(c.record["days"], c.value))),
        Edge(
            "alarm",
            "vibrate",
            update=lambda c: c.change(vibrate=not c.record["vibrate"]),
            asks=lambda c: tr(
                'Stop my "{name}" alarm from vibrating' if c.record["vibrate"] else 'Make my "{name}" alarm vibrate',
                name=_alarm_name(c),
            ),
        ),
        Edge("alarm", "delete", BACK, update=lambda c: c.set(f"alarms.{c.subject}", None)),
        _time_edge("time", _move_alarm),
        Edge("label", "enter", BACK, update=lambda c: c.change(label=c.form["label"].strip())),
        Edge("world", "add_city", "add_city"),
        Edge("world", "remove_city", "remove_city"),
        Edge("add_city", "result", BACK, update=_add_city),
        Edge(
            "remove_city",
            "enter",
            BACK,
            update=lambda c: c.set(f"cities.{c.subject}", None),
            asks=lambda c: tr("Remove {name} from my world clock", name=c.record["name"]),
        ),
        Edge("timer", "digit", update=lambda c: c.fill(digits=(c.form["digits"] + c.value).lstrip("0")[:6])),
        Edge("timer", "erase", update=lambda c: c.fill(digits=c.form["digits"][:-1])),
        Edge("timer", "start", guard=lambda c: bool(c.form["digits"]), update=_start_timer),
        Edge("timer", "stop", update=lambda c: c.set("timer_ends", 0)),
        Edge("stopwatch", "start", update=_start_or_pause),
        Edge("stopwatch", "reset", update=_reset),
        Edge("stopwatch", "lap", guard=lambda c: bool(c.data["stopwatch"]["started"]), update=_add_lap),
        *(Edge("alarm", screen, screen) for screen in ("sound", "snooze")),
        Edge(
            "sound",
            "option",
            BACK,
            update=lambda c: c.change(sound=c.value),
            asks=lambda c: tr(
                'Give my "{name}" alarm the sound {sound}', name=_alarm_name(c), sound=c.value or tr("Default")
            ),
        ),
        Edge(
            "snooze",
            "option",
            BACK,
            update=lambda c: c.change(snooze=int(c.value)),
            asks=lambda c: tr(
                'Make my "{name}" alarm snooze for {length}', name=_alarm_name(c), length=span(int(c.value))
            ),
        ),
        Edge("alarms", "bedtime", "bedtime"),
        Edge(
            "bedtime",
            "enabled",
            update=lambda c: c.set("bedtime.enabled", not c.data["bedtime"]["enabled"]),
            asks=lambda c: tr(
                "Turn off the sleep schedule in Clock"
                if c.data["bedtime"]["enabled"]
                else "Turn on the sleep schedule in Clock"
            ),
        ),
        Edge("bedtime", "day", update=lambda c: c.set("bedtime.days", _toggled(c.data["bedtime"]["days"], c.value))),
        *(Edge("bedtime", screen, screen) for screen in (*bedtime.ENDS, "reminder")),
        *(_time_edge(end, partial(_move_bedtime, end)) for end in bedtime.ENDS),
        Edge("reminder", "option", BACK, update=lambda c: c.set("bedtime.reminder", int(c.value))),
    ),
)
