"""`dumpsys`: of each service, the lines that tools look for."""

from collections.abc import Callable

from farmdesk.sim.shell.command import Call, Result, printed
from farmdesk.sim.shell.display_dumps import dump_display, dump_surface_flinger, dump_window
from farmdesk.sim.shell.packages import front_component
from farmdesk.sim.shell.settings import KEYBOARD_KEY, read_setting


def dumpsys(call: Call) -> Result:
    if call.args in ([], ["-l"]):
        return printed("Currently running services:", *(f"  {name}" for name in _SERVICES))
    if call.args[0] not in _SERVICES:
        # Android's exit status is 0 here too.
        return Result(stderr=printed(f"Can't find service: {call.args[0]}").stdout)
    return printed(*_SERVICES[call.args[0]](call))


def _activity(call: Call) -> list[str]:
    if call.args[1:] == ["top"]:
        return ["TASK 1000:1 id=1 userId=0", f"  ACTIVITY {front_component(call.sim)} 1 pid=2048"]
    record = f"ActivityRecord{{1 u0 {front_component(call.sim)} t1}}"
    return [
        "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)",
        f"    topResumedActivity={record}",
        f"  ResumedActivity: {record}",
    ]


def _battery(call: Call) -> list[str]:
    return [
        "Current Battery Service state:",
        *(f"  {source} powered: false" for source in ("AC", "USB", "Wireless")),
        "  status: 3",
        "  health: 2",
        "  present: true",
        f"  level: {call.sim.snapshot()['os']['battery']}",
        "  scale: 100",
        "  voltage: 3900",
        f"  temperature: {round(call.handset.faults.temperature_c * 10)}",
        "  technology: Li-ion",
    ]


def _input_method(call: Call) -> list[str]:
    return [
        "Current Input Method Manager state:",
        f"  mCurMethodId={read_setting(call.sim, KEYBOARD_KEY)}",
        f"  mInputShown={str(call.sim.keyboard_shown).lower()}",
    ]


def _power(call: Call) -> list[str]:
    awake = not call.handset.faults.asleep
    return [
        "POWER MANAGER (dumpsys power)",
        f"  mWakefulness={'Awake' if awake else 'Asleep'}",
        "  mWakefulnessChanging=false",
        f"  mBatteryLevel={call.sim.snapshot()['os']['battery']}",
        f"  mHoldingDisplaySuspendBlocker={str(awake).lower()}",
        f"Display Power: state={'ON' if awake else 'OFF'}",
    ]


def _wifi(call: Call) -> list[str]:
    return [f"Wi-Fi is {'enabled' if call.sim.snapshot()['os']['settings']['wifi'] else 'disabled'}"]


_SERVICES: dict[str, Callable[[Call], list[str]]] = {
    "SurfaceFlinger": dump_surface_flinger,
    "activity": _activity,
    "battery": _battery,
    "display": dump_display,
    "input_method": _input_method,
    "power": _power,
    "wifi": _wifi,
    "window": dump_window,
}
