"""A `Service` over HTTP: `POST /v1/OPERATION` with its arguments as JSON, and a WebSocket at `/v1/events`."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from farmdesk.errors import BadInput, FarmDeskError, explain
from farmdesk.service.api import Api
from farmdesk.service.local import Service
from farmdesk.service.wire import OPERATIONS, PREFIX, codec, error_to_json

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 64 << 20
SHUTDOWN_TIMEOUT_S = 0.5

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(service: Service, token: str) -> AsyncIterator[str]:
    """Yields its URL."""

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not secrets.compare_digest(given, f"Bearer {token}".encode()):
            return _refusal(FarmDeskError("The service refused the token; use the one that it was started with"), 401)
        try:
            return await handler(request)
        except FarmDeskError as error:
            return _refusal(error, 400 if isinstance(error, BadInput) else 500)
        except web.HTTPException as error:
            return _refusal(BadInput(f"The service cannot take {request.path}: {error.text}"), error.status)
        except Exception as error:
            log.exception("%s failed", request.path)
            return _refusal(FarmDeskError(f"{request.path} failed ({type(error).__name__}: {error}); try again"), 500)

    app = web.Application(middlewares=[guard], client_max_size=MAX_REQUEST_BYTES)
    app.router.add_get(f"{PREFIX}/events", _events(service))
    for operation in OPERATIONS:
        app.router.add_post(f"{PREFIX}/{operation}", _operation(service, operation))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=SHUTDOWN_TIMEOUT_S)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0).start()
        yield f"http://{HOST}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


def _operation(api: Api, operation: str) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        try:
            arguments = codec(operation).arguments.model_validate_json(await request.read())
        except ValidationError as error:
            raise BadInput(f"{operation} was given wrong arguments ({explain(error)}); correct them") from None
        value = await getattr(api, operation)(**dict(arguments))
        return web.json_response(text=codec(operation).result.model_construct(value=value).model_dump_json())

    return handle


def _events(service: Service) -> Handler:
    async def push(socket: web.WebSocketResponse) -> None:
        try:
            with suppress(ConnectionError):
                async for topic in service.events():
                    await socket.send_str(topic)
        except Exception:
            log.exception("Watching the workspace failed")
            await socket.close()

    async def handle(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        pushing = asyncio.create_task(push(socket))
        try:
            async for _ in socket:
                pass
        finally:
            pushing.cancel()
        return socket

    return handle


def _refusal(error: FarmDeskError, status: int) -> web.Response:
    return web.json_response(error_to_json(error), status=status)
