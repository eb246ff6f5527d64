"""Running today's checks over what earlier editions sent. Nothing is stored."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils import translation

from audits.review import Auditor
from audits.values import CardDraft, Fault, Reason, ReportDraft, Role
from markets.models import Edition
from reports import labels, links
from reports.models import Card, Transcript
from reports.storage import unpack

# An edition's mails share their templates and cards, so a few stand for all.
MAILS_AN_EDITION = 20
_CARD_ROLES = (Role.REASON, Role.RISK, Role.CASE_TO_BUY, Role.CASE_TO_SELL)


class Replayed(NamedTuple):
    """One stored card, council text or mail, and what the checks now find in it."""

    subject: str
    faults: tuple[Fault, ...]


def replay(edition: Edition, auditor: Auditor) -> Iterator[Replayed]:
    yield from _cards(edition, auditor)
    yield from _transcripts(edition, auditor)
    yield from _mails(edition, auditor)


def _cards(edition: Edition, auditor: Auditor) -> Iterator[Replayed]:
    with_a_call = Card.objects.filter(sheet__edition=edition).exclude(action="")
    cards = list(with_a_call.select_related("sheet__verdict", "sheet__call").order_by("pk"))
    reasons = defaultdict(list)
    for card in cards:
        if card.author == Card.Author.WRITER:
            reasons[card.language].append(Reason(facts=card.sheet.facts, text=card.reason))
    shared = {language: auditor.review_reasons(each) for language, each in reasons.items()}
    for card in cards:
        symbol = card.sheet.facts.symbol
        faults = auditor.review_card(_draft(card)).faults
        faults += shared.get(card.language, {}).get(symbol, ())
        yield Replayed(f"{symbol} card in {card.language}", faults)


def _draft(card: Card) -> CardDraft:
    verdict, call = card.sheet.verdict, getattr(card.sheet, "call", None)
    attendance = {"answered": verdict.answered, "roster_size": verdict.roster_size}
    # A seat's texts on a card are replayed with its transcript, in their own roles.
    roles = _CARD_ROLES if card.author == Card.Author.WRITER else ()
    with translation.override(card.language):
        return CardDraft(
            facts=card.sheet.facts,
            language=card.language,
            action=card.action,
            basis=card.basis,
            dissent=verdict.dissent,
            confidence=call and call.confidence,
            label=labels.basis_label(card.basis, **attendance),
            caution=labels.caution(verdict.dissent),
            texts={role: text for role in roles if (text := getattr(card, role))},
            **attendance,
        )


def _transcripts(edition: Edition, auditor: Auditor) -> Iterator[Replayed]:
    for transcript in Transcript.objects.filter(sheet__edition=edition).select_related("sheet"):
        facts = transcript.sheet.facts
        texts = [(seat, *item) for seat, said in transcript.seats.items() for item in said.items()]
        texts += [(field, Role.JUDGE, text) for field, text in transcript.judge.items()]
        for author, role, text in texts:
            review = auditor.review_text(text, role=role, facts=facts, language=transcript.language)
            yield Replayed(f"{facts.symbol} {role} ({author})", review.faults)


def _mails(edition: Edition, auditor: Auditor) -> Iterator[Replayed]:
    for report in edition.reports.exclude(body=b"").order_by("pk")[:MAILS_AN_EDITION]:
        mail = unpack(report)
        draft = ReportDraft(
            html=mail.html,
            text=mail.text,
            subject=mail.subject,
            # Holdings change, so the mail is taken at its word on whose cards belong in it.
            symbols=frozenset(re.findall(r'data-symbol="([^"]+)"', mail.html)),
            unsubscribe_url=links.unsubscribe_url(report.subscriber_id),
        )
        yield Replayed(f"report {report.pk}", auditor.review_report(draft).faults)
