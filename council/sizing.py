"""How many instruments go into one request, and how many tokens it may use."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from council.questions import Question
from council.quota.budgets import Use, priced
from council.roster import Model
from council.vendors.requests import base_tokens, item_tokens

# The token cap, as a multiple of the usual size of the answers.
HEADROOM = 1.5
MOST_STRETCH = 3.0
MOST_DENSITY = 3.0


@dataclass
class Sizing:
    """One model's sizes, corrected as its replies come in."""

    batch: int
    # Raises the cap of a model whose answers or reasoning have run into it.
    stretch: float = 1.0
    # The vendor's count of a prompt over our estimate: some spend a token on every digit.
    density: float = 1.0

    def use(self, model: Model, question: Question[Any], tokens: int, count: int) -> Use:
        """Return the most that a request can use, given our estimate of its prompt."""
        cap = math.ceil((count * question.answer_tokens * HEADROOM + model.thinking) * self.stretch)
        return priced(model, math.ceil(tokens * self.density), cap)

    def offers(
        self, model: Model, question: Question[Any], symbols: Sequence[str]
    ) -> tuple[list[str], list[Use]]:
        """Return the first symbols that fit one request, and its use as each of them is added."""
        chosen: list[str] = []
        offers: list[Use] = []
        tokens = base_tokens(question)
        for symbol in symbols:
            longer = tokens + item_tokens(question, symbol)
            offer = self.use(model, question, longer, len(chosen) + 1)
            if offer.tokens <= model.context:
                chosen.append(symbol)
                offers.append(offer)
                tokens = longer
            elif chosen:
                break
            if len(chosen) == self.batch:
                break
        return chosen, offers

    def totals(
        self, model: Model, question: Question[Any], symbols: Sequence[str]
    ) -> Callable[[int], Use]:
        """Return the use of asking about the first so many symbols, over several requests."""
        batch = len(self.offers(model, question, symbols)[0]) or self.batch
        items = list(accumulate((item_tokens(question, s) for s in symbols), initial=0))

        def total(count: int) -> Use:
            calls = math.ceil(count / batch)
            tokens = calls * base_tokens(question) + items[count]
            return replace(self.use(model, question, tokens, count), requests=calls)

        return total

    def halve(self, size: int) -> None:
        self.batch = min(self.batch, math.ceil(size / 2))

    def widen(self) -> None:
        self.stretch = min(self.stretch * 1.5, MOST_STRETCH)

    def calibrate(self, *, estimated: int, counted: int) -> None:
        self.density = min(max(counted / estimated, 1), MOST_DENSITY)
