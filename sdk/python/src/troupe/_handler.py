"""Turns a typed function into one from JSON to JSON."""

import asyncio
import concurrent.futures
import contextvars
import inspect
import threading
from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from troupe._attempt import Handle
from troupe._task import Task
from troupe._wire import AgentError, explain


def adapt(handler: Callable[[Any, Task], Any]) -> Handle:
    signature = inspect.signature(handler, eval_str=True)
    try:
        annotation = signature.parameters[next(iter(signature.bind(None, None).arguments))].annotation
    except TypeError as error:
        raise TypeError("a handler takes two arguments: the request and a troupe.Task") from error
    requests: TypeAdapter[Any] = TypeAdapter(Any if annotation is signature.empty else annotation)
    replies: TypeAdapter[Any] = TypeAdapter(Any)

    async def handle(content: bytes, task: Task) -> bytes:
        try:
            request = requests.validate_json(content)
        except ValidationError as error:
            raise AgentError("invalid", f"decode the request: {explain(error)}") from error
        if inspect.iscoroutinefunction(handler):
            reply = handler(request, task)
        else:
            reply = await _in_thread(lambda: handler(request, task))
        return replies.dump_json(await reply if inspect.isawaitable(reply) else reply, by_alias=True)

    return handle


async def _in_thread(call: Callable[[], Any]) -> Any:
    """Unlike asyncio.to_thread, it never queues for a pool, and a stuck call cannot keep the process alive."""
    outcome: concurrent.futures.Future[Any] = concurrent.futures.Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        try:
            outcome.set_result(call())
        except StopIteration as error:  # an asyncio future refuses to carry it
            outcome.set_exception(RuntimeError(repr(error)))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True).start()
    result = asyncio.wrap_future(outcome)
    try:
        return await asyncio.shield(result)
    except asyncio.CancelledError:
        # A thread cannot be interrupted, so it keeps its place in the copy's count until it ends.
        await asyncio.gather(result, return_exceptions=True)
        raise
