"""A photo, search and policy turn in LangGraph: `shop.py serial FILE` or `shop.py shaped FILE`.

Serial is the usual design. Shaped has the graph and the prompts of Troupe's shop. The file holds the
message, the photo, those prompts, and the products and passages that Troupe found, so that lookups take
no time here. The scripted model tells the calls apart by the model's name.
"""

import json
import sys
import time
from collections.abc import Awaitable, Callable
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, TypedDict

import uvloop
from langchain_core.messages import AIMessageChunk, HumanMessage, SystemMessage
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph

from load import obey

SERIAL_PROMPTS = {
    "describe": "Describe the product in this photo in one sentence, so that a shop can search its catalog for it.",
    "classify": "You route the messages of a shop's customers. Decide whether this one needs a product search, "
    'an answer about the shop\'s policies, or both. Reply with JSON: {"want": "products" | "policy" | "both", '
    '"reason": string}.',
    "extract": "Turn the customer's message and the description of their photo into a catalog search. "
    'Reply with JSON: {"words": string, "min_price": number | null, "max_price": number | null}.',
    "policy": "Answer the customer's question about the shop's policies from these passages alone. "
    "Keep every condition and exception. If the passages do not answer, say so.",
    "compose": "You are a shop's assistant. Write a brief, friendly reply to the customer. List each product with "
    "its price exactly as given, then answer the policy question. State nothing that the data does not have.",
}


class State(TypedDict, total=False):
    message: str
    photo: str
    description: str
    want: str
    query: dict[str, Any]
    products: list[dict[str, Any]]
    passages: list[dict[str, Any]]
    reply: str


@cache
def model(job: str) -> ChatOpenAI:
    return ChatOpenAI(model=job, temperature=0)


class Nodes:
    def __init__(self, given: dict[str, Any], prompts: dict[str, str]) -> None:
        self.found, self.prompts = given["found"], prompts

    async def ask(self, job: str, content: str | list[str | dict[Any, Any]]) -> str:
        return str((await model(job).ainvoke([SystemMessage(self.prompts[job]), HumanMessage(content)])).content)

    async def ask_about(self, job: str, **data: object) -> str:
        return await self.ask(job, json.dumps(data, separators=(",", ":"), ensure_ascii=False))

    async def describe(self, state: State) -> State:
        return {"description": await self.ask("describe", [{"type": "image_url", "image_url": {"url": state["photo"]}}])}

    async def classify(self, state: State) -> State:
        return {"want": json.loads(await self.ask("classify", state["message"]))["want"]}

    async def extract(self, state: State) -> State:
        return {"query": json.loads(await self.ask_about("extract", message=state["message"], photo=state["description"]))}

    async def plan(self, state: State) -> State:
        return {"query": json.loads(await self.ask_about("plan", message=state["message"], photo=True))}

    async def search(self, state: State) -> State:
        return {"products": self.found["products"]}

    async def look_up_policy(self, state: State) -> State:
        return {"passages": self.found["passages"]}

    async def answer_policy(self, state: State) -> State:
        answer = await self.ask_about("policy", passages=self.found["passages"], message=state["message"])
        return {"passages": [{"text": answer}]}

    async def compose(self, state: State) -> State:
        data = {"products": state["products"], "passages": state["passages"], "message": state["message"]}
        return {"reply": await self.ask_about("compose", **data)}


def in_steps(*steps: list[Callable[..., Awaitable[State]]]) -> StateGraph[State]:
    """Builds a graph in which each step's nodes run side by side."""
    builder = StateGraph(State)
    for step in steps:
        for node in step:
            builder.add_node(node)
    names = [[START], *([node.__name__ for node in step] for step in steps), [END]]
    for sources, targets in pairwise(names):
        for source in sources:
            for target in targets:
                builder.add_edge(source, target)
    return builder


async def main(design: str, given: dict[str, Any]) -> None:
    if design == "serial":
        n = Nodes(given, SERIAL_PROMPTS)
        graph = in_steps([n.describe], [n.classify], [n.extract], [n.search], [n.answer_policy], [n.compose]).compile()
    else:
        n = Nodes(given, given["prompts"])
        graph = in_steps([n.plan, n.describe], [n.search, n.look_up_policy], [n.compose]).compile()

    async def turn() -> float | None:
        reply, first_word = "", None
        async for event in graph.astream(State(message=given["message"], photo=given["photo"]), stream_mode="messages"):
            chunk, about = event
            if isinstance(chunk, AIMessageChunk) and isinstance(about, dict) and about["langgraph_node"] == "compose":
                reply += chunk.text
                if reply and not first_word:
                    first_word = time.perf_counter()
        if reply != given["reply"]:
            raise ValueError(f"wrong reply: {reply}")
        return first_word

    await obey(turn)


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1], json.loads(Path(sys.argv[2]).read_text())))
