"""A LangGraph graph as one member of a team: the agent "tally", which takes a message and returns a reply."""

from typing import TypedDict

from langgraph.config import get_stream_writer
from langgraph.graph import START, StateGraph

import troupe


class State(TypedDict, total=False):
    text: str
    words: int
    reply: str


def count(state: State) -> State:
    return {"words": len(state["text"].split())}


def report(state: State) -> State:
    pieces = ["I counted ", f"{state['words']} words."]
    for piece in pieces:
        get_stream_writer()(piece)
    return {"reply": "".join(pieces)}


graph = StateGraph(State).add_sequence([count, report]).add_edge(START, "count").compile()


async def tally(message: troupe.Input, task: troupe.Task) -> str:
    reply = ""
    async for part in graph.astream(State(text=message.text), stream_mode=["custom", "values"], version="v2"):
        if part["type"] == "custom":
            task.stream(part["data"])
        elif part["type"] == "values":
            reply = part["data"].get("reply", "")
    return reply


if __name__ == "__main__":
    troupe.run(troupe.Agent("tally", tally))
