"""A `Service` over HTTP: `POST /v1/OPERATION` with its arguments as JSON.

`POST /v1/upload` takes a file, and `/v1/events` and `/v1/video` are WebSockets.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError

from farmdesk.errors import BadInput, FarmDeskError, explain
from farmdesk.service.api import Api
from farmdesk.service.local import Service
from farmdesk.service.video import Quality
from farmdesk.service.wire import OPERATIONS, PREFIX, codec, error_to_json

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 64 << 20
UPLOAD_CHUNK_BYTES = 1 << 20
SHUTDOWN_TIMEOUT_S = 0.5

log = logging.getLogger(__name__)


class _Wish(BaseModel):
    watch: dict[str, Quality] | None = None
    restart: str | None = None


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
    app.router.add_get(f"{PREFIX}/video", _video(service))
    app.router.add_post(f"{PREFIX}/upload", _upload(service))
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


def _upload(service: Service) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        return web.Response(text=await service.receive_upload(request.content.iter_chunked(UPLOAD_CHUNK_BYTES)))

    return handle


def _events(service: Service) -> Handler:
    async def handle(request: web.Request) -> web.WebSocketResponse:
        async with _pushing(request, service.events()) as socket:
            async for _ in socket:
                pass
        return socket

    return handle


def _video(service: Service) -> Handler:
    async def handle(request: web.Request) -> web.WebSocketResponse:
        with closing(await service.viewer()) as viewer:
            async with _pushing(request, viewer.messages()) as socket:
                async for message in socket:
                    try:
                        wish = _Wish.model_validate_json(message.data)
                    except ValidationError:
                        await socket.close(code=WSCloseCode.UNSUPPORTED_DATA)
                        break
                    if wish.watch is not None:
                        viewer.watch(wish.watch)
                    if wish.restart is not None:
                        viewer.restart(wish.restart)
        return socket

    return handle


@asynccontextmanager
async def _pushing(
    request: web.Request, messages: AsyncIterator[str | bytes | dict[str, str]]
) -> AsyncIterator[web.WebSocketResponse]:
    """Each message is taken only once the one before has gone out."""

    async def push() -> None:
        try:
            with suppress(ConnectionError):
                async for message in messages:
                    if isinstance(message, bytes):
                        await socket.send_bytes(message)
                    else:
                        await socket.send_str(message if isinstance(message, str) else json.dumps({"modes": message}))
        except Exception:
            log.exception("Sending on %s failed", request.path)
            await socket.close()

    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    pushing = asyncio.create_task(push())
    try:
        yield socket
    finally:
        pushing.cancel()


def _refusal(error: FarmDeskError, status: int) -> web.Response:
    return web.json_response(error_to_json(error), status=status)
