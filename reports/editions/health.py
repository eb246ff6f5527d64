"""Flags about a whole run: a check that hits many readers, and cards that lost their models."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, Q

from audits.models import Finding
from markets.flags import raise_flag
from markets.models import Edition, Stage
from markets.terms import Basis
from portfolios.models import Holding
from reports.editions.cards import COUNCIL_ROLES
from reports.editions.coverage import featured, readers
from reports.models import Card

SYSTEMIC_READERS = 3


def review_cards(edition: Edition) -> None:
    cards = Card.objects.filter(sheet__edition=edition).select_related("sheet")
    by_key = {(card.sheet_id, card.language): card for card in cards}
    _flag_degraded(edition, [card for card in by_key.values() if card.sheet.facts.can_carry_call])

    hit: defaultdict[str, set[Card]] = defaultdict(set)
    faults = Finding.objects.blocking().filter(edition=edition, sheet__isnull=False)
    faults = faults.exclude(role__in=COUNCIL_ROLES)
    for name, sheet_id, language in faults.values_list("name", "sheet", "language"):
        if card := by_key.get((sheet_id, language)):
            hit[name].add(card)
    for name, struck in hit.items():
        if len(struck) > 1 or any(card.withheld for card in struck):
            _flag_systemic(edition, name, _count_readers(edition, struck))

    if withheld := sum(card.withheld for card in by_key.values()):
        message = f"The audit withheld the models' text from {withheld} of {len(by_key)} cards."
        raise_flag("cards_withheld", message, edition=edition)


def review_reports(edition: Edition) -> None:
    faults = Finding.objects.blocking().filter(edition=edition, sheet=None)
    for name, count in faults.values_list("name").annotate(Count("subscriber_id", distinct=True)):
        _flag_systemic(edition, name, count)


def _flag_systemic(edition: Edition, check: str, count: int) -> None:
    if count >= SYSTEMIC_READERS:
        message = f"The check {check} failed for {count} subscribers in edition {edition}."
        raise_flag(f"systemic:{check}", message, edition=edition, urgent=True)


def _count_readers(edition: Edition, cards: Collection[Card]) -> int:
    """Count holders, and for a featured instrument also those who hold nothing in its market."""
    leaders = set(featured(edition.market).values_list("pk", flat=True))
    holders = Holding.objects.filter(instrument__market=edition.market)
    reached = Q(pk=None)
    for language in {card.language for card in cards}:
        ids = {card.sheet.instrument_id for card in cards if card.language == language}
        sees = Q(pk__in=holders.filter(instrument__in=ids).values("subscriber"))
        if ids & leaders:
            sees |= ~Q(pk__in=holders.values("subscriber"))
        reached |= sees & Q(language=language)
    return readers(edition).filter(reached).count()


def _flag_degraded(edition: Edition, cards: Collection[Card]) -> None:
    """Alert when the trouble begins. While it lasts, the open flag says so."""
    whole = (Basis.FULL, Basis.PARTIAL)
    degraded = sum(card.basis not in whole or card.author != Card.Author.WRITER for card in cards)
    if degraded * 2 > len(cards):
        earlier = Edition.objects.filter(mode=Edition.Mode.LIVE, send_at__lt=edition.send_at)
        previous = earlier.filter(stages__name=Stage.Name.COUNCIL).order_by("-send_at").first()
        is_new = previous is None or not previous.flags.filter(cause="cards_degraded").exists()
        message = f"{degraded} of {len(cards)} cards lack a council's verdict or a writer's prose."
        raise_flag("cards_degraded", message, edition=edition, urgent=is_new)
