"""Telling a vendor's failures apart. The body decides before the status, which often misleads."""

import json
import re
from collections.abc import Mapping
from typing import Any

from council.terms import Outcome
from markets.facts import Frozen

DETAIL_LENGTH = 300

# In the order of testing: the statuses and the words that mark each kind. "Quota", "billing" and
# "credits" are no signs by themselves, as ordinary rate limits mention them too.
_SIGNS: list[tuple[Outcome, set[int], str]] = [
    (Outcome.AUTH, {401}, r'API_KEY_INVALID|valid.API.key|PERMISSION_DENIED|"code": 10000\b'),
    (
        Outcome.BILLING,
        {402},
        r'insufficient_quota|limit: 0,|prepayment credits|credit balance|"code": 5035\b'
        r"|enforced_spend_limit_reached",
    ),
    (
        Outcome.TOO_LARGE,
        {413},
        r"request too large|context[ _](length|window)|prompt is too long|input token count",
    ),
    (Outcome.MODEL_GONE, {404, 410}, r'model_decommissioned|"code": (5007|5028)\b'),
    (Outcome.BAD_REQUEST, set(), r"invalid JSON schema"),
    (Outcome.OVERLOADED, {408}, r'queue_exceeded|rate-limited upstream|"code": 3040\b'),
]
_DAY_LIMIT = re.compile(r'per[ _-]?day|"code": (4006|3036)\b', re.IGNORECASE)
_STATED_WAIT = re.compile(r'(?:"retryDelay": "|try again in )((?:\d+(?:\.\d+)?(?:ms|h|m|s))+)')
_SECONDS = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}


class Failure(Frozen):
    kind: Outcome
    detail: str
    # The wait that the reply states, in seconds. For a daily limit it may be far too short.
    retry_after: float | None = None


def classify(status: int, headers: Mapping[str, str], text: str) -> Failure | None:
    """Return what went wrong, or None for a reply that may hold an answer."""
    body = _unwrap(text)
    error = body.get("error") or body.get("errors")
    if status == 200 and not error:
        return _refusal(body)
    if status == 200:
        code = error.get("code") if isinstance(error, dict) else None
        status = code if isinstance(code, int) and 400 <= code < 600 else 502
    # One spelling for the patterns, whatever the vendor's spacing.
    evidence = json.dumps(error or body, ensure_ascii=False) if body else text
    return Failure(
        kind=_kind(status, evidence),
        detail=f"HTTP {status}: {_message(error or body) or text}"[:DETAIL_LENGTH],
        retry_after=_stated_wait(headers, evidence),
    )


def _unwrap(text: str) -> dict[str, Any]:
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return _first(body)


def _first(value: object) -> dict[str, Any]:
    item = value[0] if isinstance(value, list) and value else value
    return item if isinstance(item, dict) else {}


def _message(error: object) -> str:
    fields = _first(error)
    # OpenRouter says only "Provider returned error", and keeps the provider's own words apart.
    upstream = _first(fields.get("metadata")).get("raw", "")
    message = error if isinstance(error, str) else f"{fields.get('message', '')} {upstream}"
    return " ".join(message.encode(errors="replace").decode().replace("\0", "").split())


def _refusal(body: Mapping[str, Any]) -> Failure | None:
    choice = _first(body.get("choices") or body.get("candidates"))
    reason = str(choice.get("finish_reason") or choice.get("finishReason"))
    refused = _first(choice.get("message")).get("refusal")
    if refused or reason.startswith(("content_filter", "SAFETY", "PROHIBITED_CONTENT")):
        return Failure(kind=Outcome.BLOCKED, detail="The model refused to answer.")
    return None


def _kind(status: int, evidence: str) -> Outcome:
    for kind, statuses, words in _SIGNS:
        if status in statuses or re.search(words, evidence, re.IGNORECASE):
            return kind
    if status == 429:
        return Outcome.DAY_LIMIT if _DAY_LIMIT.search(evidence) else Outcome.MINUTE_LIMIT
    return Outcome.OVERLOADED if status >= 500 else Outcome.BAD_REQUEST


def _stated_wait(headers: Mapping[str, str], evidence: str) -> float | None:
    if re.fullmatch(r"\d{1,9}(\.\d+)?", header := headers.get("retry-after", "")):
        return float(header)
    if stated := _STATED_WAIT.search(evidence):
        parts = re.findall(r"([\d.]+)(ms|h|m|s)", stated[1])
        return sum(float(amount) * _SECONDS[unit] for amount, unit in parts)
    return None
