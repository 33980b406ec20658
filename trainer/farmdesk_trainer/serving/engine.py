"""Replies from vLLM, always of the adapter that was last published, whatever befalls the server."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from farmdesk.errors import FarmDeskError, ModelFault
from farmdesk.models.chat import Message
from farmdesk.models.link import load_client
from farmdesk.uncut import uncut
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.policies.vlm.engine import Generation, ServedEngine
from farmdesk_trainer.serving.adapters import Adapter, Adapters
from farmdesk_trainer.serving.client import Client
from farmdesk_trainer.serving.probe import base_name, check_sampling
from farmdesk_trainer.serving.supervisor import Supervisor
from farmdesk_trainer.waits import Waits, now

PATIENCE_S = 50.0
QUIET_S = 10.0
"""After so long without a reply, one token is asked for, which tells a busy server from a hung one."""
WATCH_S = 2.0
RETRY_S = 0.5


def open_engine(config: TrainConfig, folder: Path, waits: Waits) -> ServedEngine:
    """`folder` is the run's. Leaving `async with` frees the server and the adapters, so publish after entering."""
    return _Engine(config, folder.absolute(), waits)


class _Engine:
    """One task, the watch, does all loading and unloading. The others only say what they want, and wake it."""

    def __init__(self, config: TrainConfig, folder: Path, waits: Waits) -> None:
        self._config, self._waits = config, waits
        self._server = Client.of(config) if config.server_url else Supervisor(config, folder)
        self._adapters = Adapters(folder)
        self._published: Adapter | None = None
        self._loaded: Adapter | None = None
        self._is_up = False
        self._why = ""
        self._waiting = ExitStack()
        self._failure: Exception | None = None
        self._answered_at = 0.0
        self._deadlines: set[asyncio.Timeout] = set()
        self._changed, self._woken = asyncio.Event(), asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> object:
        await asyncio.to_thread(load_client)
        self._failure = None
        self._go_down("vLLM is being checked")
        if isinstance(server := self._server, Supervisor):
            self._start(lambda: server.run(lambda: self._go_down(server.why)))
        self._start(self._watch)
        try:
            await self.ready()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        await uncut(self._close())

    async def generate(self, messages: Sequence[Message], *, greedy: bool) -> Generation:
        fault, first_fault_at = "", None
        try:
            async with asyncio.timeout(PATIENCE_S) as deadline:
                while True:
                    await self.ready()
                    try:
                        return await self._ask(messages, greedy, deadline)
                    except ModelFault as error:
                        fault, first_fault_at = str(error), first_fault_at or now()
                    # Others' replies do not put off the end of a request that keeps failing.
                    if not deadline.expired():
                        deadline.reschedule(min(deadline.when() or 0, first_fault_at + PATIENCE_S))
                    self._woken.set()
                    await asyncio.sleep(RETRY_S)
        except TimeoutError:
            if not fault and self._is_up:
                self._go_down("vLLM has stopped answering; see its log")
            raise ModelFault(f"No reply came in {PATIENCE_S:g} s, as {self._why or fault}") from None
        except FarmDeskError as error:
            # So that `ready` raises it too, and nobody waits for what cannot mend.
            self._fail(error)
            raise

    async def publish(self, write_adapter: Callable[[Path], None], version: int) -> None:
        adapter = self._adapters.name(version)
        with self._adapters.using(adapter):
            await uncut(asyncio.to_thread(self._adapters.write, adapter, write_adapter))
            self._published = adapter
        self._woken.set()
        # A server that is down gets it before it counts as up again.
        await self._until(lambda: self._loaded is self._published or not self._is_up)

    async def ready(self) -> None:
        await self._until(lambda: self._is_up)

    async def _ask(self, messages: Sequence[Message], greedy: bool, deadline: asyncio.Timeout) -> Generation:
        if (adapter := self._loaded) is None:
            raise FarmDeskError("vLLM was asked for a reply before any adapter was published; publish one first")
        self._deadlines.add(deadline)
        try:
            with self._adapters.using(adapter):
                temperature = 0 if greedy else self._config.temperature
                reply = await self._client().sample(adapter.name, messages, temperature, self._config.max_tokens)
        finally:
            self._deadlines.remove(deadline)
        self._note_answer()
        if isinstance(self._server, Supervisor):
            self._server.note_reply()
        return Generation(reply.prompt_ids, reply.ids, reply.log_probs, reply.text, reply.cut_short, adapter.version)

    async def _watch(self) -> None:
        while True:
            self._woken.clear()
            try:
                await self._tend(self._client())
            except ModelFault as fault:
                self._go_down(self._server.why if isinstance(self._server, Supervisor) else str(fault))
            with suppress(TimeoutError):
                async with asyncio.timeout(WATCH_S if self._is_up else RETRY_S):
                    await self._woken.wait()

    async def _tend(self, client: Client) -> None:
        cards = await client.cards()
        base, names = base_name(client, cards, self._config.model), {card.id for card in cards}
        if self._is_up and self._loaded and self._loaded.name not in names:
            self._go_down(f"{client.name} has lost the adapter, and is getting it back")
        if not self._is_up:
            # What has come back need not be what went away.
            await check_sampling(client, base, self._config.temperature)
            self._note_answer()
        elif self._deadlines and now() - self._answered_at > QUIET_S:
            await client.one_token(base)
            self._note_answer()
        while (adapter := self._published) and adapter.name not in names:
            with self._adapters.using(adapter):
                await client.load(adapter.name, adapter.path, base)
            names.add(adapter.name)
        self._loaded = adapter
        if client is self._client():
            self._go_up()
        await self._sweep(client, names)

    async def _sweep(self, client: Client, served: set[str]) -> None:
        """A folder goes only after its adapter, as vLLM reads one again when it has had to evict it."""
        for name in served | self._adapters.on_disk():
            if self._adapters.is_spare(name, self._loaded, self._published):
                if name in served:
                    await client.unload(name)
                await asyncio.to_thread(self._adapters.delete, name)

    async def _close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks.clear()
        if isinstance(client := self._server, Client):
            with suppress(FarmDeskError):
                for card in await client.cards():
                    if self._adapters.is_ours(card.id):
                        await client.unload(card.id)
        self._is_up, self._why = False, "vLLM is not in use while the run is paused"
        self._loaded = self._published = None
        self._waiting.close()
        self._announce()
        await asyncio.to_thread(self._adapters.delete_all)

    def _client(self) -> Client:
        client = self._server if isinstance(self._server, Client) else self._server.client
        if client is None:
            raise ModelFault("vLLM is not running")
        return client

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        async def reported() -> None:
            try:
                await work()
            except Exception as error:
                self._fail(error)

        self._tasks.append(asyncio.create_task(reported()))

    def _note_answer(self) -> None:
        """A server that answers anyone is only busy, so those in its queue wait on."""
        self._answered_at = now()
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(now() + PATIENCE_S)

    def _go_up(self) -> None:
        if isinstance(self._server, Supervisor):
            self._server.note_health()
        self._is_up, self._why = True, ""
        self._waiting.close()
        self._announce()

    def _go_down(self, why: str) -> None:
        if self._is_up or why != self._why:
            self._is_up, self._why = False, why
            # The new reason begins before the old one ends, so that the run does not seem to go on between them.
            with self._waiting.pop_all():
                self._waiting.enter_context(self._waits.because(why))
            self._announce()

    def _fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self._announce()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _until(self, holds: Callable[[], bool]) -> None:
        while not self._failure and not holds():
            await self._changed.wait()
        if self._failure:
            raise self._failure
