"""The models that a run asks besides its agent, and which one `own` means."""

from collections.abc import Mapping
from typing import Any

from farmdesk.errors import BadInput
from farmdesk.judges.catalogue import Catalogue
from farmdesk.judges.definition import OWN
from farmdesk.models.chat import Complete
from farmdesk.models.weights import ask_weights, names_weights
from farmdesk.store.saved_models import SavedModels
from farmdesk.store.saved_teams import SavedTeams
from farmdesk.store.workspace_store import open_workspace
from farmdesk.workspace import Workspace


def own_model(settings: Mapping[str, Any], role: str, workspace: Workspace) -> str:
    """From a run's settings: a saved model's name, or the weights that a training run starts from."""
    kind, _, name = str(settings.get("agent", "")).partition(":")
    if kind == "team":
        return str(SavedTeams(open_workspace(workspace)).get(name)["model"])
    if model := name if kind == "model" else settings.get("model"):
        return str(model)
    agent = f"Agent {settings['agent']}" if kind else "The built-in policy"
    raise BadInput(f"{agent} has no model to ask, so it cannot be its own {role}; name a model as the {role}")


def ask_model(name: str, workspace: Workspace) -> Complete:
    """A saved model, or weights. Blocks, but contacts no server."""
    if names_weights(name):
        return ask_weights(name)
    models = SavedModels(open_workspace(workspace))
    return models.chat(models.get(name)).complete


def judge_for(settings: Mapping[str, Any], workspace: Workspace) -> str:
    """The run's judge, by a name that means the same outside the run. One that the user called `own` stays theirs."""
    judge = str(settings.get("judge", ""))
    if judge != OWN or OWN in Catalogue(open_workspace(workspace)).definitions:
        return judge
    return f"{OWN}:{own_model(settings, 'judge', workspace)}"
