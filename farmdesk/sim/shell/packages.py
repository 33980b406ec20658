"""`pm`, `am` and `monkey`. An app has one activity, and any activity name in its package opens it."""

import base64
from dataclasses import dataclass, field
from itertools import pairwise

from farmdesk.actions import Action
from farmdesk.sim import Simulator, session
from farmdesk.sim.apps import installed
from farmdesk.sim.navigation import App
from farmdesk.sim.shell.command import Call, Failure, Result, printed, usage
from farmdesk.sim.shell.handset import handset_of
from farmdesk.sim.shell.installer import install, uninstall
from farmdesk.sim.shell.settings import ADB_KEYBOARD, KEYBOARD_KEY, read_setting
from farmdesk.sim.simulator import LAUNCHER_PACKAGE

HOME_COMPONENT = f"{LAUNCHER_PACKAGE}/.Launcher"

_MAIN = "android.intent.action.MAIN"
_HOME = "android.intent.category.HOME"
_SYSTEM_PACKAGES = ("android", "com.android.systemui", LAUNCHER_PACKAGE)
_ACTION_PACKAGES = {
    "android.settings.SETTINGS": "com.android.settings",
    "android.intent.action.SHOW_ALARMS": "com.android.deskclock",
}
_INTENT_FIELDS = {"-a": "act", "-c": "cat", "-d": "dat", "-t": "typ", "-f": "flg", "-p": "pkg", "-n": "cmp"}


@dataclass
class Intent:
    fields: dict[str, str] = field(default_factory=dict)
    """By the short names that Android prints."""
    extras: dict[str, str] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)

    @classmethod
    def parse(cls, args: list[str]) -> "Intent":
        intent, words = cls(), iter(args)
        for word in words:
            if word in _INTENT_FIELDS:
                intent.fields[_INTENT_FIELDS[word]] = next(words, "")
            elif word in ("-e", "--es", "--ei", "--ez", "--el", "--ef"):
                key = next(words, "")
                intent.extras[key] = next(words, "")
            elif word == "--display":
                next(words, "")
            elif word.startswith("-"):
                intent.flags.add(word)
            else:
                intent.fields["dat" if ":" in word else "cmp" if "/" in word else "pkg"] = word
        return intent

    def targets(self) -> list[str]:
        """The components that would take it."""
        named = self.fields.get("cmp", "").partition("/")[0] or self.fields.get("pkg")
        if named == LAUNCHER_PACKAGE or (not named and self.fields.get("cat") == _HOME):
            return [HOME_COMPONENT]
        if not named and self.fields.get("act", _MAIN) == _MAIN and self.fields.get("cat", "").endswith(".LAUNCHER"):
            return [component_of(app) for app in installed().values()]
        app = _app(named or _ACTION_PACKAGES.get(self.fields.get("act", ""), ""))
        return [component_of(app)] if app else []

    def __str__(self) -> str:
        shown = (f"{name}=[{value}]" if name == "cat" else f"{name}={value}" for name, value in self.fields.items())
        return f"Intent {{ {' '.join(shown)}{' (has extras)' if self.extras else ''} }}"


def component_of(app: App) -> str:
    return f"{app.package}/.{app.label.replace(' ', '')}"


def front_component(sim: Simulator) -> str:
    state = sim.snapshot()
    shown = session.front(state)
    return component_of(shown[0]) if shown and session.screen_name(state) != "recents" else HOME_COMPONENT


