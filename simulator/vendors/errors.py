"""What can go wrong with a simulated vendor, and how each vendor says so."""

from enum import StrEnum, auto
from typing import Any

from simulator.server import Response, json_response


class Fault(StrEnum):
    # No reply, or none that ends.
    DOWN = auto()
    HANG = auto()
    DRIP = auto()
    # An error.
    RATE_LIMIT = auto()
    DAY_LIMIT = auto()
    PAYMENT = auto()
    BAD_KEY = auto()
    RETIRED = auto()
    OVERLOADED = auto()
    TOO_LARGE = auto()
    ERROR_IN_200 = auto()
    # A damaged answer.
    GARBAGE = auto()
    EMPTY = auto()
    CUT_OFF = auto()
    CHATTY = auto()
    FORGETFUL = auto()


_ERRORS = {
    Fault.RATE_LIMIT: (429, "Rate limit reached per minute. Please try again in {wait:.2f}s."),
    Fault.DAY_LIMIT: (429, "Rate limit reached per day. Please try again in {wait:.2f}s."),
    Fault.PAYMENT: (402, "Payment is required."),
    Fault.BAD_KEY: (401, "The key {key} is not valid."),
    Fault.RETIRED: (404, "There is no such model."),
    Fault.OVERLOADED: (503, "The model is over capacity."),
    Fault.TOO_LARGE: (413, "Request too large for this model."),
    Fault.ERROR_IN_200: (200, "The upstream provider failed."),
}
_CLOUDFLARE_CODES = {
    Fault.RATE_LIMIT: (429, 3021),
    Fault.DAY_LIMIT: (429, 4006),
    Fault.BAD_KEY: (401, 10000),
    Fault.RETIRED: (410, 5028),
    Fault.OVERLOADED: (429, 3040),
}
STATED_WAIT = 30


def error_response(vendor: str, fault: Fault, *, wait: float, key: str) -> Response | None:
    """Return the vendor's error for this fault, if the fault is one of errors."""
    if fault not in _ERRORS:
        return None
    status, template = _ERRORS[fault]
    message = template.format(wait=wait, key=key)
    headers = {"retry-after": str(int(wait) + 1)} if status == 429 and vendor == "groq" else {}
    body: Any = {"error": {"message": message, "code": 502 if status == 200 else status}}
    if vendor == "gemini" and status != 200:
        status, body = _gemini(fault, status, message, wait)
    elif vendor == "cloudflare":
        status, code = _CLOUDFLARE_CODES.get(fault, (status, 3000))
        body = {"success": False, "errors": [{"message": f"AiError {code}", "code": code}]}
    elif vendor == "cerebras" and status != 200:
        body = {"message": message, "param": "quota"}
    return json_response(body, status, headers)


def _gemini(fault: Fault, status: int, message: str, wait: float) -> tuple[int, Any]:
    details: list[dict[str, Any]] = []
    if fault == Fault.BAD_KEY:
        status, details = 400, [{"reason": "API_KEY_INVALID"}]
    elif status == 429:
        # Only the quota's id tells a day from a minute: the message and the wait are alike.
        period = "Day" if fault == Fault.DAY_LIMIT else "Minute"
        message = "The quota is exceeded; see your plan and billing."
        details = [
            {"violations": [{"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel"}]},
            {"retryDelay": f"{min(int(wait) + 1, 60)}s"},
        ]
    return status, [{"error": {"code": status, "message": message, "details": details}}]
