"""What `dumpsys` tells of displays and windows."""

from farmdesk.sim import session
from farmdesk.sim.shell.command import Call
from farmdesk.sim.shell.displays import Display, app_display, displays_of, turned
from farmdesk.sim.shell.packages import front_component

_SHADE = "NotificationShade"


def dump_surface_flinger(call: Call) -> list[str]:
    return [
        f'Display {display.physical_id} (HWC display {display.id}): port={display.id} pnpId=FDK displayName="Panel"'
        for display in displays_of(call.sim)
    ]


def dump_display(call: Call) -> list[str]:
    displays = displays_of(call.sim)
    return [
        "DISPLAY MANAGER (dumpsys display)",
        f"  mViewports=[{', '.join(map(_viewport, displays))}]",
        f"Display Devices: size={len(displays)}",
        *(line for display in displays for line in _device(display)),
        f"Logical Displays: size={len(displays)}",
        *(line for display in displays for line in _logical(display)),
        "Display Power State:",
        f"  mScreenState={_state(displays[0])}",
    ]


def dump_window(call: Call) -> list[str]:
    sections = {"policy": _policy, "displays": _contents, "windows": _windows}
    asked = [name for name in sections if name in call.args] or sections
    return [line for name in asked for line in sections[name](call)]


def _state(display: Display) -> str:
    return "ON" if display.on else "OFF"


def _viewport(display: Display) -> str:
    (width, height), (device_width, device_height) = display.size, turned(display.physical_size, display.turns)
    return (
        f"DisplayViewport{{type=INTERNAL, valid=true, isActive={str(display.on).lower()}, displayId={display.id}, "
        f"uniqueId='local:{display.physical_id}', physicalPort={display.id}, orientation={display.turns}, "
        f"logicalFrame=Rect(0, 0 - {width}, {height}), physicalFrame=Rect(0, 0 - {device_width}, {device_height}), "
        f"deviceWidth={device_width}, deviceHeight={device_height}}}"
    )


def _device(display: Display) -> list[str]:
    width, height = display.physical_size
    return [
        f'  DisplayDeviceInfo{{"Built-in Screen": uniqueId="local:{display.physical_id}", {width} x {height}, '
        f"modeId 1, touch INTERNAL, rotation 0, type INTERNAL, state {_state(display)}, FLAG_SECURE}}",
        f"    mCurrentOrientation={display.turns}",
        f"    mPhysicalDisplayId={display.physical_id}",
    ]


def _logical(display: Display) -> list[str]:
    infos = {"Base": (display.physical_size, 0), "Override": (display.size, display.turns)}
    return [
        f"  Display {display.id}:",
        f"    mDisplayId={display.id}",
        *(
            f'    m{kind}DisplayInfo=DisplayInfo{{"Built-in Screen", displayId {display.id}, displayGroupId 0, '
            f"FLAG_SECURE, FLAG_TRUSTED, real {width} x {height}, rotation {turns}, state {_state(display)}, "
            f'type INTERNAL, uniqueId "local:{display.physical_id}", app {width} x {height}, layerStack {display.id}}}'
            for kind, ((width, height), turns) in infos.items()
        ),
    ]


def _policy(call: Call) -> list[str]:
    showing, faults = str(call.handset.keyguard_shown).lower(), call.handset.faults
    return [
        "WINDOW MANAGER POLICY STATE (dumpsys window policy)",
        "    KeyguardServiceDelegate",
        f"      showing={showing}",
        f"      inputRestricted={showing}",
        "      occluded=false",
        f"      secure={str(faults.pin_locked).lower()}",
        "      dreaming=false",
        f"      screenState=SCREEN_STATE_{'OFF' if faults.asleep else 'ON'}",
        f"      interactiveState=INTERACTIVE_STATE_{'SLEEP' if faults.asleep else 'AWAKE'}",
        "      KeyguardStateMonitor",
        f"        mIsShowing={showing}",
    ]


def _contents(call: Call) -> list[str]:
    lines = ["WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)"]
    showing = str(call.handset.keyguard_shown).lower()
    for display in displays_of(call.sim):
        physical, shown = ("{}x{}".format(*size) for size in (display.physical_size, display.size))
        app = f"ActivityRecord{{1 u0 {front_component(call.sim)} t1}}"
        lines += [
            f"  Display: mDisplayId={display.id} (organized)",
            f"    init={physical} cur={shown} app={shown}",
            f"  mCurrentFocus={_window(_titles(call)[0]) if display.has_apps else 'null'}",
            f"  mFocusedApp={app if display.has_apps else 'null'}",
            f"    mShowingDream=false mDreamingLockscreen={showing}",
            f"    isKeyguardShowing={showing}",
            f"    mCurrentRotation=ROTATION_{90 * display.turns}",
        ]
    return lines


def _windows(call: Call) -> list[str]:
    lines = ["WINDOW MANAGER WINDOWS (dumpsys window windows)"]
    for index, title in enumerate(_titles(call)):
        is_app = title != _SHADE
        secure = " SECURE" if is_app and call.handset.faults.secure_window else ""
        visible = str(not (call.handset.faults.asleep or (is_app and call.handset.keyguard_shown))).lower()
        lines += [
            f"  Window #{index} {_window(title)}:",
            f"    mDisplayId={app_display(call.sim).id} rootTaskId=1",
            f"    mAttrs={{(0,0)(fillxfill) ty={'BASE_APPLICATION' if is_app else 'NOTIFICATION_SHADE'}",
            f"      fl=LAYOUT_IN_SCREEN{secure} LAYOUT_INSET_DECOR SPLIT_TOUCH HARDWARE_ACCELERATED",
            "      bhv=DEFAULT}",
            f"    mHasSurface={visible} isReadyForDisplay()={visible} mWindowRemovalAllowed=false",
            f"    isOnScreen={visible}",
            f"    isVisible={visible}",
        ]
    return lines


def _titles(call: Call) -> list[str]:
    """Topmost first. The lock screen lies in the shade's window."""
    package, _, activity = front_component(call.sim).partition("/")
    covered = call.handset.keyguard_shown or session.screen_name(call.sim.snapshot()) == "shade"
    return [*([_SHADE] if covered else []), f"{package}/{package}{activity}"]


def _window(title: str) -> str:
    return f"Window{{{2 if title == _SHADE else 1} u0 {title}}}"
