"""A Hugging Face model that answers in this process. The trainer loads it, as only the trainer has torch."""

from farmdesk.models.chat import Complete
from farmdesk.plugins import load_plugin


def names_weights(name: str) -> bool:
    """A folder or a name on the hub, as against a saved model's."""
    return "/" in name or "\\" in name


def ask_weights(model: str) -> Complete:
    """It loads nothing until it is first asked."""
    complete: Complete = load_plugin("jobs", "training")().speaker(model)
    return complete
