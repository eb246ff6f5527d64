"""Checks that every figure is the sheet's, and is what its sentence says that it is."""

import datetime as dt

from audits.reading.citations import Citation, Finding
from audits.reading.passage import Passage
from audits.registry import check
from audits.values import Severity


def _first(passage: Passage, finding: Finding) -> Citation | None:
    return next((each for each in passage.citations if each.finding == finding), None)


def _in_sheet(citation: Citation) -> str:
    values = citation.meaning.values
    return f"; the sheet has {round(values[0], 2):g}" if len(values) == 1 else ""


@check(
    harm="A reader trades at a price, or on a move, that never was.",
    fails="There is firm support at NT$88.4.",
    passes="There is support near NT$96, the 20-session low.",
)
def invented_figure(passage: Passage) -> str | None:
    found = _first(passage, Finding.INVENTED)
    return found and f"In “{found.clause}”, {found.figure.written} is no fact{_in_sheet(found)}."


@check(
    harm="A true figure is given another quantity's name.",
    fails="月線在 97.35 元。",
    passes="月線在 101.8 元。",
)
def misnamed_figure(passage: Passage) -> str | None:
    found = _first(passage, Finding.MISNAMED)
    return (
        found and f"In “{found.clause}”, {found.figure.written} is another fact{_in_sheet(found)}."
    )


@check(
    severity=Severity.LOW,
    harm="An example, a round number or a sum that the audit cannot place goes unseen.",
    fails="A 5% pullback would be normal.",
    passes="It is 3.1% above its MA20.",
)
def unplaced_figure(passage: Passage) -> str | None:
    found = _first(passage, Finding.IN_DOUBT)
    return found and f"In “{found.clause}”, {found.figure.written} could not be tied to one fact."


@check(
    harm="An old price, or some other one, passes for the last close.",
    fails="It last closed at NT$104.",
    passes="It rose from NT$104 to close at NT$105.",
)
def stale_close(passage: Passage) -> str | None:
    found = _first(passage, Finding.NOT_THE_CLOSE)
    return found and f"{found.figure.written} is not the last close{_in_sheet(found)}."


@check(harm="A rise is reported as a fall.", fails="近五日下跌 3.5%。", passes="近五日上漲 3.5%。")
def wrong_sign(passage: Passage) -> str | None:
    found = _first(passage, Finding.WRONG_SIGN)
    return found and f"“{found.clause}” has the wrong direction{_in_sheet(found)}."


@check(
    harm="A price is out by the exchange rate.",
    fails="收盤 105 美元。",
    passes="收盤 105 元。",
)
def wrong_currency(passage: Passage) -> str | None:
    currency = passage.facts.market.currency
    for citation in passage.citations:
        is_a_price = citation.meaning.name not in ("FLOWS", "REVENUE", "USDTWD")
        if is_a_price and citation.figure.currency not in ("", currency):
            return f"{citation.figure.written} should be in {currency}."
    return None


@check(
    harm="A reader plans around a date that no feed gave.",
    fails="It reports on September 3.",
    passes="It closed at NT$105 on August 20.",
)
def invented_date(passage: Passage) -> str | None:
    if not passage.days:
        return None
    facts, context = passage.facts, passage.facts.context
    dated = (context.earnings, context.ex_dividend, context.flows)
    published = [item.published_at for item in context.headlines]
    dates = [facts.as_of, facts.edition_date, *(each.date for each in dated if each)]
    dates += [move.as_of for move in facts.market_context.moves]
    # A headline's day depends on the reader's time zone.
    dates += [(at + dt.timedelta(hours=offset)).date() for at in published for offset in (-8, 0, 8)]
    known = {(date.month, date.day) for date in dates if date}
    known.update(passage.headlines.days)
    unknown = next((day for day in passage.days if day not in known), None)
    return unknown and f"The sheet has nothing dated {unknown[0]:02}-{unknown[1]:02}."
