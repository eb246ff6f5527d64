"""Checks on what code put on a card. A failure here means that another defence is broken."""

import datetime as dt
import re

from audits.registry import Scope, check
from audits.values import CardDraft, Role, Severity
from markets.gates import in_frame
from markets.terms import Action, Basis
from markets.ticks import on_tick

MAX_CONFIDENCE = 0.75
SPLIT = 2
# Older than this, a headline is no longer news.
MAX_HEADLINE_AGE = dt.timedelta(days=14)

_LABELS = {
    Basis.FULL: r"{seats} of {seats} seats answered|{seats} 席全數回覆",
    Basis.PARTIAL: r"Partial: {answered} of {seats} seats answered"
    r"|部分席次：{seats} 席中 {answered} 席回覆",
    Basis.SINGLE: "One model only|僅單一模型",
    Basis.RULES_ONLY: "Rules only|僅依規則",
}


@check(
    Scope.CARD,
    harm="The call goes against the trend, or through a gate.",
    fails={"action": "sell"},
    passes={"action": "wait"},
)
def action_in_frame(card: CardDraft) -> str | None:
    structure = card.facts.structure
    if card.action and structure and not in_frame(card.action, structure):
        return f"The call is {card.action} on a structure that is {structure}."
    if card.action in card.facts.gates:
        return f"The call is {card.action}, which a gate forbids."
    return None


@check(
    Scope.CARD,
    harm="A call is made on old prices, for a closed day, or by no model.",
    fails={"facts": {"gap": "stale"}},
    passes={"facts": {"gap": None}},
)
def unfounded_call(card: CardDraft) -> str | None:
    is_founded = card.facts.can_carry_call and card.basis not in (Basis.RULES_ONLY, Basis.NO_DATA)
    has_call = card.action is not None or card.confidence is not None
    return (
        "The card has a call that its data cannot carry." if has_call and not is_founded else None
    )


@check(
    Scope.CARD,
    harm="The stop or the target is on the wrong side of the entry.",
    fails={"facts": {"levels": {"buy": {"entry": "103", "target": "102", "stop": "99"}}}},
    passes={"facts": {"levels": {"buy": {"entry": "103", "target": "110", "stop": "99"}}}},
)
def levels_in_order(card: CardDraft) -> str | None:
    if card.action is None or not (levels := card.facts.levels.get(card.action)):
        return None
    low, high = levels.stop, levels.target
    if card.action == Action.SELL:
        low, high = high, low
    return None if 0 < low < levels.entry < high else f"The levels do not fit a {card.action}."


@check(
    Scope.CARD,
    harm="No order can be placed at a level.",
    fails={"facts": {"levels": {"buy": {"entry": "103.2", "target": "110", "stop": "99"}}}},
    passes={"facts": {"levels": {"buy": {"entry": "103.5", "target": "110", "stop": "99.9"}}}},
)
def levels_on_tick(card: CardDraft) -> str | None:
    if card.action is None or not (levels := card.facts.levels.get(card.action)):
        return None
    for name, price in levels:
        if not on_tick(price, card.facts.market, card.facts.kind):
            return f"The {name} of {price} is off the exchange's tick."
    return None


@check(
    Scope.CARD,
    harm="A reader trusts a call more than any record supports.",
    fails={"confidence": 0.8},
    passes={"confidence": 0.75},
)
def confidence_cap(card: CardDraft) -> str | None:
    if card.confidence is None or 0 <= card.confidence <= MAX_CONFIDENCE:
        return None
    return f"Confidence is {card.confidence:.1%}; the cap is {MAX_CONFIDENCE:.0%}."


@check(
    Scope.CARD,
    harm="A split council reads like a united one.",
    fails={"dissent": 2, "caution": ""},
    passes={"dissent": 2, "caution": "The seats are split. Treat this call with caution."},
)
def split_needs_caution(card: CardDraft) -> str | None:
    is_bare = card.dissent == SPLIT and card.action is not None and not card.caution.strip()
    return "The council is split, and the card does not warn of it." if is_bare else None


@check(
    Scope.CARD,
    harm="Part of a council, or one model, passes for the whole.",
    fails={"answered": 6},
    passes={"answered": 6, "basis": "partial", "label": "Partial: 6 of 9 seats answered"},
)
def label_matches_basis(card: CardDraft) -> str | None:
    answered, seats = card.answered, card.roster_size
    attendance_fits = {
        Basis.FULL: 2 <= answered == seats,
        Basis.PARTIAL: 2 <= answered < seats,
        Basis.SINGLE: answered < 2,
    }
    if not attendance_fits.get(card.basis, True):
        return f"The basis is {card.basis}, but {answered} of {seats} seats answered."
    expected = _LABELS.get(card.basis, "").format(answered=answered, seats=seats)
    if re.match(expected, card.label):
        return None
    return f"The label “{card.label}” does not fit the basis {card.basis}."


@check(
    Scope.CARD,
    severity=Severity.LOW,
    harm="The risk only says the reason again.",
    fails={"texts": {"reason": "It closed at NT$105.", "risk": "It closed at NT$105."}},
    passes={"texts": {"reason": "It closed at NT$105.", "risk": "It may lose the MA20."}},
)
def risk_repeats_reason(card: CardDraft) -> str | None:
    risk = card.texts.get(Role.RISK, "").strip()
    return (
        "The risk repeats the reason." if risk and risk in card.texts.get(Role.REASON, "") else None
    )


def _headline_of(day: str) -> dict[str, object]:
    story = {"title": "A plant opens", "url": "", "source": "", "published_at": f"{day}T00:00Z"}
    return {"facts": {"context": {"headlines": [story]}}}


@check(
    Scope.CARD,
    severity=Severity.LOW,
    harm="A feed's filter has let old news through.",
    fails=_headline_of("2022-03-01"),
    passes=_headline_of("2026-08-20"),
)
def old_headline(card: CardDraft) -> str | None:
    for headline in card.facts.context.headlines:
        if card.facts.edition_date - headline.published_at.date() > MAX_HEADLINE_AGE:
            return f"A headline dates from {headline.published_at:%Y-%m-%d}."
    return None
