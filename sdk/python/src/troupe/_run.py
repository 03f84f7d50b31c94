"""A whole process that serves agents."""

import asyncio
import functools
import signal
import sys

from troupe._agent import Agent
from troupe._bus import Bus


def run(*agents: Agent) -> None:
    """Serves agents on the deployment that NATS_URL names. On SIGTERM or SIGINT it finishes their tasks and returns."""
    # asyncio.run would wait without end for a handler that ignores its cancellation.
    asyncio.new_event_loop().run_until_complete(_serve(agents))


async def _serve(agents: tuple[Agent, ...]) -> None:
    bus, stop = await Bus.connect(), asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    announce = functools.partial(print, file=sys.stderr, flush=True)
    try:
        await asyncio.gather(*(a.serve(bus, stop, functools.partial(announce, f"{a.name} is ready")) for a in agents))
    finally:
        await bus.close()
