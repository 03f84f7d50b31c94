"""The benchmark turn in LangGraph, on the Postgres saver if DATABASE_URL is set."""

import hashlib
import os
import secrets
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypedDict

import uvloop
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.graph import END, START, StateGraph
from psycopg import AsyncConnection
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool

from load import obey

BRANCHES = ["one", "two", "three"]


class State(TypedDict, total=False):
    message: str
    plan: str
    one: str
    two: str
    three: str
    reply: str


def work(node: str, text: str) -> str:
    return hashlib.sha256((node + text).encode()).hexdigest() * 16


async def plan(state: State) -> State:
    return {"plan": work("plan", state["message"])}


async def one(state: State) -> State:
    return {"one": work("one", state["plan"])}


async def two(state: State) -> State:
    return {"two": work("two", state["plan"])}


async def three(state: State) -> State:
    return {"three": work("three", state["plan"])}


async def last(state: State) -> State:
    return {"reply": work("last", state["one"] + state["two"] + state["three"])}


@asynccontextmanager
async def open_saver() -> AsyncIterator[AsyncPostgresSaver | None]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield None
        return
    size = int(os.environ["POOL"])
    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    async with AsyncConnectionPool[AsyncConnection[DictRow]](url, min_size=size, kwargs=options) as pool:
        saver = AsyncPostgresSaver(pool)
        await saver.setup()
        yield saver


async def main() -> None:
    builder = StateGraph(State)
    for node in (plan, one, two, three, last):
        builder.add_node(node)
    builder.add_edge(START, "plan").add_edge("last", END)
    for branch in BRANCHES:
        builder.add_edge("plan", branch).add_edge(branch, "last")

    async with open_saver() as saver:
        graph = builder.compile(checkpointer=saver)

        async def turn() -> None:
            message = secrets.token_hex(100)
            state = await graph.ainvoke(
                State(message=message),
                {"configurable": {"thread_id": str(uuid.uuid4())}},
                durability="sync" if saver else None,
            )
            planned = work("plan", message)
            if state["reply"] != work("last", "".join(work(branch, planned) for branch in BRANCHES)):
                raise ValueError(f"wrong reply: {state['reply']:.80}")

        await obey(turn)


if __name__ == "__main__":
    uvloop.run(main())
