"""Proposing checks, and what makes them sound, from the difference that a demonstration made."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from farmdesk.phones.protocol import Phone
from farmdesk.records import Step
from farmdesk.screen import Screen
from farmdesk.sim.apps import installed
from farmdesk.sim.paths import State, value_at
from farmdesk.sim.state import lasting_changes
from farmdesk.tasks.demonstration import touched
from farmdesk.tasks.instances import Instance
from farmdesk.tasks.proposal import Proposal

Settings = dict[tuple[str, str], str]
"""Android's settings, by namespace and key."""

_LEAST_TIMESTAMP, _ROUND_S = 10**9, 300
# More than these at once are the system's own doing, for all that one can tell.
_MOST_ADVISED_SETTINGS = 3


def from_states(before: State, after: State, instance: Instance) -> Iterator[Proposal]:
    """A check for each change. One that no check could foresee, such as a time, becomes an expected change."""
    for change in lasting_changes(before, after):
        path = instance.generalised(change.path) if change.path.startswith("apps.") else change.path
        collection = change.path.rpartition(".")[0]
        found = value_at(before if change.kind == "removed" else after, change.path)
        allowed, check, caption = path, None, ""
        if isinstance(found, dict) and "id" in found:
            fields = _telling_fields(found, collection) if change.kind == "added" else {"id": found["id"]}
            matcher = "contains" if change.kind == "added" else "lacks"
            check = {"state": collection, matcher: instance.generalised(fields)} if fields else None
            caption = f"{collection} {matcher} {_shown(instance.generalised(_telling_fields(found, collection)))}"
            allowed = f"{collection}.+" if change.kind == "added" else path
        elif change.kind == "changed" and not _is_timestamp(found):
            check = {"state": path, "equals": instance.generalised(found)}
            caption = f"{path} is {_shown(check['equals'])}"
        if check:
            yield Proposal(key="checks", value=check, caption=caption)
        if check and change.kind == "changed" and path.startswith("os.settings."):
            old = value_at(before, path)
            yield Proposal(key="setup", value={"state": {path: old}}, caption=f"Start with {path} at {_shown(old)}")
        yield Proposal(key="expected_changes", value=allowed, caption=f"{allowed} may change", advised=not check)


async def read_settings(phone: Phone) -> Settings:
    found = {}
    for namespace in ("system", "secure", "global"):
        for line in (await phone.shell(f"settings list {namespace}")).stdout.splitlines():
            key, is_setting, value = line.partition("=")
            if is_setting:
                found[namespace, key] = value
    return found


def from_settings(before: Settings, after: Settings, instance: Instance, *, restores: bool) -> Iterator[Proposal]:
    """For a phone without state. What a teardown `restores` shows the phone to be clean."""
    changed = [key for key in after if after[key] != before.get(key) and "{{" not in after[key]]
    for key in changed:
        command, value = shlex.join(["settings", "get", *key]), instance.generalised(after[key])
        yield Proposal(
            key="clean" if restores else "checks",
            value={"shell": command, "equals": value},
            caption=f"{command} gives {_shown(value)}",
            advised=len(changed) <= _MOST_ADVISED_SETTINGS,
        )


def from_removal(steps: Sequence[Step], last: Screen, instance: Instance) -> Iterator[Proposal]:
    """For a teardown that touched something on the screen where it ends, and which is now gone from there."""
    shown = [element.text for element in last.elements if element.text and "{{" not in element.text]
    for step in steps:
        texts = {element.text for element in step.screen.elements}
        stayed = [text for text in shown if text in texts]
        if (index := touched(step)) is not None and len(stayed) > len(shown) / 2:
            gone = step.screen.elements[index].text
            if gone and gone not in shown and "{{" not in gone:
                gone = instance.generalised(gone)
                yield Proposal(
                    key="clean", value={"element": {"text": stayed[0]}}, caption=f"Ends on {_shown(stayed[0])}"
                )
                yield Proposal(key="clean", value={"no_element": {"text": gone}}, caption=f"{_shown(gone)} is gone")
                return


def _telling_fields(record: Mapping[str, Any], collection: str) -> dict[str, Any]:
    """Those that somebody filled in, and that would be the same next time."""
    _, app, name, *_ = *collection.split("."), "", ""
    blank = installed()[app].records.get(name, {}) if app in installed() else {}
    return {
        key: value
        for key, value in record.items()
        if key != "id" and value != blank.get(key) and not _is_timestamp(value)
    }


def _is_timestamp(value: Any) -> bool:
    """One that the clock gave. A time that somebody picked is a round one."""
    return isinstance(value, int) and value >= _LEAST_TIMESTAMP and value % _ROUND_S != 0


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
