"""What the graders are asked, and what they must answer."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from audits.graders.anthropic import request_body
from audits.graders.samples import Sample
from audits.graders.scores import HIGHEST, LOWEST, Axis, Scores
from audits.markup import plain_text
from council.prompts import describe, describe_market, one_line, render_prompt
from markets.facts import Frozen
from markets.terms import Language


class Answer(Frozen):
    remark: str
    scores: Scores


def _strict(**properties: Any) -> dict[str, Any]:
    required = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **required}


# Anthropic's schemas take no `minimum` or `maximum`.
_SCORE = {"type": "integer", "enum": list(range(LOWEST, HIGHEST + 1))}
SCHEMA = _strict(remark={"type": "string"}, scores=_strict(**dict.fromkeys(Axis.values, _SCORE)))


def question(samples: Sequence[Sample]) -> dict[str, Any]:
    """Return the request that every grader gets. None sees another's scores."""
    cards = [
        {
            "sample": sample,
            "facts": describe(sample.facts, sample.language),
            "vote": Counter(sample.leans).most_common(),
            "reason": one_line(plain_text(sample.reason)),
            "risk": one_line(plain_text(sample.risk)),
        }
        for sample in samples
    ]
    system = render_prompt("grader", market=describe_market(samples[0].facts, Language.EN))
    return request_body(
        system=system, user=render_prompt("grader_cards", cards=cards), schema=SCHEMA
    )
