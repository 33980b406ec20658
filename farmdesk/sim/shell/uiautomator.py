"""`uiautomator dump`: one node for each element, with Android's own classes and attributes."""

import re
from xml.etree import ElementTree

from farmdesk.actions import SCALE
from farmdesk.screen import Element
from farmdesk.sim import Simulator
from farmdesk.sim.shell.command import Call, Failure, Result, printed, usage
from farmdesk.sim.shell.displays import Display, app_display
from farmdesk.sim.shell.files import files_of
from farmdesk.sim.shell.view import screen_of

_DEFAULT_PATH = "/sdcard/window_dump.xml"
_DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CLASSES = {
    "text": "android.widget.TextView",
    "button": "android.widget.Button",
    "item": "android.widget.LinearLayout",
    "tab": "android.app.ActionBar$Tab",
    "field": "android.widget.EditText",
    "switch": "android.widget.Switch",
    "checkbox": "android.widget.CheckBox",
    "radio": "android.widget.RadioButton",
    "slider": "android.widget.SeekBar",
    "list": "androidx.recyclerview.widget.RecyclerView",
    "image": "android.widget.ImageView",
}


def uiautomator(call: Call) -> Result:
    match [word for word in call.args if word not in ("--compressed", "--verbose")]:
        case ["dump", *paths] if len(paths) <= 1:
            path = paths[0] if paths else _DEFAULT_PATH
        case _:
            raise usage("uiautomator dump [--compressed] [FILE]")
    if call.handset.faults.dump_fails:
        # Android's exit status is 0 here too, and any earlier file stays.
        return Result(stderr=b"ERROR: could not get idle state.\n")
    if call.handset.faults.failed_dumps:
        call.handset.faults.failed_dumps -= 1
        return Result(stderr=b"ERROR: null root node returned by UiTestAutomationBridge.\n")
    document = _document(call.sim).encode(errors="replace")
    # The spelling is Android's, and tools match on it.
    done = printed(f"UI hierchary dumped to: {path}")
    if path in ("/dev/tty", "/dev/stdout"):
        return Result(document + done.stdout)
    try:
        files_of(call.sim).write(path, document)
    except Failure as failure:
        raise Failure(f"ERROR: {failure}") from None
    return done


def _document(sim: Simulator) -> str:
    screen, display = screen_of(sim), app_display(sim)
    hierarchy = ElementTree.Element("hierarchy", rotation=str(display.turns))
    whole = _attributes(0, Element("", "item", (0, 0, SCALE, SCALE)), screen.package, display)
    window = ElementTree.SubElement(hierarchy, "node", whole | {"class": "android.widget.FrameLayout"})
    for index, element in enumerate(screen.elements):
        ElementTree.SubElement(window, "node", _attributes(index, element, screen.package, display))
    return _DECLARATION + _NOT_IN_XML.sub(".", ElementTree.tostring(hierarchy, encoding="unicode"))


def _attributes(index: int, element: Element, package: str, display: Display) -> dict[str, str]:
    left, top, right, bottom = display.bounds_in_pixels(element.bounds)
    is_tab = element.role == "tab"
    flags = {
        "checkable": element.checked is not None and not is_tab,
        "checked": bool(element.checked) and not is_tab,
        "clickable": element.clickable,
        "enabled": True,
        "focusable": element.clickable or element.role == "list",
        "focused": element.focused,
        "scrollable": element.role == "list",
        "long-clickable": False,
        "password": element.password,
        "selected": bool(element.checked) and is_tab,
    }
    return {
        "index": str(index),
        "text": element.text,
        "resource-id": element.id and f"{package}:id/{element.id}",
        "class": _CLASSES[element.role],
        "package": package,
        "content-desc": element.detail,
        **{name: str(value).lower() for name, value in flags.items()},
        "bounds": f"[{left},{top}][{right},{bottom}]",
    }
