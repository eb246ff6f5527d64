"""Who grades, and what each may spend."""

import os
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.core import checks
from pydantic import Field, ValidationError

from markets.facts import Frozen

MILLION = 1_000_000
# Thinking is always on and is paid for as output, so a smaller allowance buys no answer.
FEWEST_TOKENS_OUT = 4_000
MOST_TOKENS_OUT = 8_000
WARN_AT = Decimal("0.8")


class Grader(Frozen):
    name: str = Field(min_length=1, max_length=64)
    model: str = Field(min_length=1, max_length=128)
    # US dollars per million tokens.
    price_in: Decimal = Field(ge=0)
    price_out: Decimal = Field(gt=0)
    # US dollars per call.
    cap: Decimal = Field(gt=0)

    def cost(self, tokens_in: int, tokens_out: int) -> Decimal:
        return (tokens_in * self.price_in + tokens_out * self.price_out) / MILLION

    def allowance(self, tokens_in: int) -> int | None:
        """Return how many tokens it may write within its cap, or None if too few for an answer."""
        affordable = int((self.cap - self.cost(tokens_in, 0)) * MILLION / self.price_out)
        return min(affordable, MOST_TOKENS_OUT) if affordable >= FEWEST_TOKENS_OUT else None


def graders() -> list[Grader]:
    """Return the graders of the settings, or raise ValueError."""
    found = [_parse(entry) for entry in settings.GRADERS]
    if not len({each.name for each in found}) == len({each.model for each in found}) == len(found):
        raise ValueError("Graders must differ in name and in model, or they are not independent.")
    return found


def api_key() -> str:
    return os.environ.get("ANTHROPIC_API_KEY", "").strip()


def are_on() -> bool:
    return bool(api_key() and settings.GRADERS)


def check_graders(**_: Any) -> list[checks.Error]:
    try:
        graders()
    except ValueError as error:
        hint = "GRADERS is a comma-separated list of NAME:MODEL:PRICE_IN:PRICE_OUT[:CAP]."
        return [checks.Error(str(error), hint=hint, id="audits.E010")]
    return []


def _parse(entry: str) -> Grader:
    given = dict(zip(Grader.model_fields, entry.strip().split(":", 4), strict=False))
    try:
        return Grader.model_validate({"cap": str(settings.GRADER_CAP)} | given)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"Grader {entry!r}, {first['loc'][0]}: {first['msg']}.") from error
