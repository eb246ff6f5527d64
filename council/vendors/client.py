"""One request to an OpenAI-compatible endpoint. Every way that it can go wrong is a `Failure`."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import httpx
from pydantic import ValidationError

from council.roster import Vendor
from council.terms import Outcome
from council.vendors.failures import Failure, classify
from council.vendors.replies import Completion, ModelList
from markets import clock

MAX_REPLY_BYTES = 500_000
CONNECT_SECONDS = 10
SHORTEST_KEY = 8
SIMULATED_HEADER = "x-simulated"
# How Groq and Cloudflare say that an answer was cut off or malformed. The request was sound.
_MALFORMED = re.compile(r"json_validate_failed|JSON Model? couldn")


@dataclass(frozen=True)
class Exchange:
    result: Completion | Failure
    raw: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)


def open_client() -> httpx.AsyncClient:
    # A read timeout would never stop a dripping reply, so `_fetch` bounds the whole exchange.
    return httpx.AsyncClient(timeout=httpx.Timeout(None, connect=CONNECT_SECONDS))


async def complete(
    client: httpx.AsyncClient, vendor: Vendor, body: Mapping[str, Any], *, cutoff: datetime
) -> Exchange:
    reply = await _fetch(client, vendor, "POST", "chat/completions", body, cutoff)
    if isinstance(reply, Failure):
        return Exchange(reply)
    response, text = reply
    if response.is_error and _MALFORMED.search(text):
        failure = Failure(kind=Outcome.UNUSABLE, detail="The answer did not fit the schema.")
        return Exchange(failure, text, response.headers)
    try:
        result = classify(response.status_code, response.headers, text)
        return Exchange(result or Completion.model_validate_json(text), text, response.headers)
    except ValidationError:
        failure = Failure(kind=Outcome.UNUSABLE, detail="The reply is not a chat completion.")
        return Exchange(failure, text, response.headers)


async def list_models(client: httpx.AsyncClient, vendor: Vendor, *, cutoff: datetime) -> list[str]:
    """Return the ids that the vendor lists, or none if it gives no such list."""
    reply = await _fetch(client, vendor, "GET", "models", None, cutoff)
    try:
        return [] if isinstance(reply, Failure) else ModelList.model_validate_json(reply[1]).ids
    except ValidationError:
        return []


async def _fetch(
    client: httpx.AsyncClient,
    vendor: Vendor,
    method: str,
    path: str,
    body: Mapping[str, Any] | None,
    cutoff: datetime,
) -> tuple[httpx.Response, str] | Failure:
    key = vendor.key.get_secret_value()
    if not (key.isascii() and key.isprintable()):
        return Failure(kind=Outcome.AUTH, detail="The key has characters that no key has.")
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    content = b""
    # An exception's own text may quote the request, so only its name is kept.
    try:
        async with (
            asyncio.timeout(clock.real_seconds_until(cutoff)),
            client.stream(method, f"{vendor.base_url}/{path}", json=body, headers=headers) as reply,
        ):
            async for piece in reply.aiter_bytes():
                content += piece
                if len(content) > MAX_REPLY_BYTES:
                    return Failure(kind=Outcome.UNUSABLE, detail="The reply is far too long.")
    except TimeoutError:
        return Failure(kind=Outcome.TIMEOUT, detail="No whole reply came in time.")
    except (
        httpx.ConnectError,
        httpx.ConnectTimeout,
        httpx.UnsupportedProtocol,
        httpx.InvalidURL,
    ) as exc:
        return Failure(kind=Outcome.UNREACHABLE, detail=f"No connection ({type(exc).__name__}).")
    except httpx.HTTPError as exc:
        return Failure(kind=Outcome.OVERLOADED, detail=f"The reply broke ({type(exc).__name__}).")
    text = content.decode(errors="replace").replace("\0", "")
    # Some vendors quote a rejected key. A stand-in such as "x" is no secret, and is in any text.
    return reply, text.replace(key, "[key]") if len(key) >= SHORTEST_KEY else text
