"""Cards and composed mail for tests."""

import datetime as dt
from decimal import Decimal

from selectolax.lexbor import LexborHTMLParser

from council.models import CalibrationTable, Call
from portfolios.models import Holding
from reports.composing import Composer
from reports.models import Card, Report
from tests.council.factories import make_verdict
from tests.factories import make_instrument, make_sheet

REASONS = {
    "en": "It closed at 105, <b>above MA20</b> at 101.8, on ordinary volume.",
    "zh-hant": "收盤105元，<b>站穩月線</b>101.8元之上，量能持平。",
}
RISKS = {"en": "A close under MA20 would end the trend.", "zh-hant": "跌破月線則趨勢轉弱。"}


def make_table(source="backtest"):
    return CalibrationTable.objects.create(
        source=source,
        known_through=dt.date(2026, 8, 1),
        outcomes=500,
        instruments=20,
        data={},
        created_at=dt.datetime(2026, 8, 1, tzinfo=dt.UTC),
    )


def make_analysis(
    edition,
    symbol="9901",
    *,
    leans=("buy", "buy", "hold"),
    facts=None,
    verdict=None,
    card=None,
    confidence=None,
    source="backtest",
    languages=("en", "zh-hant"),
):
    """Store a sheet with its verdict, call and cards, and return the sheet."""
    sheet = make_sheet(edition, symbol, **facts or {})
    judge = {"judge_model": "test-judge"} if len([lean for lean in leans if lean]) > 1 else {}
    verdict = make_verdict(sheet, leans, **judge | (verdict or {}))
    if verdict.action:
        stated = confidence and {
            "confidence": Decimal(confidence),
            "base_rate": Decimal("0.52"),
            "table": make_table(source),
        }
        Call.objects.create(
            sheet=sheet,
            action=verdict.action,
            rule_action=verdict.rule_action,
            structure=sheet.facts.structure,
            volatility=sheet.facts.volatility,
            backers=verdict.backers,
            roster_size=verdict.roster_size,
            dissent=verdict.dissent,
            **stated or {},
        )
    for language in languages:
        written = {"author": "writer", "reason": REASONS[language], "risk": RISKS[language]}
        fields = {"basis": verdict.basis, "action": verdict.action}
        fields |= (written if verdict.action else {"author": "rules"}) | (card or {})
        Card.objects.create(sheet=sheet, language=language, **fields)
    return sheet


def make_code_card(edition, symbol="9901", **facts):
    """Store the sheet and cards of an instrument that no model was asked about."""
    sheet = make_sheet(edition, symbol, **facts)
    basis = "no_data" if sheet.facts.gap else "rules_only"
    for language in REASONS:
        Card.objects.create(sheet=sheet, language=language, basis=basis, author="rules")
    return sheet


def hold(subscriber, symbol, quantity=None, cost=None, **fields):
    return Holding.objects.create(
        subscriber=subscriber,
        instrument=make_instrument(symbol),
        quantity=quantity,
        cost=cost,
        **fields,
    )


def compose(edition, subscriber):
    """Return the subscriber's stored report, and the mail that was composed for it."""
    report = Report(edition=edition, subscriber=subscriber, state="sent")
    [mail] = Composer(edition).compose([report])
    report.save()
    return report, mail


def mail_for(edition, subscriber):
    """Return the proper mail, which has passed its audit with no finding."""
    mail = compose(edition, subscriber)[1]
    assert [finding.detail for finding in edition.findings.all()] == []
    return mail


def visible(html, selector="body"):
    return " ".join(LexborHTMLParser(html).css_first(selector).text().split())


def card_text(mail, symbol="9901"):
    return visible(mail.html, f'[data-symbol="{symbol}"]')


def card_order(html):
    return [card.attributes["data-symbol"] for card in LexborHTMLParser(html).css("[data-symbol]")]


def link_to(html, part):
    hrefs = (link.attributes["href"] for link in LexborHTMLParser(html).css("a"))
    return next(href for href in hrefs if part in href)
