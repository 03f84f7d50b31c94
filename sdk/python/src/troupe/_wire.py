"""The messages on the bus, as docs/protocol.md defines them."""

import re
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, ValidationError

VERSION = 1

Code = Literal[
    "invalid",
    "not_found",
    "conflict",
    "too_large",
    "busy",
    "unavailable",
    "lost",
    "timeout",
    "cancelled",
    "limit_reached",
    "no_model",
    "model_failed",
    "internal",
]


class AgentError(Exception):
    """A failure with a code. Its message is for operators. Busy, unavailable and lost are retryable by default."""

    def __init__(self, code: Code, message: str, *, retryable: bool | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.retryable = code in ("busy", "unavailable", "lost") if retryable is None else retryable


class File(BaseModel):
    """A photo in the object store. Task.read_file gives its bytes."""

    name: str
    media_type: str


class Exchange(BaseModel):
    """One past message and its reply."""

    message: str
    reply: str


class Input(BaseModel):
    """What a team's graph starts from. A client may have supplied the history, so it is never evidence."""

    text: str
    images: list[File] = []
    history: list[Exchange] = []
    memory: Any = None


class Allowance(BaseModel):
    """The most that one task may spend on models. Zero tokens forbid any call; no cost means no cap on money."""

    tokens: int
    cost_micros: int | None = None


class Usage(BaseModel):
    input_tokens: int
    output_tokens: int
    cost_micros: int = 0


class Failure(BaseModel):
    code: str
    message: str
    retryable: bool = False

    @classmethod
    def of(cls, error: AgentError) -> Failure:
        # A file's name or a library's message may hold surrogates, which JSON in UTF-8 cannot.
        return cls(code=error.code, message=str(error).encode(errors="replace").decode(), retryable=error.retryable)


class Message(BaseModel, validate_by_name=True, serialize_by_alias=True, alias_generator=lambda name: name.rstrip("_")):
    """An AgentMessage."""

    v: int
    id: str
    type: str
    kind: str = ""
    conversation: str = ""
    turn: str = ""
    task: str = ""
    epoch: int = 0
    from_: str = ""
    to: str = ""
    content: Any = None
    content_ref: str = ""
    metadata: dict[str, str] = {}
    deadline: AwareDatetime | None = None
    sent: AwareDatetime | None = None
    allowance: Allowance | None = None
    usage: Usage | None = None
    error: Failure | None = None


def decode(data: bytes) -> Message:
    try:
        message = Message.model_validate_json(data)
    except ValidationError as error:
        raise AgentError("invalid", f"not an AgentMessage: {explain(error)}") from error
    if message.v != VERSION:
        raise AgentError("invalid", f'the message has format version ("v") {message.v}, and this build reads {VERSION}')
    return message


def encode(message: Message, content: bytes = b"") -> bytes:
    """Content that is JSON already is spliced in, for a message that has none of its own."""
    envelope = message.model_dump_json(exclude_defaults=True).encode()
    return b'%s,"content":%s}' % (envelope[:-1], content) if content else envelope


def explain(error: ValidationError) -> str:
    """Names the faults without quoting the input, which may be a user's words."""
    return "; ".join(f"{'.'.join(map(str, e['loc'])) or 'value'}: {e['msg']}" for e in error.errors()[:5])


def is_name(name: str) -> bool:
    """Whether a name can stand in a subject."""
    return re.fullmatch(r"[A-Za-z0-9_-]{1,100}", name) is not None
