"""The kinds of judge, in the desk's words."""

from typing import NamedTuple


class Kind(NamedTuple):
    caption: str
    symbol: str
    about: str


_BUILT_IN = {
    "vlm": Kind(
        "Vision-language model",
        "eye-outline",
        "A model looks through the screenshots and actions, and gives its reasons and a verdict for each rubric.",
    ),
    "spa-bench": Kind(
        "SPA-Bench's two stages",
        "filter-outline",
        "One screen must hold the key text, and only then is a model asked. A cross-app task is judged leg by leg.",
    ),
    "own": Kind(
        "The agent's own verdict",
        "account-check-outline",
        "The model behind an agent looks back at its attempt, and says in a word whether the task is done.",
    ),
    "vote": Kind("Vote", "vote-outline", "More than half of its members must agree. A tie is no pass."),
    "key-text": Kind(
        "Key text",
        "text-search",
        "One screen must hold all of the task's key components, read from its elements or else by OCR.",
    ),
    "state": Kind("State checks", "database-check-outline", "The task's own checks must pass, with no side effect."),
}


def kind_of(name: str) -> Kind:
    return _BUILT_IN.get(name, Kind(name, "puzzle-outline", "A kind of judge from an installed package."))


def where_screenshots_go(hosts: list[str]) -> str:
    return f"Screenshots are sent to {', '.join(hosts)}." if hosts else "No screenshot is sent to a model."
