"""What a handler knows of its task, and can do with it."""

import asyncio
import threading
import uuid
from collections.abc import Callable, Mapping
from datetime import datetime

from troupe._bus import Bus
from troupe._wire import VERSION, Allowance, File, Message, Usage


class Task:
    """One call of an agent. Its methods may be called from any thread."""

    id: str
    """The same on every attempt: give it to anything outside that must act only once."""
    conversation: str
    """The conversation's correlation id."""
    metadata: Mapping[str, str]
    """What the turn's caller attached to all its tasks."""
    deadline: datetime | None
    allowance: Allowance | None
    """The most that the task may spend on models, or None for no cap."""
    cancelled: threading.Event
    """Set once nobody wants the result. A synchronous handler cannot be interrupted, so it should watch this."""

    def __init__(self, bus: Bus, request: Message, on_text: Callable[[str], None]) -> None:
        self.id, self.conversation, self.metadata = request.task, request.conversation, request.metadata
        self.deadline, self.allowance = request.deadline, request.allowance
        self.cancelled = threading.Event()
        self._bus, self._on_text, self._loop = bus, on_text, asyncio.get_running_loop()
        self._lock = threading.Lock()
        self._usage: Usage | None = None
        self._notes: dict[str, str] = {}

    def stream(self, text: str) -> None:
        """Sends the next piece of output ahead of the reply. Pieces can be lost, so the reply must hold the whole."""
        if text and not self.cancelled.is_set():
            self._on_text(text)

    def spend(self, input_tokens: int = 0, output_tokens: int = 0, cost_micros: int = 0) -> None:
        """Counts a model call against the turn's budget. It is reported even if the task fails."""
        with self._lock:
            before = self._usage or Usage(input_tokens=0, output_tokens=0)
            self._usage = Usage(
                input_tokens=before.input_tokens + input_tokens,
                output_tokens=before.output_tokens + output_tokens,
                cost_micros=before.cost_micros + cost_micros,
            )

    def note(self, key: str, value: str) -> None:
        """Records a fact in the journal. The console shows "model", "prompt" and "reason"."""
        with self._lock:
            self._notes[key] = str(value)

    async def read_file(self, file: File) -> bytes:
        """Returns a photo's bytes. A synchronous handler calls asyncio.run(task.read_file(file))."""
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._bus.read(file.name), self._loop))

    def _report(self, response: Message) -> None:
        with self._lock:
            response.usage, response.metadata = self._usage, dict(self._notes)


def answer(agent: str, request: Message | None, kind: str = "") -> Message:
    """Returns an envelope for a request's caller: a notification if it has a kind, else the response."""
    message = Message(v=VERSION, id=uuid.uuid4().hex, type="notification" if kind else "response", kind=kind)
    message.from_ = agent
    if request:
        message.to, message.conversation, message.turn = request.from_, request.conversation, request.turn
        message.task, message.epoch = request.task, request.epoch
    return message