def pm(call: Call) -> Result:
    system, added = {*_SYSTEM_PACKAGES, *(app.package for app in installed().values())}, call.handset.added_packages
    if not call.handset.faults.no_helper_keyboard:
        system.add(ADB_KEYBOARD.partition("/")[0])
    packages = system | added
    match _without_user(call.args):
        case ["list", "packages", *rest]:
            # No package is disabled.
            shown = [] if "-d" in rest else sorted(added if "-3" in rest else system if "-s" in rest else packages)
            wanted = next((word for word in rest if not word.startswith("-")), "")
            lines = (f"package:{f'{_apk(name)}=' if '-f' in rest else ''}{name}" for name in shown if wanted in name)
            return printed(*lines)
        case ["path", package]:
            return printed(f"package:{_apk(package)}") if package in packages else Result(status=1)
        case ["clear", package]:
            if not (app := _app(package)):
                raise Failure("Failed")
            call.sim.clear_data(app.name)
            return printed("Success")
        case ["install", *_, path]:
            return install(call, path)
        case ["uninstall", *_, package]:
            return uninstall(call, package)
        case ["query-activities", *rest]:
            return printed(*Intent.parse(rest).targets() or ["No activities found"])
        case ["resolve-activity", *rest]:
            return printed(*Intent.parse(rest).targets()[:1] or ["No activity found"])
    raise usage(
        "pm list packages [FILTER]",
        "pm path|clear|uninstall PACKAGE",
        "pm install FILE",
        "pm query-activities|resolve-activity INTENT",
    )


def am(call: Call) -> Result:
    match _without_user(call.args):
        case ["start" | "start-activity", *rest] if rest:
            return _start(call.sim, Intent.parse(rest))
        case ["force-stop", package]:
            if app := _app(package):
                call.sim.force_stop(app.name)
            return Result()
        case ["broadcast", *rest] if rest:
            intent = Intent.parse(rest)
            if read_setting(call.sim, KEYBOARD_KEY) == ADB_KEYBOARD and (text := _keyboard_text(call.sim, intent)):
                call.sim.step(Action("type", text=text))
            return printed(f"Broadcasting: {intent}", "Broadcast completed: result=0")
    raise usage("am start [-S] [-W] INTENT", "am force-stop PACKAGE", "am broadcast INTENT")


def monkey(call: Call) -> Result:
    package = dict(pairwise(call.args)).get("-p")
    if not package or call.args[-1] != "1":
        raise usage("monkey -p PACKAGE [-c android.intent.category.LAUNCHER] 1")
    if not (app := _app(package)):
        return printed("** No activities found to run, monkey aborted.", status=252)
    call.sim.step(Action("open_app", app=app.name))
    return printed("Events injected: 1")


def _start(sim: Simulator, intent: Intent) -> Result:
    lines = [f"Starting: {intent}"]
    targets = intent.targets()
    if len(targets) != 1:
        error = f"Error: Activity not started, unable to resolve {intent}"
        if "cmp" in intent.fields:
            error = f"Error type 3\nError: Activity class {{{intent.fields['cmp']}}} does not exist."
        return Result(printed(*lines).stdout, printed(error).stdout, 1)
    handset_of(sim).log("I", "ActivityTaskManager", f"START u0 {{cmp={targets[0]}}} from uid 2000")
    if app := _app(targets[0].partition("/")[0]):
        if intent.flags & {"-S", "--activity-clear-task"}:
            sim.force_stop(app.name)
        sim.step(Action("open_app", app=app.name))
    else:
        sim.step(Action("home"))
    return printed(*lines, *(["Status: ok", f"Activity: {targets[0]}", "Complete"] if "-W" in intent.flags else []))


def _keyboard_text(sim: Simulator, intent: Intent) -> str:
    """What ADBKeyBoard would type for this broadcast."""
    message = intent.extras.get("msg", "")
    match intent.fields.get("act"):
        case "ADB_INPUT_TEXT":
            return message
        case "ADB_INPUT_B64":
            try:
                return base64.b64decode(message).decode(errors="replace")
            except ValueError:
                raise Failure("java.lang.IllegalArgumentException: bad base-64", 255) from None
        case "ADB_CLEAR_TEXT":
            return "".join("\b" * len(element.text) for element in sim.elements() if element.focused)
    return ""


def _app(package: str) -> App | None:
    return next((app for app in installed().values() if app.package == package), None)


def _apk(package: str) -> str:
    return f"/system/app/{package}/base.apk"


def _without_user(args: list[str]) -> list[str]:
    """There is one user, so `--user` and its value say nothing."""
    at = args.index("--user") if "--user" in args else len(args)
    return args[:at] + args[at + 2 :]
