"""An OpenAI-compatible server on loopback, whose replies a test scripts. It has a thread of its own."""

import base64
import io
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from PIL import Image

from farmdesk.actions import Action
from farmdesk.models.dialects import find_dialect
from farmdesk.models.dialects.base import View
from farmdesk.models.endpoint import Endpoint
from farmdesk.store.saved_models import SavedModels
from farmdesk.store.workspace_store import open_workspace


class Raw(NamedTuple):
    """A whole HTTP response."""

    status: int
    body: str = "{}"
    headers: tuple = ()


class Asked(NamedTuple):
    body: dict
    headers: dict

    @property
    def parts(self):
        contents = [message.get("content") or "" for message in self.body["messages"]]
        return [part for each in contents for part in ([{"text": each}] if isinstance(each, str) else each)]

    @property
    def text(self):
        return "\n".join(part["text"] for part in self.parts if "text" in part)

    @property
    def images(self):
        urls = [part["image_url"]["url"] for part in self.parts if "image_url" in part]
        return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]


def tap_in(dialect, x=625, y=907):
    """A reply in this dialect, for the screenshot that was sent. By default it hits the tap test's target."""
    tap, thought = Action("tap", x, y), "The tab is at the bottom"
    return lambda asked: find_dialect(dialect).write(tap, View(asked.images[-1].size), thought)


class ModelServer:
    """`with ModelServer(*replies) as server:`. The last reply repeats.

    A reply is text, a message as a dict, a `Raw`, or a function from an `Asked` to one of those, which may block.
    """

    def __init__(self, *replies):
        self.replies, self.asked, self.closing = list(replies), [], threading.Event()
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                # A cancelled caller may leave in the middle of its request.
                length = int(self.headers["Content-Length"])
                if len(body := self.rfile.read(length)) == length:
                    self.reply(json.loads(body))

            def do_GET(self):
                self.reply({})

            def reply(self, body):
                raw = outer._answer(Asked(body, {key.lower(): value for key, value in self.headers.items()}))
                with suppress(OSError):
                    self.send_response(raw.status)
                    for header in (("Content-Type", "application/json"), *raw.headers):
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(raw.body.encode())

            def log_message(self, *_):
                pass

        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self._server.request_queue_size = 256
        self._server.server_bind()
        self._server.server_activate()
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def hang(self, _):
        """A reply that never comes."""
        self.closing.wait()
        return Raw(503)

    def endpoint(self, name="m", **settings):
        return Endpoint(name=name, url=self.url, model="scripted", **settings)

    def save(self, workspace, name="m", **settings):
        SavedModels(open_workspace(workspace)).save(endpoint := self.endpoint(name, **settings))
        return endpoint

    def _answer(self, asked):
        with self._lock:
            self.asked.append(asked)
            reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(asked) if callable(reply) else reply
        if isinstance(reply, Raw):
            return reply
        message = {"role": "assistant"} | ({"content": reply} if isinstance(reply, str) else reply)
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        usage = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}
        return Raw(200, json.dumps({"id": "1", "model": "scripted", "choices": [choice], "usage": usage}))
