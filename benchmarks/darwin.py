"""Darwin Mobile Agent's experiments, with the built-in policy: `python benchmarks/darwin.py`.

Takes about 20 minutes of one core. Prints a line of JSON for each condition, and draws docs/darwin.png.
"""

import json
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from slow_farm import Farm, SlowPhone, step_times, without_waiting

from farmdesk.tasks.files import built_in_tasks
from farmdesk.tasks.model import Task
from farmdesk_trainer.waits import now

SEEDS, MINUTES = (0, 1, 2), 10
SETTINGS = {
    "minutes": MINUTES,
    "batch_steps": 256,
    "minibatch_steps": 128,
    "held_out_instances": 5,
    "warm_start_updates": 4,
}
OUTAGE_MINUTES = (3, 6)
SWITCHES = {
    "Mobile data": ("Network & internet", "global mobile_data"),
    "Bluetooth": ("Connected devices", "global bluetooth_on"),
    "Battery Saver": ("Battery", "global low_power"),
    "Do Not Disturb": ("Sound & vibration", "global zen_mode"),
    "Night Light": ("Display", "secure night_display_activated"),
    "Auto-rotate screen": ("Display", "system accelerometer_rotation"),
    "Live Caption": ("Accessibility", "secure odi_captions_enabled"),
    "Mono audio": ("Accessibility", "system master_mono"),
}


class Condition(NamedTuple):
    phones: int = 16
    tasks: int = 8
    settings: tuple[tuple[str, Any], ...] = ()
    lifecycle: str = ""
    """`agent` or `script`, on phones that are never reset."""
    outage: bool = False


BASE = Condition()
PANELS = {
    "Phones": {"8": Condition(phones=8), "16": BASE, "32": Condition(phones=32)},
    "Twice the tasks on twice the phones": {"8 tasks, 16 phones": BASE, "16 tasks, 32 phones": Condition(32, 16)},
    "The critic's start": {
        "0.1 everywhere": BASE,
        "random": Condition(settings=(("critic_start", "random"),)),
        "random, warmed up": Condition(settings=(("critic_start", "random"), ("critic_warm_up", 10))),
    },
    "The value of a cut-off": {"0": BASE, "bootstrapped": Condition(settings=(("cut_off", "bootstrap"),))},
    "Setup and teardown, on phones that are never reset": {
        "by script": Condition(lifecycle="script"),
        "by the agent": Condition(lifecycle="agent"),
    },
    "An outage": {"none": BASE, "12 of 16 phones, minutes 3 to 6": Condition(outage=True)},
}


class LastingPhone(SlowPhone):
    kind, state = "adb", None


def switch_task(name: str, by_agent: bool) -> Task:
    page, key = SWITCHES[name]
    way = [{"tap": "Settings"}, {"tap": page}, {"tap": name}]
    is_off, script = [{"shell": f"settings get {key}", "equals": "0"}], [{"shell": f"settings put {key} 0"}]
    chore = [{"agent": f"Turn {name} off", "checks": is_off, "solution": way}]
    lifecycle = (
        {"setup": chore, "teardown": chore, "recovery": script} if by_agent else {"setup": script, "teardown": script}
    )
    goal = [{"shell": f"settings get {key}", "equals": "1"}]
    return Task(
        id=name, instruction=f"Turn {name} on", apps=["settings"], checks=goal, solution=way, clean=is_off, **lifecycle
    )


async def train(condition: Condition, seed: int) -> Farm:
    starter = [task for task in built_in_tasks("starter") if task.parameters]
    tasks = starter[:16:2] if condition.tasks == 8 else starter[:16]
    if condition.lifecycle:
        tasks = [switch_task(name, condition.lifecycle == "agent") for name in SWITCHES]
    began: list[float] = []

    def is_away() -> bool:
        if points := farm.curves["success"]:
            began[:] = began or [now() - points[-1][0]]
        return bool(began) and OUTAGE_MINUTES[0] <= (now() - began[0]) / 60 < OUTAGE_MINUTES[1]

    kind, times = LastingPhone if condition.lifecycle else SlowPhone, step_times(seed)
    phones = [kind(f"p{n}", times, is_away if condition.outage and n % 4 else bool) for n in range(condition.phones)]
    farm = Farm(SETTINGS | dict(condition.settings) | {"seed": seed}, tasks, phones)
    return await farm.train()


def by_minute(farm: Farm, curve: str) -> np.ndarray:
    """Means over two minutes, at each minute."""
    windows = [
        [value for at, _, value in farm.curves[curve] if abs(at / 60 - minute) <= 1] for minute in range(1, MINUTES)
    ]
    return np.array([fmean(window) if window else np.nan for window in windows])


def figures(farms: list[Farm]) -> dict[str, Any]:
    def of(measure: Any) -> list[Any]:
        return [
            None if (value := measure(farm)) is None or np.isnan(value) else round(float(value), 3) for farm in farms
        ]

    return {
        "held_out_before": of(lambda farm: farm.summary["success_before_rl"]),
        "held_out_after": of(lambda farm: farm.summary["success_after"]),
        "first_success": of(lambda farm: by_minute(farm, "success")[0]),
        "last_success": of(lambda farm: by_minute(farm, "success")[-1]),
        "first_teardown_success": of(lambda farm: by_minute(farm, "success/teardown")[0]),
        "last_teardown_success": of(lambda farm: by_minute(farm, "success/teardown")[-1]),
        "steps_per_s": of(lambda farm: farm.summary["steps"] / (60 * MINUTES)),
        "staleness": of(lambda farm: fmean(value for *_, value in farm.curves["staleness"])),
        "over_age": of(lambda farm: sum(farm.summary["dropped_by_task"].values())),
        "unscored": of(lambda farm: farm.summary["unscored"]),
    }


def main() -> None:
    results: dict[Condition, list[Farm]] = {}
    figure = Figure(figsize=(12, 6.4), layout="constrained")
    for axes, (title, conditions) in zip(figure.subplots(2, 3, sharey=True).flat, PANELS.items(), strict=True):
        for label, condition in conditions.items():
            if condition not in results:
                results[condition] = [without_waiting(train(condition, seed)) for seed in SEEDS]
                print(json.dumps({"panel": title, "condition": label} | figures(results[condition])), flush=True)
            for curve, style, suffix in (("success", "-", ""), ("success/teardown", ":", ": the teardowns")):
                curves = 100 * np.array([by_minute(farm, curve) for farm in results[condition]])
                if not np.isnan(curves).all():
                    [line] = axes.plot(range(1, MINUTES), curves.mean(0), style, label=label + suffix)
                    axes.fill_between(
                        range(1, MINUTES), curves.min(0), curves.max(0), color=line.get_color(), alpha=0.15, lw=0
                    )
        axes.set(ylim=(0, 100))
        axes.set_title(title, fontsize=11)
        axes.legend(frameon=False, loc="best", fontsize=9)
        axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("Minutes of training. Lines are the mean of three seeds, and bands their range.", fontsize=10)
    figure.supylabel("Success of training episodes, %", fontsize=10)
    figure.savefig(Path(__file__).parents[1] / "docs/darwin.png", dpi=100)


if __name__ == "__main__":
    main()
