"""The ids of the models that a server offers."""

import asyncio

from pydantic import BaseModel, ValidationError

from farmdesk.errors import ModelFault
from farmdesk.models.endpoint import Server
from farmdesk.models.key import Key
from farmdesk.models.link import Failure, load_client, open_link

TIMEOUT_S = 10


class _Model(BaseModel):
    id: str


class _Listing(BaseModel):
    data: list[_Model]


async def offered_ids(server: Server, key: Key) -> list[str]:
    await asyncio.to_thread(load_client)
    try:
        async with asyncio.timeout(TIMEOUT_S), open_link(server, key) as link:
            answer = await link.send("/models")
    except TimeoutError:
        answer = Failure(f"gave no answer in {TIMEOUT_S} s", f"check {server.url}")
    if isinstance(answer, str):
        try:
            return sorted({key.out_of_reply(model.id) for model in _Listing.model_validate_json(answer).data})
        except ValidationError:
            answer = link.unexpected("a list of models", answer)
    raise ModelFault(f"The server at {server.host} {answer}")
