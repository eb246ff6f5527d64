"""What seats and the judge are asked, and what they must answer."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Literal

from django.conf import settings
from pydantic import BeforeValidator, StringConstraints, WithJsonSchema

from council.models import Verdict
from council.prompts import describe, describe_market, describe_prices, one_line, render_prompt
from council.questions import Question
from council.terms import Role
from markets.facts import Frozen
from markets.models import Sheet
from markets.terms import Action

OPINION_TOKENS = 60
JUDGEMENT_TOKENS = 100

Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)]
NonEmptyText = Annotated[Text, StringConstraints(min_length=1)]
# Without a schema, a model may write "Buy".
Lowered = BeforeValidator(lambda value: str(value).strip().lower())
Counted = BeforeValidator(lambda value: int(value) if isinstance(value, str) else value)
# Gemini's schemas may list strings only.
AsDigit = WithJsonSchema({"type": "string", "enum": list("12345")})


class Opinion(Frozen):
    lean: Annotated[Action, Lowered]
    conviction: Annotated[Literal[1, 2, 3, 4, 5], Counted, AsDigit]
    thesis: NonEmptyText
    key_risk: Text


class Ruling(StrEnum):
    KEEP = "keep"
    WAIT = "wait"


class Judgement(Frozen):
    agreement: Text
    disagreement: Text
    ruling: Annotated[Ruling, Lowered]
    wait_reason: Text


def opinion_question(sheets: Sequence[Sheet], role: Role = Role.SEAT) -> Question[Opinion]:
    language = settings.COUNCIL_LANGUAGE
    items = {sheet.facts.symbol: describe(sheet.facts, language) for sheet in sheets}
    return Question(role, Opinion, _instructions("seat", sheets[0]), items, OPINION_TOKENS)


def judgement_question(verdicts: Sequence[Verdict]) -> Question[Judgement]:
    items = {verdict.sheet.facts.symbol: _case(verdict) for verdict in verdicts}
    instructions = _instructions("judge", verdicts[0].sheet)
    return Question(Role.JUDGE, Judgement, instructions, items, JUDGEMENT_TOKENS)


def _instructions(prompt: str, sheet: Sheet) -> str:
    language = settings.COUNCIL_LANGUAGE
    return render_prompt(prompt, language=language, market=describe_market(sheet.facts, language))


def _case(verdict: Verdict) -> str:
    """List the opinions without their seats' names, so that no reputation sways the judge."""
    opinions = (
        one_line(f"{voice.lean} {voice.conviction}: {voice.thesis} / {voice.key_risk}")
        for voice in verdict.attendance.voices
    )
    facts = describe_prices(verdict.sheet.facts, settings.COUNCIL_LANGUAGE)
    return "\n".join([facts, f"call: {verdict.action}", *opinions])
