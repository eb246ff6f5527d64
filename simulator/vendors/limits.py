"""The vendors' limits, kept apart from the product's roster and ledger so that they test both."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from simulator.vendors.errors import Fault

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
PACIFIC, UTC = ZoneInfo("America/Los_Angeles"), ZoneInfo("UTC")
LOCAL_CONTEXT = 4096


@dataclass
class Meter:
    """A limit on requests, tokens or neurons: a weighted sum of a request and its tokens."""

    limit: float
    period: timedelta
    per_request: float = 0
    per_token_in: float = 0
    per_token_out: float = 0
    # A daily limit with no zone refills steadily.
    zone: ZoneInfo | None = None
    spent: list[tuple[datetime, float]] = field(default_factory=list)

    def cost(self, tokens_in: int, tokens_out: int) -> float:
        return self.per_request + tokens_in * self.per_token_in + tokens_out * self.per_token_out

    def used(self, now: datetime) -> float:
        if self.zone:
            today = now.astimezone(self.zone).date()
            return sum(cost for at, cost in self.spent if at.astimezone(self.zone).date() == today)
        if self.period == MINUTE:
            return sum(cost for at, cost in self.spent if at > now - MINUTE)
        since = most = 0.0
        for at, cost in reversed(self.spent):
            since += cost
            most = max(most, since - self.limit * ((now - at) / DAY))
        return most

    def refusal(self, now: datetime, tokens_in: int, cap: int) -> tuple[Fault, float] | None:
        """Return the error and the wait that it states. The requested cap counts in full."""
        cost = self.cost(tokens_in, cap)
        if cost > self.limit:
            return Fault.TOO_LARGE, 0
        if (excess := self.used(now) + cost - self.limit) <= 0:
            return None
        if self.period == DAY:
            return Fault.DAY_LIMIT, excess / self.limit * DAY.total_seconds()
        return Fault.RATE_LIMIT, (self.spent[-1][0] + MINUTE - now).total_seconds()


def _requests(a_minute: int, a_day: int, zone: ZoneInfo | None) -> list[Meter]:
    return [Meter(a_minute, MINUTE, per_request=1), Meter(a_day, DAY, per_request=1, zone=zone)]


def _tokens(limit: int, period: timedelta) -> Meter:
    return Meter(limit, period, per_token_in=1, per_token_out=1)


def bucket(vendor: str, model: str) -> tuple[str, str]:
    return vendor, "" if vendor in ("cloudflare", "openrouter") else model


def new_meters(vendor: str, model: str) -> list[Meter]:
    match vendor:
        case "gemini" if "gemma" in model:
            return [*_requests(30, 14_400, PACIFIC), Meter(16_000, MINUTE, per_token_in=1)]
        case "gemini":
            requests = _requests(15, 500, PACIFIC) if "lite" in model else _requests(5, 20, PACIFIC)
            return [*requests, Meter(250_000, MINUTE, per_token_in=1)]
        case "groq":
            output = [Meter(1000, MINUTE, per_token_out=1)] if "qwen" in model else []
            tokens = [_tokens(8000, MINUTE), _tokens(200_000, DAY)]
            return [*tokens, *output, *_requests(30, 1000, None)]
        case "cloudflare":
            return [Meter(10_000, DAY, zone=UTC), Meter(300, MINUTE, per_request=1)]
        case "openrouter":
            return _requests(20, 50, UTC)
        case "cerebras":
            tokens = [_tokens(30_000, MINUTE), _tokens(1_000_000, DAY)]
            return [*tokens, Meter(5, MINUTE, per_request=1)]
        case "openai":
            return [_tokens(200_000, MINUTE)]
    return []


class Quotas:
    def __init__(self) -> None:
        self._meters: dict[tuple[str, str], list[Meter]] = {}

    def meters(self, vendor: str, model: str) -> list[Meter]:
        meters = self._meters.setdefault(bucket(vendor, model), new_meters(vendor, model))
        if vendor == "cloudflare":
            # One account pays for all models, each at its own rate.
            rates = (26_668, 204_805) if "llama" in model else (9091, 27_273)
            meters[0].per_token_in, meters[0].per_token_out = (rate / 1e6 for rate in rates)
        return meters

    def admit(
        self, vendor: str, model: str, now: datetime, *, tokens_in: int, tokens_out: int, cap: int
    ) -> tuple[Fault, float] | None:
        """Charge a request, or return why it is refused."""
        meters = self.meters(vendor, model)
        for meter in meters:
            if refusal := meter.refusal(now, tokens_in, cap):
                return refusal
        for meter in meters:
            meter.spent.append((now, meter.cost(tokens_in, tokens_out)))
        return None
