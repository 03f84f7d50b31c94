"""An agent, and one running copy of it."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Any

import nats.errors
from nats.aio.msg import Msg
from nats.micro.request import Request
from nats.micro.service import Service, ServiceConfig

from troupe._attempt import Attempt, Handle
from troupe._bus import Bus
from troupe._handler import adapt
from troupe._task import Task, answer
from troupe._wire import VERSION, AgentError, Failure, Message, decode, is_name

# It fits inside the 30 s that orchestrators usually allow after SIGTERM.
DRAIN_SECONDS = 25


class Agent:
    """A named handler, which takes a request and a Task and returns the reply.

    The request is checked against the annotation of the handler's first parameter. An async handler is cancelled
    when nobody wants its result; any other runs in a thread of its own. Past its concurrency, a copy says that it
    is busy, and the task goes elsewhere or waits.
    """

    def __init__(self, name: str, handler: Callable[[Any, Task], Any], *, concurrency: int = 64) -> None:
        if not is_name(name):
            raise ValueError(f"{name!r} is not a usable name: use up to 100 letters, digits, _ and -")
        if concurrency < 1:
            raise ValueError("concurrency must be at least 1")
        self.name, self._handle, self._concurrency = name, adapt(handler), concurrency

    async def serve(self, bus: Bus, stop: asyncio.Event, on_ready: Callable[[], object] | None = None) -> None:
        """Runs one copy until stop is set, then lets its tasks finish for up to 25 s."""
        copy = _Copy(bus, self.name, self._handle, self._concurrency)
        abandons = await bus.connection.subscribe(f"{bus.prefix}.abandon.{self.name}.*", cb=copy.abandon)
        service = await copy.register()
        try:
            if on_ready:
                on_ready()
            while not stop.is_set():
                if bus.connection.is_closed:
                    raise ConnectionError(f"serve {self.name}: NATS closed the connection: {bus.connection.last_error}")
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), 1)
        finally:
            await copy.drain(service)
            with contextlib.suppress(nats.errors.Error):
                await abandons.unsubscribe()


class _Copy:
    def __init__(self, bus: Bus, name: str, handle: Handle, capacity: int) -> None:
        self._bus, self._name, self._handle, self._capacity = bus, name, handle, capacity
        self._attempts: dict[str, Attempt] = {}  # by request id
        self._unanswered: set[asyncio.Task[None]] = set()
        self._draining = False
        self._load = {"in_flight": 0, "capacity": capacity, "tasks": 0, "errors": 0, "busy_ns": 0}

    async def register(self) -> Service:
        """Joins the agent's queue group as a NATS micro service, which makes the copy discoverable."""
        prefix = self._bus.prefix
        config = ServiceConfig(
            name=f"{prefix}-{self._name}",
            version=f"{VERSION}.0.0",
            description=f"Troupe agent {self._name}",
            metadata={"troupe.prefix": prefix, "troupe.agent": self._name},
            stats_handler=lambda _: self._load,
        )
        service, subject = Service(self._bus.connection, config), f"{prefix}.agent.{self._name}"
        await service.add_endpoint(name="task", subject=subject, handler=self._admit)
        await service.add_endpoint(name="copy", subject=f"{subject}.{service.id}", handler=self._admit)
        await service.start()
        return service

    async def _admit(self, delivery: Request) -> None:
        """Runs on the subscription's one task, so it only counts and hands on."""
        reply_to = delivery._msg.reply  # nats-py's micro has no public way to it
        if not reply_to:
            return
        request = None
        try:
            request = decode(delivery.data)
            self._check(request)
        except AgentError as error:
            refusal = answer(self._name, request)
            refusal.error = Failure.of(error)
            await self._bus.send(reply_to, refusal)
            return
        attempt = self._attempts[request.id] = Attempt(self._bus, self._name, request, reply_to)
        self._load["in_flight"] += 1
        running = asyncio.create_task(self._perform(attempt, request.id, delivery.headers or {}))
        self._unanswered.add(running)
        running.add_done_callback(self._unanswered.discard)

    def _check(self, request: Message) -> None:
        if not is_name(request.id):
            raise AgentError("invalid", 'the request needs an "id" of letters, digits, _ and -')
        if self._draining or self._load["in_flight"] >= self._capacity:
            raise AgentError("busy", "the copy has no room")

    async def _perform(self, attempt: Attempt, request_id: str, headers: dict[str, str]) -> None:
        began, beating = time.monotonic_ns(), asyncio.create_task(attempt.beat())
        try:
            response, content = await attempt.perform(self._handle, headers)
            self._load["tasks"] += 1
            self._load["errors"] += response.error is not None
            self._load["busy_ns"] += time.monotonic_ns() - began
            attempt.work.add_done_callback(self._make_room)
            await attempt.respond(response, content)
        finally:
            beating.cancel()
            self._attempts.pop(request_id, None)

    def _make_room(self, work: asyncio.Future[bytes]) -> None:
        self._load["in_flight"] -= 1
        if not work.cancelled():
            work.exception()  # or asyncio would log that of a handler whose task was given up

    async def abandon(self, notice: Msg) -> None:
        if attempt := self._attempts.get(notice.subject.rpartition(".")[2]):
            # It is retryable for the sake of a caller that was only cut off for a moment.
            attempt.stop(AgentError("lost", "the task's caller seemed to be gone"))

    async def drain(self, service: Service) -> None:
        self._draining = True
        patience = asyncio.get_running_loop().time() + DRAIN_SECONDS
        # Without a connection these fail or hang, and no task can arrive.
        with contextlib.suppress(nats.errors.Error, TimeoutError):
            await asyncio.wait_for(service.stop(), 1)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout_at(patience):
                await self._all_answered()
        for attempt in self._attempts.values():
            attempt.stop(AgentError("busy", "the copy is shutting down"))
        await self._all_answered()

    async def _all_answered(self) -> None:
        if self._unanswered:
            await asyncio.wait(self._unanswered)
