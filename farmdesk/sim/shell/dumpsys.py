"""`dumpsys`: of each service, the lines that tools look for."""

from collections.abc import Callable

from farmdesk.sim import Simulator, session
from farmdesk.sim.shell.command import Call, Result, printed
from farmdesk.sim.shell.display import shown_size
from farmdesk.sim.shell.packages import HOME_COMPONENT, component_of
from farmdesk.sim.shell.settings import KEYBOARD_KEY, read_setting


def dumpsys(call: Call) -> Result:
    if call.args in ([], ["-l"]):
        return printed("Currently running services:", *(f"  {name}" for name in _SERVICES))
    if call.args[0] not in _SERVICES:
        # Android's exit status is 0 here too.
        return Result(stderr=printed(f"Can't find service: {call.args[0]}").stdout)
    return printed(*_SERVICES[call.args[0]](call.sim))


def _front(sim: Simulator) -> str:
    shown = session.front(sim.snapshot())
    return component_of(shown[0]) if shown and session.screen_name(sim.snapshot()) != "recents" else HOME_COMPONENT


def _activity(sim: Simulator) -> list[str]:
    record = f"ActivityRecord{{1 u0 {_front(sim)} t1}}"
    return [
        "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)",
        f"    topResumedActivity={record}",
        f"  ResumedActivity: {record}",
    ]


def _battery(sim: Simulator) -> list[str]:
    return [
        "Current Battery Service state:",
        *(f"  {source} powered: false" for source in ("AC", "USB", "Wireless")),
        "  status: 3",
        "  health: 2",
        "  present: true",
        f"  level: {sim.snapshot()['os']['battery']}",
        "  scale: 100",
        "  voltage: 3900",
        "  temperature: 250",
        "  technology: Li-ion",
    ]


def _display(sim: Simulator) -> list[str]:
    (width, height), (device_width, device_height) = shown_size(sim), sim.size
    return [
        "DISPLAY MANAGER (dumpsys display)",
        "  mViewports=[DisplayViewport{type=INTERNAL, valid=true, isActive=true, displayId=0, uniqueId='local:0', "
        f"physicalPort=0, orientation=0, logicalFrame=Rect(0, 0 - {width}, {height}), "
        f"physicalFrame=Rect(0, 0 - {device_width}, {device_height}), "
        f"deviceWidth={device_width}, deviceHeight={device_height}}}]",
        "    mCurrentOrientation=0",
        "  mScreenState=ON",
    ]


def _input_method(sim: Simulator) -> list[str]:
    return [
        "Current Input Method Manager state:",
        f"  mCurMethodId={read_setting(sim, KEYBOARD_KEY)}",
        f"  mInputShown={str(sim.keyboard_shown).lower()}",
    ]


def _power(sim: Simulator) -> list[str]:
    return [
        "POWER MANAGER (dumpsys power)",
        "  mWakefulness=Awake",
        f"  mBatteryLevel={sim.snapshot()['os']['battery']}",
        "  mHoldingDisplaySuspendBlocker=true",
        "Display Power: state=ON",
    ]


def _wifi(sim: Simulator) -> list[str]:
    return [f"Wi-Fi is {'enabled' if sim.snapshot()['os']['settings']['wifi'] else 'disabled'}"]


def _window(sim: Simulator) -> list[str]:
    package, _, activity = _front(sim).partition("/")
    focus = "NotificationShade" if session.screen_name(sim.snapshot()) == "shade" else f"{package}/{package}{activity}"
    physical, shown = ("{}x{}".format(*size) for size in (sim.size, shown_size(sim)))
    return [
        "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)",
        "  Display: mDisplayId=0 (organized)",
        f"    init={physical} cur={shown} app={shown}",
        f"  mCurrentFocus=Window{{1 u0 {focus}}}",
        f"  mFocusedApp=ActivityRecord{{1 u0 {package}/{activity} t1}}",
        "    mCurrentRotation=ROTATION_0",
        "    mShowingDream=false mDreamingLockscreen=false",
    ]


_SERVICES: dict[str, Callable[[Simulator], list[str]]] = {
    "activity": _activity,
    "battery": _battery,
    "display": _display,
    "input_method": _input_method,
    "power": _power,
    "wifi": _wifi,
    "window": _window,
}
