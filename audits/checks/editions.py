"""Checks across the cards of one edition and language."""

import re
from collections.abc import Iterator, Sequence

from audits.markup import plain_text
from audits.registry import Scope, check
from audits.values import Reason
from markets.facts import Frozen


class Sibling(Frozen):
    symbol: str
    # The earlier card with the same words and figures, whatever company it names.
    same_as: str | None


def siblings(reasons: Sequence[Reason]) -> Iterator[Sibling]:
    first: dict[str, str] = {}
    for reason in reasons:
        facts, text = reason.facts, plain_text(reason.text).lower()
        for name in (facts.name, facts.name_zh, facts.symbol):
            text = re.sub(rf"(?<![a-z\d]){re.escape(name.lower())}(?![a-z\d])", "", text)
        owner = first.setdefault(re.sub(r"\W", "", text), facts.symbol)
        yield Sibling(symbol=facts.symbol, same_as=None if owner == facts.symbol else owner)


@check(
    Scope.EDITION,
    harm="One reason is pasted on several cards, and so explains none.",
    fails={"reasons": ["The trend is intact.", "The trend is intact."]},
    passes={"reasons": ["It closed at NT$105.", "It closed at NT$62."]},
)
def shared_reason(sibling: Sibling) -> str | None:
    return sibling.same_as and "Another card has the same reason; write from this sheet's facts."
