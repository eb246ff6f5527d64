"""What an edition knows about one instrument, and what one reader holds of it."""

import calendar
import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from council.models import Call, Verdict
from markets.facts import FactSheet, Frozen, Levels
from markets.models import CorporateAction
from markets.terms import Action, Basis, Gap
from reports import labels, links
from reports.models import Card


class Vote(NamedTuple):
    seat: str
    lean: str
    absence: str


class EarlierCall(Frozen):
    """The last call before this edition, with the close and the levels that it was made on."""

    edition_id: int
    date: dt.date
    action: Action
    basis: Basis
    answered: int
    roster_size: int
    dissent: int | None
    close: Decimal | None
    levels: Levels | None


@dataclass(frozen=True, eq=False)
class Entry:
    facts: FactSheet
    # Names the company: an ADR has its home share's.
    issuer: int
    # Its market is not the one that the edition is for.
    is_abroad: bool = False
    # False where the edition stored no fact sheet, as for a holding added a moment ago.
    has_sheet: bool = True
    cards: Mapping[str, Card] = field(default_factory=dict)
    verdict: Verdict | None = None
    call: Call | None = None
    votes: tuple[Vote, ...] = ()
    # The judge's audited texts, by the language that they are in.
    judge: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # By language, as the audit may have withheld a call from the readers of one.
    earlier: Mapping[str, EarlierCall] = field(default_factory=dict)
    splits: Sequence[CorporateAction] = ()

    @cached_property
    def is_priced(self) -> bool:
        """Say whether the close and its change are current and can be trusted."""
        return self.facts.close is not None and self.facts.gap in (None, Gap.SHORT)

    @cached_property
    def over_week(self) -> bool:
        """Say whether its edition is Saturday's, which is about five sessions and not one."""
        return self.facts.edition_date.weekday() == calendar.SATURDAY

    @property
    def change(self) -> Decimal | None:
        """Return the move that the edition is about, if it can be trusted."""
        change = self.facts.change_5 if self.over_week else self.facts.change_1
        return change if self.is_priced else None

    @property
    def dividend(self) -> Decimal | None:
        """Return the cash per share that went ex within `change`."""
        return self.facts.dividends_paid_5 if self.over_week else self.facts.dividend_paid

    @cached_property
    def change_pct(self) -> Decimal | None:
        change = self.facts.change_5_pct if self.over_week else self.facts.change_1_pct
        return change if self.is_priced else None

    def action_in(self, language: str) -> Action | None:
        card = self.cards.get(language)
        return Action(card.action) if card and card.action else None

    def basis_in(self, language: str) -> Basis:
        if card := self.cards.get(language):
            return Basis(card.basis)
        return Basis.NO_DATA if self.facts.gap or self.facts.close is None else Basis.RULES_ONLY

    def label_in(self, language: str) -> str:
        verdict = self.verdict
        counts = (
            {"answered": verdict.answered, "roster_size": verdict.roster_size} if verdict else {}
        )
        return labels.basis_label(self.basis_in(language), **counts)

    def caution_in(self, language: str) -> str:
        has_call = self.action_in(language) is not None
        return labels.caution(self.verdict.dissent) if self.verdict and has_call else ""


@dataclass(frozen=True)
class Held:
    """A reader's holding, in the shares that the entry's close is quoted in."""

    entry: Entry
    quantity: Decimal | None = None
    cost: Decimal | None = None

    @property
    def value(self) -> Decimal | None:
        close = self.entry.facts.close
        if self.quantity is None or close is None or not self.entry.is_priced:
            return None
        return self.quantity * close

    @property
    def gain_pct(self) -> Decimal | None:
        close = self.entry.facts.close
        if not self.cost or close is None or not self.entry.is_priced:
            return None
        return (close / self.cost - 1) * 100


@dataclass(frozen=True)
class FollowedSplit:
    notice_id: int
    entry: Entry
    date: dt.date
    new_per_old: Decimal


@dataclass(frozen=True)
class Reader:
    subscriber_id: int
    language: str
    depth: str
    colours: str
    holdings: tuple[Held, ...] = ()
    splits: tuple[FollowedSplit, ...] = ()

    @cached_property
    def unsubscribe_url(self) -> str:
        return links.unsubscribe_url(self.subscriber_id)
