"""Checks that a text knows only what the feeds gave."""

import re

from audits.lexicon import links
from audits.lexicon import sources as lexicon
from audits.reading.binding import direction
from audits.reading.passage import Passage
from audits.reading.sentences import Place
from audits.registry import check
from audits.values import Role

_FLOWS = {"foreign": 9000, "trusts": 0, "dealers": 0, "total": 9000}
_FOREIGN_BUYING = {"context": {"flows": {"date": "2026-08-20", "source": "", **_FLOWS}}}


@check(
    harm="A reader follows a link that no feed gave.",
    fails="See quotes.example.com for more.",
    passes="It closed at NT$105.",
)
def unknown_url(passage: Passage) -> str | None:
    facts = passage.facts
    given = {item.url.lower() for item in facts.context.headlines}
    # Amazon.com and Investing.com are names.
    named = " ".join(
        [facts.name, *(f"{item.source} {item.title}" for item in facts.context.headlines)]
    )
    for match in lexicon.URL.finditer(passage.normal):
        url = match[0].rstrip(".,;:)")
        is_a_name = "/" not in url and url in re.split(r"[\s,]+", named.lower())
        is_a_ticker = url in (f"{facts.symbol.lower()}.tw", f"{facts.symbol.lower()}.us")
        if url not in given and not is_a_name and not is_a_ticker:
            return f"No feed gave the address {url[:80]}."
    return None


@check(
    harm="A forecast or a result that nobody published moves a reader.",
    fails="市場預估本季 EPS 將創新高。",
    passes="財報公布前後，波動可能加大。",
)
def invented_earnings(passage: Passage) -> str | None:
    headlines = passage.headlines.tagged
    has_results = bool(lexicon.RESULTS.search(headlines))
    for sentence, match, place in passage.find(lexicon.RESULTS):
        if _is_scheduled(match[0], place) and not (has_results or passage.facts.context.earnings):
            return f"“{sentence.quote(*match.span())}”: no feed gave a date for earnings."
        is_feared = passage.is_a_risk and not (place.is_pinned or "#" in place.after)
        if is_feared or not _tells_of_results(match[0], place):
            continue
        if lexicon.FORECAST.search(f"{place.before} {place.after}"):
            is_given = has_results and bool(lexicon.FORECAST.search(headlines))
        else:
            is_revenue = lexicon.REVENUE.match(match[0])
            is_given = has_results or bool(is_revenue and passage.facts.context.revenue)
        if not is_given:
            return f"“{sentence.quote(*match.span())}” is in no feed."
    return None


def _is_scheduled(word: str, place: Place) -> bool:
    is_timed = word in ("earnings", "財報") and lexicon.TIMED.search(
        f"{place.before} {place.after}"
    )
    return bool(is_timed) and not (place.is_conditional or place.is_denied)


def _tells_of_results(word: str, place: Place) -> bool:
    """Tell a result or a forecast from a date, a worry, or a trader's own profit."""
    clause = f"{place.before} {place.after}"
    if place.is_conditional or place.is_denied:
        return False
    if lexicon.ALSO_OF_TRADES.match(word) and not lexicon.OF_THE_BUSINESS.search(clause):
        return False
    if lexicon.ALSO_AN_EVENT.match(word) and lexicon.ON_THE_CALENDAR.search(clause):
        return bool(lexicon.OUTCOME.search(clause)) and not lexicon.WORRY.search(clause)
    if lexicon.WORRY.search(clause) and "#" not in clause:
        return False
    says_how = lexicon.FORECAST.search(clause) or lexicon.REPORTED.search(clause)
    if lexicon.ONLY_FROM_A_FEED.match(word) and place.is_stated:
        return True
    return bool(says_how or links.HAS_A_FIGURE.match(place.after))


@check(
    harm="A broker's authority is lent to a figure that no broker gave.",
    fails="Analysts have raised their price targets.",
    passes="The target is NT$110.",
)
def invented_rating(passage: Passage) -> str | None:
    if lexicon.RATING.search(passage.headlines.tagged):
        return None
    for pattern in (lexicon.ANALYSTS, lexicon.STANDS_ALONE):
        for sentence, match, place in passage.find(pattern):
            is_rating = pattern is lexicon.STANDS_ALONE or lexicon.RATING.search(
                f"{place.before} {place.after}"
            )
            # The judge is told that the seats are analysts.
            is_a_seat = passage.role == Role.JUDGE and re.match(
                "analyst|分析師|consensus", match[0]
            )
            if is_rating and not (is_a_seat or place.is_denied or place.is_conditional):
                return f"“{sentence.quote(*match.span())}” is in no feed."
    return None


@check(
    harm="News or fund flows are made up to explain a chart.",
    fails="外資連續買超，支撐股價。",
    passes="留意外資是否轉為買超。",
)
def invented_news(passage: Passage) -> str | None:
    context = passage.facts.context
    if context.headlines:
        return None
    for pattern in (lexicon.NEWS, *(() if context.flows else (lexicon.FLOWS,))):
        for sentence, match, place in passage.find(pattern):
            has_figures = context.revenue or context.ex_dividend or context.earnings
            is_given = has_figures and lexicon.SCHEDULED_NEWS.search(sentence.text)
            is_claim = passage.states(place._replace(before=place.before + match[0]))
            if is_claim and not (is_given or lexicon.THE_SHEET.match(place.after)):
                return f"“{sentence.quote(*match.span())}” is in no feed."
    return None


@check(
    harm="Institutions are said to buy what they sold.",
    fails={"text": "外資賣超，籌碼鬆動。", "facts": _FOREIGN_BUYING},
    passes={"text": "外資買超，籌碼安定。", "facts": _FOREIGN_BUYING},
)
def false_flows(passage: Passage) -> str | None:
    if not (flows := passage.facts.context.flows):
        return None
    for sentence, match, place in passage.find(lexicon.FLOWS):
        buyer = next((name for word, name in lexicon.BUYERS.items() if word in match[0]), "total")
        sign = direction(links.TRADED, match[0])
        is_claim = passage.states(place._replace(before=place.before + match[0]))
        if is_claim and not place.has_consequence and getattr(flows, buyer) * sign < 0:
            return f"“{sentence.quote(*match.span())}” has the flow the wrong way round."
    return None


@check(
    harm="An indicator or a precedent is cited that nobody computed.",
    fails="Support held twice in March, and the MACD has turned up.",
    passes="The RSI is 61.",
)
def unknown_evidence(passage: Passage) -> str | None:
    for pattern in (lexicon.INDICATORS, lexicon.HISTORY):
        for sentence, match, place in passage.find(pattern):
            if (
                place.is_stated
                and not place.has_consequence
                and not pattern.search(passage.headlines.tagged)
            ):
                return f"“{sentence.quote(*match.span())}” rests on nothing in the sheet."
    return None
