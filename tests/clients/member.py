"""The Python half of the team in team_test.go."""

import asyncio
import hashlib
import os

from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider

import troupe


def describe(message: troupe.Input, task: troupe.Task) -> str:
    """A synchronous handler, which the test steers by the message's text."""
    task.stream("Python ")
    task.spend(input_tokens=3, output_tokens=4)
    match message.text:
        case "trace":
            return f"{trace.get_current_span().get_span_context().trace_id:032x}"
        case "photo":
            return hashlib.sha256(asyncio.run(task.read_file(message.images[0]))).hexdigest()
        case "hang":
            task.cancelled.wait()
            print("saw the cancellation", flush=True)
        case "slow":  # longer than a caller bears silence
            task.cancelled.wait(3)
    return str(os.getpid())


async def mirror(text: str, task: troupe.Task) -> str:
    return text[::-1]


trace.set_tracer_provider(TracerProvider())
troupe.run(troupe.Agent("describe", describe), troupe.Agent("mirror", mirror))
