"""A named model on an OpenAI-compatible server. It holds no key, so it may be stored anywhere."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field


class Endpoint(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: str
    url: str
    model: str
    dialect: str = "generic"
    key_env: str = ""
    """The environment variable that holds its key."""
    key_entry: str = ""
    """The name under which the system's keyring has its key."""
    concurrency: Annotated[int, Field(ge=1, le=1024)] = 8
    timeout_s: Annotated[float, Field(gt=0, le=3600)] = 45
    """For one request with all of its retries."""
    retries: Annotated[int, Field(ge=0, le=20)] = 3
    temperature: Annotated[float, Field(ge=0, le=2)] = 0
    max_tokens: Annotated[int, Field(ge=1)] = 1024
    max_pixels: Annotated[int, Field(ge=10_000)] | None = None
    """Of a screenshot as it is sent. None for what the dialect's model was made for."""
    history_images: Annotated[int, Field(ge=0, le=50)] | None = None
    """Earlier screenshots sent with each step. None for the dialect's own number."""
    prompt: str = ""
    """Replaces the dialect's prompt."""
    price_in: Annotated[float, Field(ge=0)] = 0
    """Of a million tokens, as is `price_out`."""
    price_out: Annotated[float, Field(ge=0)] = 0
    spending_cap: Annotated[float, Field(ge=0)] | None = None

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc
