"""The official Python SDK, unchanged, against the demo shop at TROUPE_URL."""

import base64
import os
import struct
import zlib
from typing import Any

import openai
import pytest
from openai.types.chat import ChatCompletion, ChatCompletionMessageParam

client = openai.OpenAI(base_url=os.environ["TROUPE_URL"] + "/v1", api_key="anything")

BOOTS: list[ChatCompletionMessageParam] = [{"role": "user", "content": "hiking boots"}]


def extra(completion: ChatCompletion, field: str) -> Any:
    return (completion.model_extra or {})[field]


def test_the_shop_is_a_model() -> None:
    assert client.models.retrieve("shop") in list(client.models.list())


def test_a_completion_fits_the_sdks_own_types() -> None:
    raw = client.chat.completions.with_raw_response.create(
        model="shop", messages=[{"role": "user", "content": "What is your return policy?"}], stop="\n", temperature=0
    )
    completion = ChatCompletion.model_validate_json(raw.text)
    assert completion.choices[0].message.content
    assert extra(completion, "citations")[0]["source"] == "returns.md"


def test_a_stream_adds_up_to_the_whole_completion() -> None:
    whole = client.chat.completions.create(model="shop", messages=BOOTS)
    with client.chat.completions.stream(model="shop", messages=BOOTS, stream_options={"include_usage": True}) as stream:
        streamed = stream.get_final_completion()
    assert streamed.choices[0].message.content == whole.choices[0].message.content
    assert streamed.usage == whole.usage


def test_a_follow_up_needs_only_the_history() -> None:
    first = client.chat.completions.create(model="shop", messages=BOOTS)
    reply: ChatCompletionMessageParam = {"role": "assistant", "content": first.choices[0].message.content}
    cheaper: ChatCompletionMessageParam = {"role": "user", "content": "cheaper?"}
    resent = client.chat.completions.create(model="shop", messages=[*BOOTS, reply, cheaper])
    continued = client.chat.completions.create(
        model="shop", messages=[cheaper], extra_body={"conversation_id": extra(first, "conversation_id")}
    )
    assert resent.choices == continued.choices
    assert "boot" in (resent.choices[0].message.content or "").lower()


def test_an_order_is_confirmed_once_by_its_history() -> None:
    messages: list[ChatCompletionMessageParam] = [
        {"role": "user", "content": "Order the Ridgeline Waterproof Hiking Boots in brown, size 9"}
    ]
    asked = client.chat.completions.create(model="shop", messages=messages)
    assert extra(asked, "status") == "waiting"
    messages += [{"role": "assistant", "content": asked.choices[0].message.content}, {"role": "user", "content": "yes"}]
    placed, again = (client.chat.completions.create(model="shop", messages=messages) for _ in range(2))
    assert extra(placed, "status") == "completed"
    assert extra(placed, "conversation_id") == extra(asked, "conversation_id")
    assert again.id == placed.id


def test_a_photo_reaches_the_team() -> None:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 64, 64, 8, 0, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(bytes(65 * 64))) + chunk(b"IEND")
    url = "data:image/png;base64," + base64.b64encode(png).decode()
    completion = client.chat.completions.create(
        model="shop", messages=[{"role": "user", "content": [{"type": "image_url", "image_url": {"url": url}}]}]
    )
    # There is no vision model, and the notice says so.
    assert "look at your photo" in (completion.choices[0].message.content or "")


def test_errors_are_the_sdks_own() -> None:
    with pytest.raises(openai.NotFoundError) as missing:
        client.chat.completions.create(model="gpt-5", messages=BOOTS)
    assert missing.value.code == "model_not_found"
    with pytest.raises(openai.BadRequestError, match="messages"):
        client.chat.completions.create(model="shop", messages=[])


def test_a_failed_turn_is_an_error_and_runs_once() -> None:
    with pytest.raises(openai.InternalServerError) as failed:
        client.chat.completions.create(model="broken", messages=BOOTS)
    assert failed.value.request.headers["x-stainless-retry-count"] == "0"
    with pytest.raises(openai.APIError, match="no answer"):
        list(client.chat.completions.create(model="broken", messages=BOOTS, stream=True))
