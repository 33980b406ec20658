"""A model server whose replies are scripted role by role."""

import json
import re

from farmdesk.agents.team.definition import Team
from farmdesk.store.saved_teams import SavedTeams
from farmdesk.store.workspace_store import open_workspace
from tests.models.server import ModelServer, Raw

GO_ON = {"plan": ["Open Settings", "Switch Wi-Fi off"], "subgoal": "Reach the Wi-Fi switch"}
FINISHED = {"thought": "It is off", "status": "finished"}
WORKED = {"result": "worked", "progress": "One screen further"}
NO_CHANGE = {"result": "no_change", "error": "The button is dead"}
_USUAL = {
    "manager": GO_ON,
    "reflector": WORKED,
    "notetaker": {"notes": "The network is HomeNet"},
    "tips": {"tips": []},
    "shortcuts": {"shortcuts": []},
}
_FIELDS = {"subgoal": "manager", "items": "perceptor", "action": "operator", "result": "reflector"}
_FIELDS |= {"notes": "notetaker", "holds": "precondition", "tips": "tips", "shortcuts": "shortcuts"}


def act(kind, **fields):
    return {"thought": "It is next", "action": {"type": kind, **fields}, "expected": "Another screen"}


def tap(text):
    """By the number that the prompt gave the element."""
    return lambda asked: act(
        "tap", element=int(re.findall(rf'^(\d+)\. \w+ "{re.escape(text)}["/ ]', asked.text, re.M)[0])
    )


SETTINGS = act("open_app", app="Settings")
TO_WIFI_OFF = [SETTINGS, tap("Network & internet"), tap("Internet"), tap("Use Wi-Fi")]


def role_of(asked):
    """An Operator that speaks a dialect is sent no schema."""
    fields = (
        asked.body.get("response_format", {}).get("json_schema", {}).get("schema", {}).get("properties", ["action"])
    )
    return next(_FIELDS[name] for name in fields if name in _FIELDS)


class Cast(ModelServer):
    """Each role has a list of replies, of which the last repeats."""

    def __init__(self, **script):
        super().__init__(self._reply)
        self.script = {role: [reply] for role, reply in _USUAL.items()} | {k: list(v) for k, v in script.items()}

    def _reply(self, asked):
        replies = self.script[role_of(asked)]
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(asked) if callable(reply) else reply
        return reply if isinstance(reply, str | Raw) else json.dumps(reply)

    @property
    def roles(self):
        return list(map(role_of, self.asked))

    def told(self, role):
        return [asked.text for asked in self.asked if role_of(asked) == role]

    def save_team(self, workspace, **settings):
        endpoint = self.save(workspace, max_pixels=10_000, retries=0, price_in=1)
        team = Team(name="t", model="m", **settings)
        SavedTeams(open_workspace(workspace)).save("t", team.model_dump())
        return endpoint
