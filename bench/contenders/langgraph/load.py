"""Keeps turns in flight on command, as bench/internal/load does."""

import asyncio
import json
import os
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg import AsyncConnection
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool

# A turn returns when its first text came, by time.perf_counter, if it streams.
Turn = Callable[[], Awaitable[float | None]]


@asynccontextmanager
async def savers() -> AsyncIterator[list[AsyncPostgresSaver | None]]:
    """Yields a saver for each connection of a pool, since a saver lets one statement through at a time."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield [None]
        return
    size = int(os.environ["POOL"])
    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    async with AsyncConnectionPool[AsyncConnection[DictRow]](url, min_size=size, kwargs=options) as pool:
        await AsyncPostgresSaver(pool).setup()
        yield [AsyncPostgresSaver(pool) for _ in range(size)]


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
