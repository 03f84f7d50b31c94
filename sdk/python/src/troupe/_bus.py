"""The connection to a deployment, and its object stores."""

import hashlib
import io
import logging
import os
import ssl
from typing import Any, Self

import nats
import nats.errors
import nats.js.errors
from nats.aio.client import Client
from nats.js.api import ObjectStoreConfig
from nats.js.object_store import ObjectStore

from troupe._wire import AgentError, Message, encode, is_name

INLINE_LIMIT = 512 << 10
MAX_CONTENT = 64 << 20
TRANSIT_SECONDS = 600

log = logging.getLogger("troupe")


class Bus:
    """A connection to a deployment, whose subjects start with the prefix."""

    def __init__(self, connection: Client, prefix: str = "troupe") -> None:
        if not is_name(prefix):
            raise ValueError(f"{prefix!r} is not a usable prefix: use up to 100 letters, digits, _ and -")
        self.connection = connection
        self.prefix = prefix

    @classmethod
    async def connect(cls, name: str = "worker", **options: Any) -> Self:
        """Joins the deployment that NATS_URL names, waits for it if need be, and reconnects for good.

        It reads the variables that `troupe run` reads. Options go to nats.connect, and override them.
        """
        env = os.environ.get
        if not (servers := options.pop("servers", env("NATS_URL"))):
            raise ValueError("NATS_URL is not set: set it to the address that `troupe serve --nats-listen` was given")
        defaults: dict[str, Any] = {
            "servers": [url.strip() for url in servers.split(",")] if isinstance(servers, str) else servers,
            "name": name,
            "inbox_prefix": f"_INBOX.{name}",
            "token": env("NATS_TOKEN") or None,
            "user": env("NATS_USER") or None,
            "password": env("NATS_PASSWORD") or None,
            "user_credentials": env("NATS_CREDS") or None,
            "tls": _tls(env("NATS_CA") or None, env("NATS_CERT"), env("NATS_KEY") or None),
            "max_reconnect_attempts": -1,
            "reconnect_time_wait": 0.5,
            "ping_interval": 2,
            "error_cb": _log_error,
        }
        return cls(await nats.connect(**(defaults | options)), env("TROUPE_PREFIX") or "troupe")

    async def close(self) -> None:
        """Sends what is buffered, and disconnects."""
        await self.connection.close()

    async def send(self, subject: str, message: Message, content: bytes = b"", reply: str = "") -> None:
        """Publishes a message. Content, which is JSON, goes by reference if it is large."""
        if len(content) > MAX_CONTENT:
            raise AgentError("too_large", f"{len(content)} bytes of content are past the limit of {MAX_CONTENT}")
        try:
            if len(content) > INLINE_LIMIT:
                name = f"transit/{message.id}/{hashlib.sha256(content).hexdigest()}"
                await (await self._transit()).put(name, content)
                message, content = message.model_copy(update={"content_ref": name}), b""
            await self.connection.publish(subject, encode(message, content), reply=reply)
        except nats.errors.MaxPayloadError as error:
            raise AgentError("too_large", "the message is past NATS's payload limit") from error
        except nats.errors.Error as error:
            raise AgentError("unavailable", f"send a message: {error}") from error

    async def read(self, name: str) -> bytes:
        """Returns a stored file."""
        bucket = "transit" if name.startswith("transit/") else "files"
        try:
            store = await self.connection.jetstream().object_store(f"{self.prefix}-{bucket}")
            found = io.BytesIO()  # without it, nats-py copies all that it has read at every chunk
            await store.get(name, writeinto=found)
        except nats.js.errors.NotFoundError as error:
            raise AgentError("not_found", f"read file: there is none named {name}") from error
        except nats.errors.Error as error:
            raise AgentError("unavailable", f"read file: {error}") from error
        return found.getvalue()

    async def _transit(self) -> ObjectStore:
        jetstream, bucket = self.connection.jetstream(), f"{self.prefix}-transit"
        try:
            return await jetstream.object_store(bucket)
        except nats.js.errors.NotFoundError:
            return await jetstream.create_object_store(bucket, ObjectStoreConfig(bucket=bucket, ttl=TRANSIT_SECONDS))


def _tls(authority: str | None, certificate: str | None, key: str | None) -> ssl.SSLContext | None:
    if not authority and not certificate:
        return None
    context = ssl.create_default_context(cafile=authority)
    if certificate:
        context.load_cert_chain(certificate, key)
    return context


async def _log_error(error: Exception) -> None:
    log.warning("NATS connection: %s", error)
