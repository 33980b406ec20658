"""Everything that can change a judge's verdict, as one of its versions keeps it."""

import hashlib
import json
from collections.abc import Mapping
from importlib.metadata import entry_points
from typing import Any

from pydantic import BaseModel, ConfigDict

from farmdesk.errors import BadInput
from farmdesk.judges.definition import OWN, SETTINGS, Definition, settings_of
from farmdesk.judges.prompts import prompts_for
from farmdesk.models.endpoint import Endpoint
from farmdesk.models.weights import names_weights
from farmdesk.plugins import plugin_names

REVISION = "1"
"""Of the built-in kinds. Raise it with any change to their code that can change a verdict."""

_LIMITS = {"concurrency", "timeout_s", "retries"}
_ACCOUNT = {"key_env", "key_entry", "price_in", "price_out", "spending_cap"}
_FOR_AGENTS = {"dialect", "history_images", "prompt"}


def kinds() -> list[str]:
    return list(dict.fromkeys([*SETTINGS, *plugin_names("judges")]))


def code_of(kind: str) -> str:
    """The release of the code that a kind runs."""
    if kind in SETTINGS:
        return REVISION
    if kind not in kinds():
        raise BadInput(f"There is no kind of judge {kind!r}; use one of {', '.join(kinds())}, or install its package")
    package = entry_points(group="farmdesk.judges")[kind].dist
    return f"{package.name} {package.version}" if package else ""


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True)

    definition: Definition
    endpoint: Endpoint | None
    prompts: dict[str, str]
    code: str

    @classmethod
    def of(cls, definition: Definition, models: Mapping[str, Endpoint]) -> "Recipe":
        code, model = code_of(definition.kind), definition.model
        if model and model not in models and not (definition.kind == OWN and names_weights(model)):
            known = f"use one of {', '.join(models)}, or " if models else ""
            raise BadInput(f"There is no model {model!r} to judge with; {known}add it with `farmdesk models add`")
        prompts = prompts_for(definition.kind, definition.prompt)
        return cls(definition=definition, endpoint=models.get(model), prompts=prompts, code=code)

    def facts(self) -> dict[str, Any]:
        """What can change a verdict. A setting that endpoints gain later counts until it is listed above."""
        kind = self.definition.kind
        model = self.endpoint.model_dump(exclude={"name", *_LIMITS, *_ACCOUNT, *_FOR_AGENTS}) if self.endpoint else {}
        return {
            **self.definition.model_dump(include={"kind", *settings_of(kind)}),
            **{f"model's {'id' if key == 'model' else key}": value for key, value in model.items()},
            "prompt": self.prompts,
            "code": self.code,
        }

    def digest(self, name: str) -> str:
        return hashlib.sha256(json.dumps([name, self.facts()], sort_keys=True).encode()).hexdigest()[:32]

    def changes_from(self, earlier: "Recipe") -> list[str]:
        before, after = earlier.facts(), self.facts()
        if before["kind"] != after["kind"]:
            return [f"kind: {before['kind']} → {after['kind']}"]
        prompt = "new prompt" if earlier.definition.prompt != self.definition.prompt else "new built-in prompt"
        return [
            prompt if key == "prompt" else f"{key.replace('_', ' ')}: {_shown(before.get(key))} → {_shown(value)}"
            for key, value in after.items()
            if before.get(key) != value
        ]

    def live_endpoint(self, models: Mapping[str, Endpoint]) -> Endpoint | None:
        """With today's limits. Its chat looks up today's key, prices and cap."""
        if self.endpoint is None or (live := models.get(self.endpoint.name)) is None:
            return self.endpoint
        return self.endpoint.model_copy(update=live.model_dump(include=_LIMITS))


def _shown(value: Any) -> str:
    return ", ".join(value) if isinstance(value, tuple) else "none" if value in (None, "") else str(value)
