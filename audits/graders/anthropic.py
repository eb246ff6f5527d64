"""A client for the one request that graders make of Anthropic's Messages API."""

import asyncio
import datetime as dt
import os
from typing import Annotated, Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from audits.graders.roster import api_key
from council.terms import Outcome
from council.vendors.client import SHORTEST_KEY
from council.vendors.failures import classify
from markets import clock
from markets.facts import Frozen

VENDOR = "anthropic"
ATTEMPTS = 3
PAUSE_SECONDS = 10
TRANSIENT = {Outcome.OVERLOADED, Outcome.MINUTE_LIMIT}

Tokens = Annotated[int, Field(ge=0, le=10_000_000)]


class Usage(Frozen):
    input_tokens: Tokens = 0
    output_tokens: Tokens = 0


class Reply(Frozen):
    outcome: Outcome
    model: str = ""
    text: str = ""
    cut_off: bool = False
    # Why the request got no answer, for the admin.
    complaint: str = ""
    # None where the vendor may have charged without saying how much.
    usage: Usage | None = Usage()


class _Block(BaseModel):
    type: str
    text: str = ""


class _Message(BaseModel):
    model: str = Field(pattern=r"^[ -~]{1,128}$")
    content: list[_Block]
    stop_reason: str | None
    usage: Usage


def request_body(*, system: str, user: str, schema: dict[str, Any]) -> dict[str, Any]:
    """Return a request that lacks only `model` and `max_tokens`."""
    return {
        "system": system,
        "messages": [{"role": "user", "content": user}],
        "output_config": {"format": {"type": "json_schema", "schema": schema}, "effort": "low"},
    }


def read_message(body: bytes) -> Reply:
    try:
        message = _Message.model_validate_json(body)
    except ValidationError:
        return Reply(outcome=Outcome.UNUSABLE, usage=None)
    outcomes = {"end_turn": Outcome.OK, "refusal": Outcome.BLOCKED}
    return Reply(
        outcome=outcomes.get(message.stop_reason or "", Outcome.UNUSABLE),
        model=message.model,
        text="".join(block.text for block in message.content if block.type == "text"),
        cut_off=message.stop_reason == "max_tokens",
        usage=message.usage,
    )


async def ask_all(bodies: list[dict[str, Any]], *, deadline: dt.datetime) -> list[Reply]:
    """Send the requests at once. Each has a reply by the deadline, whatever the service does."""
    key = api_key()
    if not (key.isascii() and key.isprintable()):
        complaint = "The key has characters that no key has."
        return [Reply(outcome=Outcome.AUTH, complaint=complaint)] * len(bodies)
    headers = {"x-api-key": key, "anthropic-version": "2023-06-01"}
    async with httpx.AsyncClient(headers=headers, timeout=None) as client:
        return await asyncio.gather(*(_ask(client, body, deadline) for body in bodies))


async def _ask(client: httpx.AsyncClient, body: dict[str, Any], deadline: dt.datetime) -> Reply:
    try:
        async with asyncio.timeout(clock.real_seconds_until(deadline)):
            return await _ask_until_served(client, body, deadline)
    except TimeoutError:
        return Reply(outcome=Outcome.TIMEOUT, usage=None)
    except (httpx.ConnectError, httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
        complaint = f"No connection ({type(error).__name__})."
        return Reply(outcome=Outcome.UNREACHABLE, complaint=complaint)
    except httpx.HTTPError:
        return Reply(outcome=Outcome.OVERLOADED, usage=None)


async def _ask_until_served(
    client: httpx.AsyncClient, body: dict[str, Any], deadline: dt.datetime
) -> Reply:
    """Repeat only a request that was turned away, which costs nothing: the cap stays a cap."""
    base_url = os.environ.get("ANTHROPIC_BASE_URL") or "https://api.anthropic.com/v1"
    attempts = 0
    while True:
        response = await client.post(f"{base_url.rstrip('/')}/messages", json=body)
        attempts += 1
        key = api_key()
        text = response.text.replace(key, "[key]") if len(key) >= SHORTEST_KEY else response.text
        failure = classify(response.status_code, response.headers, text)
        if failure is None:
            return read_message(response.content)
        pause = failure.retry_after or PAUSE_SECONDS
        has_time = pause < (deadline - clock.now()).total_seconds()
        if failure.kind not in TRANSIENT or attempts == ATTEMPTS or not has_time:
            return Reply(outcome=failure.kind, complaint=failure.detail)
        await clock.asleep(pause)
