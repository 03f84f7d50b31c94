"""The official Python MCP client against the demo shop at TROUPE_URL."""

import asyncio
import os
from decimal import Decimal
from typing import Any, Literal

import pytest
from mcp import Client


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_every_tool_answers(mode: Literal["auto", "legacy"]) -> None:
    asyncio.run(use_every_tool(Client(os.environ["TROUPE_URL"] + "/mcp", mode=mode)))


async def use_every_tool(client: Client) -> None:
    async def call(tool: str, **arguments: object) -> Any:
        result = await client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    async with client:
        tools = (await client.list_tools()).tools
        read_only = {tool.name for tool in tools if tool.annotations and tool.annotations.read_only_hint}
        assert read_only == {"search_catalog", "get_product", "search_policies"}

        boot = (await call("search_catalog", query="boots", max_price=150))["products"][0]
        assert Decimal(boot["price"]) <= 150
        assert (await call("get_product", id=boot["id"]))["products"][0]["title"] == boot["title"]
        assert (await client.call_tool("get_product", {"id": "no-such-product"})).is_error
        assert (await call("search_policies", query="How long do I have to return?"))["sources"][0][
            "source"
        ] == "returns.md"

        first = await call("ask_shop", message="hiking boots")
        second = await call("ask_shop", message="cheaper?", conversation_id=first["conversation_id"])
        assert "boot" in second["reply"].lower()
