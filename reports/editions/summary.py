"""What `run_edition --json` prints."""

import datetime as dt
from collections import Counter
from decimal import Decimal
from typing import Any

from django.db.models import Count, Sum

from council.models import ModelCall
from markets import clock
from markets.models import Edition, Sheet
from markets.terms import Basis
from reports.models import Report


def summarise(edition: Edition, *, since: dt.datetime | None = None) -> dict[str, Any]:
    """Mails and model calls count from `since`, so that a second run shows that it added none."""
    since = since or edition.started_at
    sheets = edition.sheets.filter(instrument__market=edition.market).order_by("instrument__symbol")
    cards = [
        _card(sheet)
        for sheet in sheets.select_related("verdict", "call").prefetch_related("cards")
        if sheet.cards.all()
    ]
    usage = ModelCall.objects.filter(edition=edition, started_at__gte=since).aggregate(
        calls=Count("pk"),
        tokens_in=Sum("tokens_in", default=0),
        tokens_out=Sum("tokens_out", default=0),
    )
    ended = edition.finished_at or clock.now()
    return {
        **empty_summary(),
        "instruments": len(cards),
        "basis": dict.fromkeys(Basis.values, 0) | Counter(card["basis"] for card in cards),
        "cards": cards,
        "reports": edition.reports.exclude(state=Report.State.CANCELLED).count(),
        "sent": edition.reports.filter(sent_at__gte=since).count(),
        **usage,
        "seconds": round((max(ended, since) - since).total_seconds(), 2),
        "flags": [sighting.message for sighting in edition.sightings.order_by("pk")],
    }


def empty_summary() -> dict[str, Any]:
    counts = dict.fromkeys(["reports", "sent", "calls", "tokens_in", "tokens_out", "seconds"], 0)
    basis = dict.fromkeys(Basis.values, 0)
    return {"instruments": 0, "basis": basis, "cards": [], **counts, "flags": []}


def _card(sheet: Sheet) -> dict[str, Any]:
    facts = sheet.facts
    lowest = max(sheet.cards.all(), key=lambda card: Basis.values.index(card.basis))
    verdict = getattr(sheet, "verdict", None)
    call = getattr(sheet, "call", None) if lowest.action else None
    return {
        "symbol": facts.symbol,
        "close": _text(facts.close),
        "ma20": _text(facts.ma20),
        "ma50": _text(facts.ma50),
        "structure": facts.structure,
        "answered": verdict.answered if verdict else 0,
        "verdict_basis": verdict.basis if verdict else None,
        "basis": lowest.basis,
        "action": lowest.action or None,
        "confidence": _text(call.confidence) if call else None,
    }


def _text(value: Decimal | None) -> str | None:
    return None if value is None else f"{value:f}"
