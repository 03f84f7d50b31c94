"""The vectors that pkg/protocol's tests read too."""

import json
from pathlib import Path
from typing import Any, get_args

import pytest

import troupe
from troupe._wire import decode, encode

VECTORS = json.loads((Path(__file__).parents[3] / "pkg/protocol/testdata/vectors.json").read_bytes())


def test_codes_are_retryable_as_the_vectors_say() -> None:
    assert {code: troupe.AgentError(code, "").retryable for code in get_args(troupe.Code)} == VECTORS["retryable"]


@pytest.mark.parametrize("vector", VECTORS["messages"], ids=lambda vector: vector["name"])
def test_messages_are_written_as_the_vectors_say(vector: dict[str, Any]) -> None:
    assert json.loads(encode(decode(json.dumps(vector["read"]).encode()))) == vector.get("written", vector["read"])
