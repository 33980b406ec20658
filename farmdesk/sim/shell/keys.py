"""What keys and typed text do."""

import string

from farmdesk.actions import Action
from farmdesk.sim import Simulator
from farmdesk.sim.shell.handset import handset_of

BACK, POWER, MENU, SLEEP, WAKEUP, PASTE = 4, 26, 82, 223, 224, 279

_TYPING = [
    *((code, digit, digit) for code, digit in enumerate(string.digits, 7)),
    *((code, letter.upper(), letter) for code, letter in enumerate(string.ascii_lowercase, 29)),
    (55, "COMMA", ","),
    (56, "PERIOD", "."),
    (62, "SPACE", " "),
    (67, "DEL", "\b"),
]
_CHARACTERS = {code: text for code, _, text in _TYPING}
_ACTIONS = {3: "home", BACK: "back", 66: "enter", 187: "recent"}
_VOLUME_STEPS = {24: 10, 25: -10}
_CODES = {name: code for code, name, _ in _TYPING} | {
    "HOME": 3, "BACK": BACK, "VOLUME_UP": 24, "VOLUME_DOWN": 25, "POWER": POWER, "ENTER": 66, "MENU": MENU,
    "APP_SWITCH": 187, "SLEEP": SLEEP, "WAKEUP": WAKEUP, "PASTE": PASTE,
}  # fmt: skip


def key_code(spelling: str) -> int:
    """A bare number is always a code, so the digit keys go by their full names only. 0 is the unknown key."""
    if spelling.isdecimal() and len(spelling) < 10:
        return int(spelling)
    return _CODES.get(spelling.removeprefix("KEYCODE_"), 0)


def acts_on_release(code: int) -> bool:
    return code not in _CHARACTERS


def press_key(sim: Simulator, code: int, *, shift: bool = False) -> None:
    """Other keys do nothing, as most keys do on most screens."""
    handset = handset_of(sim)
    if code in (POWER, SLEEP, WAKEUP):
        handset.faults.asleep = asleep = not handset.faults.asleep if code == POWER else code == SLEEP
        handset.log("I", "PowerManagerService", "Going to sleep" if asleep else "Waking up")
    elif code == MENU and not handset.faults.asleep:
        handset.faults.locked = False
    elif code in _VOLUME_STEPS:
        volume = sim.snapshot()["os"]["settings"]["media_volume"] + _VOLUME_STEPS[code]
        sim.patch({"os.settings.media_volume": min(max(volume, 0), 100)})
    elif code == PASTE:
        type_text(sim, handset.clipboard or "")
    elif code in _CHARACTERS:
        type_text(sim, _CHARACTERS[code].upper() if shift else _CHARACTERS[code])
    elif code in _ACTIONS:
        deliver(sim, Action(_ACTIONS[code]))


def type_text(sim: Simulator, text: str) -> None:
    deliver(sim, Action("type", text=text))


def deliver(sim: Simulator, action: Action) -> None:
    """Input reaches the apps only while the phone is awake and unlocked."""
    handset = handset_of(sim)
    if handset.faults.asleep:
        return
    if not handset.keyguard_shown:
        sim.step(action)
    elif action.type == "swipe" and action.y2 < action.y:
        handset.faults.locked = False
