"""Actions, as calls of MobileGym's own input functions."""

import re

from farmdesk.actions import SCALE, Action
from farmdesk.phones.mobilegym.browser import HEIGHT, WIDTH
from farmdesk.phones.mobilegym.tab import Tab

_AT_A_POINT = {"tap": "tap", "double_tap": "doubleTap", "long_press": "longPress"}
_ALONG_A_LINE = ("swipe", "drag")
_KEYS = ("back", "home", "recent", "enter")
INPUTS = (*_AT_A_POINT, *_ALONG_A_LINE, *_KEYS, "type")


async def send(tab: Tab, action: Action) -> None:
    start = _css_point(action.x, action.y)
    if action.type in _AT_A_POINT:
        await _call(tab, _AT_A_POINT[action.type], *start)
    elif action.type in _ALONG_A_LINE:
        await _call(tab, action.type, start, _css_point(action.x2, action.y2))
    elif action.type in _KEYS:
        await _call(tab, action.type)
    else:
        await _type(tab, action.text)


async def _type(tab: Tab, text: str) -> None:
    """As on a phone, text goes nowhere unless a field has the focus."""
    for part in filter(None, re.split("([\b\n])", text)):
        if not await tab.run("() => __FARMDESK__.isEditing()"):
            return
        if part == "\b":
            await tab.page.keyboard.press("Backspace")
        elif part == "\n":
            await _call(tab, "enter")
        else:
            await _call(tab, "type", part)


async def _call(tab: Tab, name: str, *arguments: object) -> None:
    await tab.run("async ([name, ...rest]) => { await __SIM_INPUT__[name](...rest); }", [name, *arguments])


def _css_point(x: float, y: float) -> list[float]:
    """The far edges themselves lie outside the page."""
    return [min(x * WIDTH / SCALE, WIDTH - 1), min(y * HEIGHT / SCALE, HEIGHT - 1)]
