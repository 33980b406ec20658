"""A named model on an OpenAI-compatible server. It holds no key, so it may be stored anywhere."""

import ipaddress
import re
from collections.abc import Mapping
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from farmdesk.errors import BadInput, CapReached, explain

EXAMPLE_URL = "http://127.0.0.1:8000/v1"
MILLION = 1_000_000


def _checked_url(url: str) -> str:
    """No error repeats it, as it may hold a key."""
    url = url.strip().rstrip("/")
    if re.search("[@?#]", url):
        raise ValueError("it must hold no user, password or query; give the key by a variable or the keyring")
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.port != 0 and (parts.hostname or "").encode("idna")
    except ValueError:
        is_address = False
    if not is_address or not url.isprintable() or " " in url:
        raise ValueError(f"it is not a web address; write it like {EXAMPLE_URL}")
    # Some hosted services end theirs otherwise: /api/paas/v4, /v1beta/openai.
    is_hosted_base = parts.scheme == "https" and re.search(r"/v\d+\w*((/.+)?/openai)?$", parts.path)
    if not parts.path.endswith("/v1") and not is_hosted_base:
        raise ValueError(f"it must end in /v1, with no /chat/completions after it, like {EXAMPLE_URL}")
    return url


def checked_name(name: str) -> str:
    if not re.fullmatch(r"[^\W_][\w.-]{0,63}", name):
        raise ValueError("use 1 to 64 letters, digits, dots, hyphens and underscores, starting with a letter or digit")
    return name


def _checked_model(model: str) -> str:
    if not model.strip() or not model.isprintable():
        raise ValueError("give the id by which the server knows the model, on one line")
    return model.strip()


def _checked_variable(name: str) -> str:
    # Many keys would pass for a variable's name, but none is made of short words in capitals.
    if name and (not re.fullmatch(r"[A-Z_][A-Z0-9_]{0,79}", name) or re.search(r"[A-Z0-9]{20}", name)):
        raise ValueError("give the name of a variable in capitals, such as OPENAI_API_KEY, and not the key itself")
    return name


class Server(BaseModel):
    """Where requests go, and where their key lies."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)

    url: Annotated[str, AfterValidator(_checked_url)]
    key_env: Annotated[str, AfterValidator(_checked_variable)] = ""
    """The environment variable that holds its key."""
    key_entry: str = ""
    """The name under which the system's keyring has its key."""

    @classmethod
    def checked(cls, settings: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(settings)
        except ValidationError as error:
            problems = explain(error)
        raise BadInput(f"The model's settings cannot be used. {problems}")

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def is_local(self) -> bool:
        name = urlsplit(self.url).hostname or ""
        try:
            return ipaddress.ip_address(name).is_loopback
        except ValueError:
            return name == "localhost"

    @property
    def is_encrypted(self) -> bool:
        return urlsplit(self.url).scheme == "https"


class Endpoint(Server):
    name: Annotated[str, AfterValidator(checked_name)]
    model: Annotated[str, AfterValidator(_checked_model)]
    dialect: str = "generic"
    concurrency: Annotated[int, Field(ge=1, le=1024)] = 8
    timeout_s: Annotated[float, Field(gt=0, le=3600)] = 45
    """For one request with all of its retries."""
    retries: Annotated[int, Field(ge=0, le=20)] = 3
    temperature: Annotated[float, Field(ge=0, le=2)] = 0
    max_tokens: Annotated[int, Field(ge=1, le=MILLION)] = 1024
    max_pixels: Annotated[int, Field(ge=10_000, le=100 * MILLION)] | None = None
    """Of a screenshot as it is sent. None for what the dialect's model was made for."""
    history_images: Annotated[int, Field(ge=0, le=50)] | None = None
    """Earlier screenshots sent with each step. None for the dialect's own number."""
    prompt: str = ""
    """Replaces the dialect's prompt."""
    price_in: Annotated[float, Field(ge=0, le=MILLION)] = 0
    """Of a million tokens, as is `price_out`."""
    price_out: Annotated[float, Field(ge=0, le=MILLION)] = 0
    spending_cap: Annotated[float, Field(ge=0, le=1000 * MILLION)] | None = None

    @model_validator(mode="after")
    def _cap_can_be_reached(self) -> Self:
        if self.spending_cap and not (self.price_in or self.price_out):
            raise ValueError("A spending cap is never reached without prices; give the prices of a million tokens")
        return self

    def check_cap(self, spent: float) -> None:
        # Ten costs of 0.1 add up to a little under 1.
        if self.spending_cap is not None and round(spent, 9) >= self.spending_cap:
            raise CapReached(
                f"Model {self.name} has spent {spent:.6g} of its cap of {self.spending_cap:.10g}; raise the cap or "
                f"reset the count, on the Models page or with `farmdesk models edit {self.name} --spending-cap N`"
            )

    def cost(self, tokens_in: int, tokens_out: int) -> float:
        return (tokens_in * self.price_in + tokens_out * self.price_out) / MILLION
