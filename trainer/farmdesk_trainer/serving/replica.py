"""One vLLM of a run: whether it is fit to be asked, and which adapters it has."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from farmdesk.errors import FarmDeskError, ModelFault
from farmdesk.models.chat import Message
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.serving.adapters import Adapter, Adapters
from farmdesk_trainer.serving.client import Client, Sampled
from farmdesk_trainer.serving.probe import base_name, check_sampling
from farmdesk_trainer.serving.supervisor import Supervisor
from farmdesk_trainer.waits import now

PATIENCE_S = 50.0
QUIET_S = 10.0
"""After so long without a reply, one token is asked for, which tells a busy server from a hung one."""
WATCH_S = 2.0
RETRY_S = 0.5


class Replica:
    """One task, the watch, does all loading and unloading. The others only say what they want, and wake it."""

    def __init__(
        self, server: Client | Supervisor, config: TrainConfig, adapters: Adapters, on_change: Callable[[], None]
    ) -> None:
        self._server, self._config, self._adapters, self._on_change = server, config, adapters, on_change
        self.name = server.name
        self.why = "vLLM is not in use"
        """Empty while it is up."""
        self.failure: Exception | None = None
        """Why it is down, if waiting is not expected to mend that."""
        self.held: set[str] = set()
        """The names of its adapters, as last seen while it was up."""
        self.asked_at = self._answered_at = self._failed_at = 0.0
        self._deadlines: set[asyncio.Timeout] = set()
        self._woken = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def load(self) -> int:
        return len(self._deadlines)

    def has(self, adapter: Adapter | None) -> bool:
        return not self.why and (adapter is None or adapter.name in self.held)

    def wake(self) -> None:
        self._woken.set()

    def open(self) -> None:
        self.why, self.failure = "vLLM is being checked", None
        self._tasks = [asyncio.create_task(self._watch())]
        if isinstance(self._server, Supervisor):
            self._tasks.append(asyncio.create_task(self._supervise(self._server)))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.why, self.held = "vLLM is not in use while the run is paused", set()
        if isinstance(client := self._server, Client):
            with suppress(FarmDeskError):
                for card in await client.cards():
                    if self._adapters.is_ours(card.id):
                        await client.unload(card.id)

    async def ask(self, adapter: Adapter, messages: Sequence[Message], temperature: float, until: float) -> Sampled:
        """Raises `TimeoutError` at `until`, which each answer to anybody puts off, and when it is recalled."""
        self.asked_at = now()
        try:
            async with asyncio.timeout_at(until) as deadline:
                self._deadlines.add(deadline)
                try:
                    with self._adapters.using(adapter):
                        reply = await self._client().sample(
                            adapter.name, messages, temperature, self._config.max_tokens
                        )
                finally:
                    self._deadlines.remove(deadline)
        except TimeoutError:
            # One that gives errors is not silent, though a last try may have been left no time to get one.
            if not self.why and now() - max(self._answered_at, self._failed_at) >= PATIENCE_S:
                self._go_down(f"{self.name} has stopped answering; see its log")
            raise
        except FarmDeskError:
            self._failed_at = now()
            self.wake()
            raise
        self._note_answer()
        if isinstance(self._server, Supervisor):
            self._server.note_reply()
        return reply

    def recall(self) -> None:
        """Gives up the requests that it has, so that another replica may answer them."""
        self._reschedule(now())

    async def _supervise(self, server: Supervisor) -> None:
        try:
            await server.run(lambda: self._go_down(server.why))
        except Exception as error:
            self._tasks[0].cancel()
            self._go_down(str(error), error)

    async def _watch(self) -> None:
        while True:
            self._woken.clear()
            try:
                await self._tend(self._client())
            except ModelFault as fault:
                self._go_down(self._server.why if isinstance(self._server, Supervisor) else str(fault))
            except Exception as error:
                self._go_down(str(error), error)
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_S if self.why and not self.failure else WATCH_S):
                    await self._woken.wait()

    async def _tend(self, client: Client) -> None:
        adapters, cards = self._adapters, await client.cards()
        base, names = base_name(client, cards, self._config.model), {card.id for card in cards}
        if not self.why and not self.held <= names:
            self._go_down(f"{client.name} has lost the adapter, and is getting it back")
        if self.why:
            # What has come back need not be what went away.
            await check_sampling(client, base, self._config.temperature)
            self._note_answer()
        elif self._deadlines and now() - self._answered_at > QUIET_S:
            await client.one_token(base)
            self._note_answer()
        while (adapter := adapters.published) and adapter.name not in names:
            with adapters.using(adapter):
                await client.load(adapter.name, adapter.path, base)
            names.add(adapter.name)
        if client is not self._client():
            return
        self.held, self.why, self.failure = set(filter(adapters.is_ours, names)), "", None
        if isinstance(self._server, Supervisor):
            self._server.note_health()
        self._on_change()
        for name in list(filter(adapters.is_spare, self.held)):
            await client.unload(name)
            self.held.discard(name)
            self._on_change()

    def _client(self) -> Client:
        client = self._server if isinstance(self._server, Client) else self._server.client
        if client is None:
            raise ModelFault(f"{self.name} is not running")
        return client

    def _note_answer(self) -> None:
        """A server that answers anyone is only busy, so those in its queue wait on."""
        self._answered_at = now()
        self._reschedule(now() + PATIENCE_S)

    def _reschedule(self, when: float) -> None:
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(when)

    def _go_down(self, why: str, failure: Exception | None = None) -> None:
        self.why, self.failure, self.held = why or f"{self.name} does not answer", failure, set()
        self._on_change()
