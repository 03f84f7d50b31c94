"""A copy of an agent as its caller sees it, on the NATS server that NATS_URL names."""

import asyncio
import contextlib
import json
import threading
import uuid
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import pytest
from nats.aio.subscription import Subscription

import troupe

from test_wire import VECTORS

pytestmark = pytest.mark.anyio

PATIENCE = 30


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"


class Caller:
    def __init__(self, bus: troupe.Bus, stop: asyncio.Event) -> None:
        self.nats, self.prefix, self.stop = bus.connection, bus.prefix, stop

    async def send(self, message: Any) -> Subscription:
        replies = await self.nats.subscribe(self.nats.new_inbox())
        await self.nats.publish(f"{self.prefix}.agent.echo", json.dumps(message).encode(), reply=replies.subject)
        return replies

    async def start(self, content: Any = "", **fields: Any) -> Subscription:
        return await self.send({"v": 1, "id": uuid.uuid4().hex, "type": "request", "content": content} | fields)

    async def call(self, content: Any = "", **fields: Any) -> Any:
        return await until(await self.start(content, **fields))

    async def ask_micro(self, verb: str) -> Any:
        return json.loads((await self.nats.request(f"$SRV.{verb}.{self.prefix}-echo", timeout=PATIENCE)).data)


async def until(replies: Subscription, kind: str | None = None) -> Any:
    """Returns the next notification of a kind, or the response."""
    while (message := json.loads((await replies.next_msg(PATIENCE)).data)).get("kind") != kind:
        assert message["type"] != "response", message
    return message


@contextlib.asynccontextmanager
async def serving(handler: Callable[[Any, troupe.Task], Any], concurrency: int = 64) -> AsyncIterator[Caller]:
    bus, stop, ready = await troupe.Bus.connect(), asyncio.Event(), asyncio.Event()
    bus.prefix = uuid.uuid4().hex
    copy = asyncio.create_task(troupe.Agent("echo", handler, concurrency=concurrency).serve(bus, stop, ready.set))
    await asyncio.wait_for(ready.wait(), PATIENCE)
    try:
        yield Caller(bus, stop)
    finally:
        stop.set()
        await copy
        await bus.close()


async def echo(text: str, task: troupe.Task) -> str:
    return text


class Waiter:
    """An async handler that waits to be released, and falls back to a poor answer if it is interrupted."""

    def __init__(self) -> None:
        self.release, self.interrupted = asyncio.Event(), asyncio.Event()

    async def handle(self, text: str, task: troupe.Task) -> str:
        task.stream("begun")
        try:
            await self.release.wait()
        except asyncio.CancelledError:
            self.interrupted.set()
            return "a poor answer"
        return "whole"


@pytest.mark.parametrize("vector", VECTORS["echo"], ids=lambda vector: vector["name"])
async def test_an_agent_answers_as_the_vectors_say(vector: dict[str, Any]) -> None:
    async with serving(echo) as caller:
        response = await until(await caller.send(vector["send"]))
        del response["id"]
        if "code" in vector:
            assert response["error"]["code"] == vector["code"]
        else:
            assert response == vector["expect"]
        assert (await caller.call("again"))["content"] == "again"


async def test_text_from_a_thread_comes_in_order_and_before_the_reply() -> None:
    def count(n: int, task: troupe.Task) -> int:
        for i in range(n):
            task.stream(str(i))
        return n

    async with serving(count) as caller:
        replies = await caller.start(500)
        assert [(await until(replies, "text"))["content"] for _ in range(500)] == [str(i) for i in range(500)]
        assert (await until(replies))["content"] == 500


@pytest.mark.parametrize("threaded", [False, True])
@pytest.mark.parametrize(
    ("error", "code", "retryable"),
    [
        (troupe.AgentError("unavailable", "down"), "unavailable", True),
        (troupe.AgentError("model_failed", "down", retryable=True), "model_failed", True),
        (KeyError("\udc80"), "internal", False),
        (ValueError("\udc80"), "internal", False),
        (TimeoutError(), "internal", False),
        (StopIteration(), "internal", False),
        (SystemExit(1), "internal", False),
    ],
)
async def test_a_failure_has_a_code_and_keeps_its_usage(
    error: BaseException, code: str, retryable: bool, threaded: bool
) -> None:
    def fail(text: str, task: troupe.Task) -> str:
        task.spend(1, 2)
        task.spend(10, 20, cost_micros=5)
        task.note("model", "small")
        raise error

    async def fail_async(text: str, task: troupe.Task) -> str:
        return fail(text, task)

    async with serving(fail if threaded else fail_async) as caller:
        response = await caller.call()
    assert (response["error"]["code"], response["error"].get("retryable", False)) == (code, retryable)
    assert response["usage"] == {"input_tokens": 11, "output_tokens": 22, "cost_micros": 5}
    assert response["metadata"] == {"model": "small"}


