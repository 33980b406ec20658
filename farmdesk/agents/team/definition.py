"""What a team is made of. Light to import, as the desk's form needs it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from farmdesk.errors import BadInput, explain
from farmdesk.models.endpoint import checked_name

Role = Literal["manager", "perceptor", "operator", "reflector", "notetaker", "tips", "shortcuts"]
ROLES: tuple[Role, ...] = get_args(Role)
AFTERWARDS: tuple[Role, ...] = ("tips", "shortcuts")
"""The experience reflectors. They read an episode once it is scored, and see no screenshot."""
TITLES: dict[str, str] = {
    "manager": "Manager",
    "perceptor": "Perceptor",
    "operator": "Operator",
    "reflector": "Action Reflector",
    "notetaker": "Notetaker",
    "tips": "Tip Reflector",
    "shortcuts": "Shortcut Reflector",
}
LONGEST_PROMPT = 20_000
HIGHEST_LIMIT = 100

Limit = Annotated[int, Field(ge=1, le=HIGHEST_LIMIT)]


def _checked_prompt(text: str) -> str:
    if len(text.encode()) > LONGEST_PROMPT:
        raise ValueError(f"a prompt has at most {LONGEST_PROMPT:,} bytes")
    return text.strip()


class Team(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Annotated[str, AfterValidator(checked_name)]
    model: Annotated[str, Field(min_length=1)]
    """For each role that has none of its own, but for the Perceptor, which needs none."""
    models: dict[Role, Annotated[str, Field(min_length=1)]] = {}
    prompts: dict[Role, Annotated[str, AfterValidator(_checked_prompt)]] = {}
    """Each replaces a role's guidance. The facts and the form of the reply are added to it."""
    memory: str = ""
    """Without one, it has a memory of its own name."""
    escalate_after: Limit = 2
    """Failures in a row, as is `most_failures`."""
    most_failures: Limit = 3
    most_repeats: Limit = 3

    @classmethod
    def checked(cls, settings: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(settings)
        except ValidationError as error:
            raise BadInput(f"The team's settings cannot be used ({explain(error)}); correct them") from None

    @property
    def memory_name(self) -> str:
        return self.memory or self.name

    @property
    def cast(self) -> dict[Role, str]:
        """The model of each role that has one."""
        chosen = {role: self.models.get(role, "" if role == "perceptor" else self.model) for role in ROLES}
        return {role: model for role, model in chosen.items() if model}
