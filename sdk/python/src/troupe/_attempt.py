"""One request, from its arrival to its response."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC, datetime, timedelta

import nats.errors
import pydantic_core
from opentelemetry import trace
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from troupe._bus import Bus, log
from troupe._task import Task, answer
from troupe._wire import AgentError, Failure, Message, encode

HEARTBEAT_SECONDS = 0.5
# For so long after sending a task, its caller cannot have given it to another copy.
CERTAIN_FOR = timedelta(seconds=1)
CONFIRM_SECONDS = 2

Handle = Callable[[bytes, Task], Awaitable[bytes]]

_tracer = trace.get_tracer("troupe")
_w3c = TraceContextTextMapPropagator()


class Attempt:
    """Runs a handler on one request, and tells the caller of it meanwhile."""

    def __init__(self, bus: Bus, agent: str, request: Message, reply_to: str) -> None:
        self._bus, self._agent, self._request, self._reply_to = bus, agent, request, reply_to
        loop = asyncio.get_running_loop()
        self._stopped: asyncio.Future[AgentError] = loop.create_future()
        self._texts: asyncio.Queue[str | None] = asyncio.Queue()

        def on_text(text: str) -> None:
            loop.call_soon_threadsafe(self._texts.put_nowait, text)

        self._task = Task(bus, request, on_text)
        self.work: asyncio.Future[bytes] = loop.create_future()
        """The handler's run. One that cannot be interrupted outlasts the response."""

    def stop(self, why: AgentError) -> None:
        """Ends the attempt with an error, whatever the handler makes of being interrupted."""
        if not self._stopped.done():
            self._stopped.set_result(why)

    async def perform(self, handle: Handle, headers: Mapping[str, str]) -> tuple[Message, bytes]:
        """Returns the response and its content, once all streamed text has been sent."""
        response, content = answer(self._agent, self._request), b""
        attributes = {
            "gen_ai.operation.name": "invoke_agent",
            "gen_ai.agent.name": self._agent,
            "gen_ai.conversation.id": self._request.conversation,
            "messaging.system": "nats",
            "troupe.task.id": self._request.task,
        }
        name, parent = f"invoke_agent {self._agent}", _w3c.extract(headers)
        with _tracer.start_as_current_span(name, parent, trace.SpanKind.SERVER, attributes) as span:
            relay = asyncio.create_task(self._relay())
            try:
                content = await self._run(handle)
            except AgentError as error:
                response.error = Failure.of(error)
                span.set_status(trace.StatusCode.ERROR, error.code)
                span.set_attribute("error.type", error.code)
            # This queues behind the text that threads have handed over.
            asyncio.get_running_loop().call_soon(self._texts.put_nowait, None)
            await relay
        self._task._report(response)
        return response, content

    async def _run(self, handle: Handle) -> bytes:
        deadline = self._request.deadline
        left = None if deadline is None else (deadline - datetime.now(UTC)).total_seconds()
        if left is None or left > 0:
            self.work = asyncio.create_task(self._call(handle))
            either: list[asyncio.Future[bytes] | asyncio.Future[AgentError]] = [self.work, self._stopped]
            await asyncio.wait(either, timeout=left, return_when=asyncio.FIRST_COMPLETED)
        if self.work.cancelled():
            raise AgentError("cancelled", "the handler was cancelled")
        if self.work.done():
            return self.work.result()
        self._task.cancelled.set()
        self.work.cancel()
        self.stop(AgentError("timeout", "the deadline passed"))
        raise self._stopped.result()

    async def _call(self, handle: Handle) -> bytes:
        request = self._request
        try:
            ref = request.content_ref
            content = await self._bus.read(ref) if ref else pydantic_core.to_json(request.content)
            await self._confirm()
            return await handle(content, self._task)
        except AgentError:
            raise
        except (Exception, SystemExit) as error:
            log.exception("agent %s failed in conversation %s", self._agent, request.conversation)
            raise AgentError("internal", f"{type(error).__name__}: {error}") from error

    async def _confirm(self) -> None:
        """Refuses a task that lay in a frozen process or a broken link, and that another copy may have done."""
        sent = self._request.sent
        if sent is None or datetime.now(UTC) - sent < CERTAIN_FOR:
            return
        beat, headers = encode(answer(self._agent, self._request, "heartbeat")), {"Troupe-Confirm": "1"}
        with contextlib.suppress(nats.errors.Error):
            reply = await self._bus.connection.request(self._reply_to, beat, CONFIRM_SECONDS, headers=headers)
            if reply.data == b"wanted":
                return
        raise AgentError("busy", "the caller did not confirm a task that had been held up")

    async def _relay(self) -> None:
        while (text := await self._texts.get()) is not None:
            await self._notify("text", pydantic_core.to_json(text.encode(errors="replace").decode()))

    async def beat(self) -> None:
        """Sends heartbeats. Their reply subject makes NATS's "no responders" stop a task whose caller has died."""
        abandon = f"{self._bus.prefix}.abandon.{self._agent}.{self._request.id}"
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._notify("heartbeat", reply=abandon)

    async def _notify(self, kind: str, content: bytes = b"", reply: str = "") -> None:
        with contextlib.suppress(AgentError):  # notifications may be lost
            await self._bus.send(self._reply_to, answer(self._agent, self._request, kind), content, reply)

    async def respond(self, response: Message, content: bytes) -> None:
        """Sends the response, or else the reason why it cannot be sent."""
        try:
            await self._bus.send(self._reply_to, response, content)
        except AgentError as error:
            response.error, response.metadata = Failure.of(error), {}
            with contextlib.suppress(AgentError):  # the caller retries on silence
                await self._bus.send(self._reply_to, response)