async def test_a_reply_is_always_json_or_an_error() -> None:
    replies: dict[str, object] = {"nan": [float("nan")], "object": object(), "huge": "x" * (64 << 20)}
    async with serving(lambda name, task: replies[name]) as caller:
        assert (await caller.call("nan"))["content"] == [None]
        assert (await caller.call("object"))["error"]["code"] == "internal"
        assert (await caller.call("huge"))["error"]["code"] == "too_large"


async def test_a_thread_has_heartbeats_and_holds_its_place_until_it_ends() -> None:
    noticed, release = threading.Event(), threading.Event()

    def block(text: str, task: troupe.Task) -> None:
        if task.cancelled.wait(PATIENCE):
            noticed.set()
        release.wait(PATIENCE)

    async with serving(block, concurrency=1) as caller:
        replies = await caller.start(id="first")
        await until(replies, "heartbeat")
        await caller.nats.publish(f"{caller.prefix}.abandon.echo.first")
        assert (await until(replies))["error"]["code"] == "lost"
        assert await asyncio.to_thread(noticed.wait, PATIENCE)
        assert (await caller.call())["error"] == {"code": "busy", "message": "the copy has no room", "retryable": True}
        release.set()
        async with asyncio.timeout(PATIENCE):
            while (load := (await caller.ask_micro("STATS"))["endpoints"][0]["data"])["in_flight"]:
                pass
        assert (load["capacity"], load["tasks"], load["errors"]) == (1, 1, 1)


async def test_a_task_stops_when_its_caller_dies() -> None:
    waiter = Waiter()
    async with serving(waiter.handle) as caller:
        replies = await caller.start()
        await until(replies, "text")
        await replies.unsubscribe()
        await asyncio.wait_for(waiter.interrupted.wait(), PATIENCE)


@pytest.mark.parametrize(("word", "content"), [(b"wanted", "late"), (b"", None)])
async def test_a_held_up_task_begins_only_if_its_caller_still_wants_it(word: bytes, content: str | None) -> None:
    async with serving(echo) as caller:
        replies = await caller.start("late", sent=(datetime.now(UTC) - timedelta(minutes=1)).isoformat())
        while "Troupe-Confirm" not in ((question := await replies.next_msg(PATIENCE)).headers or {}):
            pass
        await caller.nats.publish(question.reply, word)
        assert (await until(replies)).get("content") == content


async def test_a_task_past_its_deadline_fails_whatever_its_handler_returns() -> None:
    async with serving(Waiter().handle) as caller:
        response = await caller.call(deadline=(datetime.now(UTC) + timedelta(seconds=0.2)).isoformat())
    assert response["error"]["code"] == "timeout"
    assert "content" not in response


async def test_a_copy_that_cannot_finish_hands_its_tasks_back(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("troupe._agent.DRAIN_SECONDS", 0)
    async with serving(Waiter().handle) as caller:
        replies = await caller.start()
        await until(replies, "text")
        caller.stop.set()
        assert (await until(replies))["error"]["code"] == "busy"


async def test_a_copy_can_be_found_and_addressed() -> None:
    async with serving(echo) as caller:
        ping, info = await caller.ask_micro("PING"), await caller.ask_micro("INFO")
        assert ping["metadata"] == {"troupe.prefix": caller.prefix, "troupe.agent": "echo"}
        subject = f"{caller.prefix}.agent.echo"
        endpoints = [(e["subject"], e["queue_group"]) for e in info["endpoints"]]
        assert endpoints == [(subject, "q"), (f"{subject}.{ping['id']}", "q")]


def test_an_unusable_agent_is_refused_at_once() -> None:
    with pytest.raises(ValueError, match="not a usable name"):
        troupe.Agent("a.b", echo)
    with pytest.raises(TypeError, match="two arguments"):
        troupe.Agent("echo", lambda text: text)  # type: ignore[arg-type, misc]
