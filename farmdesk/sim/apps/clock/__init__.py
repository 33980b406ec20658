"""Clock: alarms, world clocks, a timer and a stopwatch."""

from random import Random

from farmdesk.sim.apps.clock import alarms, views
from farmdesk.sim.formats import DAYS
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
    return {"alarms": made, "cities": cities, "timer_ends": 0, "stopwatch": {"started": 0, "counted": 0}}


def _is_a_time(context: Context) -> bool:
    parts = ((context.form["hour"], 24), (context.form["minute"], 60))
    return all(text.isdecimal() and len(text) <= 2 and int(text) < limit for text, limit in parts)


def _add_alarm(context: Context) -> None:
    context.add("alarms", hour=int(context.form["hour"]), minute=int(context.form["minute"]))


def _move_alarm(context: Context) -> None:
    context.change(hour=int(context.form["hour"]), minute=int(context.form["minute"]))


def _switch_alarm(context: Context) -> None:
    context.set(f"alarms.{context.value}.enabled", not context.find("alarms", context.value)["enabled"])


def _toggle_day(context: Context) -> None:
    context.change(days=[day for day in DAYS if (day in context.record["days"]) != (day == context.value)])


def _add_city(context: Context) -> None:
    if all(city["name"] != context.value for city in context.data["cities"]):
        context.add("cities", **next(city for city in context.world["cities"] if city["name"] == context.value))


def _start_timer(context: Context) -> None:
    digits = context.form["digits"].zfill(6)
    context.set("timer_ends", context.now + int(digits[:2]) * 3600 + int(digits[2:4]) * 60 + int(digits[4:]))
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
        "alarms": {"hour": 8, "minute": 0, "label": "", "enabled": True, "days": [], "vibrate": True},
        "cities": {"name": "", "offset_minutes": 0},
    },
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
    },
    edges=(
        *(Edge(source, tab, tab, replace=True) for source in _TABS for tab in _TABS if tab != source),
        Edge("alarms", "add_alarm", "new_alarm"),
        Edge("alarms", "alarm", "alarm"),
        Edge("alarms", "enabled", update=_switch_alarm),
        Edge("new_alarm", "enter", BACK, guard=_is_a_time, update=_add_alarm),
        Edge("alarm", "time", "time"),
        Edge("alarm", "label", "label"),
        Edge("alarm", "day", update=_toggle_day),
        Edge("alarm", "vibrate", update=lambda c: c.change(vibrate=not c.record["vibrate"])),
        Edge("alarm", "delete", BACK, update=lambda c: c.set(f"alarms.{c.subject}", None)),
        Edge("time", "enter", BACK, guard=_is_a_time, update=_move_alarm),
        Edge("label", "enter", BACK, update=lambda c: c.change(label=c.form["label"].strip())),
        Edge("world", "add_city", "add_city"),
        Edge("world", "remove_city", "remove_city"),
        Edge("add_city", "result", BACK, update=_add_city),
        Edge("remove_city", "enter", BACK, update=lambda c: c.set(f"cities.{c.subject}", None)),
        Edge("timer", "digit", update=lambda c: c.fill(digits=(c.form["digits"] + c.value).lstrip("0")[:6])),
        Edge("timer", "erase", update=lambda c: c.fill(digits=c.form["digits"][:-1])),
        Edge("timer", "start", guard=lambda c: bool(c.form["digits"]), update=_start_timer),
        Edge("timer", "stop", update=lambda c: c.set("timer_ends", 0)),
        Edge("stopwatch", "start", update=_start_or_pause),
        Edge("stopwatch", "reset", update=lambda c: c.set("stopwatch", {"started": 0, "counted": 0})),
    ),
)
