"""Keeps turns in flight on command, as bench/internal/load does."""

import asyncio
import json
import sys
import time
from collections.abc import Awaitable, Callable

# A turn returns when its first text came, by time.perf_counter, if it streams.
Turn = Callable[[], Awaitable[float | None]]


async def obey(turn: Turn) -> None:
    """Answers each order on standard input with a report, until the input ends."""
    while line := await asyncio.to_thread(sys.stdin.readline):
        print(json.dumps(await run(turn, **json.loads(line))), flush=True)


async def run(turn: Turn, in_flight: int, seconds: float) -> dict[str, float | list[float]]:
    start = time.perf_counter()
    millis: list[float] = []
    first_word_millis: list[float] = []

    async def lane() -> None:
        while True:
            began = time.perf_counter()
            if first_word := await turn():
                first_word_millis.append((first_word - began) * 1000)
            millis.append((time.perf_counter() - began) * 1000)
            if time.perf_counter() - start >= seconds:
                return

    await asyncio.gather(*(lane() for _ in range(in_flight)))
    return {"seconds": time.perf_counter() - start, "millis": millis, "first_word_millis": first_word_millis}
