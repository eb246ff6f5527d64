"""Checks that a text knows when it is read: before its market's session."""

import datetime as dt
import re
from collections.abc import Iterator
from itertools import chain

from audits.lexicon import mood
from audits.lexicon import sessions as lexicon
from audits.reading.passage import Passage
from audits.reading.sentences import Place
from audits.reading.timing import has_happened
from audits.registry import check
from markets.terms import Language, Market

# From Friday's evening to Monday's.
FRESH_DAYS = 3
_DATE = re.compile("⟨DATE⟩")
_MARKETS = {Market.TW: lexicon.TAIWAN, Market.US: lexicon.AMERICA}


def _is_of_other_market(passage: Passage, words: str, place: Place) -> bool:
    clause = f"{place.earlier[-12:]}{place.before}{words}{place.after}"
    market = passage.facts.market
    return bool(_MARKETS[market.other].search(clause)) and not _MARKETS[market].search(clause)


@check(
    harm="A session is reported before it has opened.",
    fails="台股今日收高。",
    passes="今日若收高，再考慮加碼。",
)
def session_not_yet(passage: Passage) -> str | None:
    told = chain(_told_of_today(passage), _told_by_date(passage), _told_as_under_way(passage))
    clause = next(told, None)
    return clause and f"“{clause}” tells of a session that has not opened."


def _told_of_today(passage: Passage) -> Iterator[str]:
    for sentence, match, place in passage.find(lexicon.TODAY):
        # New York's close falls on the Taipei morning of the same date.
        is_last_close = passage.facts.market == Market.US and match[0] in ("今晨", "今早")
        if is_last_close or (
            _is_of_other_market(passage, match[0], place) and "今晚" not in match[0]
        ):
            continue
        is_feared = passage.is_a_risk and not (
            match[0].isascii() or mood.REAL.search(place.before + place.after)
        )
        if (
            not is_feared
            and has_happened(match[0], place)
            and not lexicon.OF_THE_NEWS.match(place.after)
        ):
            yield sentence.quote(*match.span())


def _told_by_date(passage: Passage) -> Iterator[str]:
    date = passage.facts.edition_date
    today = "today" if passage.language == Language.EN else "今日"
    for day, (sentence, match, place) in zip(passage.days, passage.find(_DATE), strict=False):
        is_today = day == (date.month, date.day) and not _is_of_other_market(passage, "", place)
        if is_today and lexicon.OF_TRADING.search(place.words) and has_happened(today, place):
            yield sentence.quote(*match.span())


def _told_as_under_way(passage: Passage) -> Iterator[str]:
    for pattern in (lexicon.TODAYS_MOVE, lexicon.UNDER_WAY):
        for sentence, match, place in passage.find(pattern):
            is_ahead = (
                place.is_unreal or mood.EN_THEN.search(place.after) or mood.THEN.match(place.after)
            )
            if not (is_ahead or _is_of_other_market(passage, match[0], place)):
                yield sentence.quote(*match.span())


@check(
    harm="A reader waits for the other market's hours.",
    fails="Hold through tonight's open.",
    passes="Hold through this morning's open.",
)
def wrong_session(passage: Passage) -> str | None:
    in_taiwan = passage.facts.market == Market.TW
    patterns = [lexicon.EVENING_SESSION if in_taiwan else lexicon.MORNING_SESSION]
    if passage.facts.trades_on_edition_date and not re.search(
        "today|tonight|this |今", passage.normal
    ):
        patterns.append(lexicon.TOMORROWS_OPEN)
    for sentence, match, _ in passage.find(lexicon.WAITS_FOR_OPEN):
        is_backdrop = lexicon.OTHER_MARKET_AS_SETTING.search(sentence.text)
        if _MARKETS[passage.facts.market.other].search(match[0]) and not is_backdrop:
            return f"“{sentence.quote(*match.span())}” is the other market's open."
    for pattern in patterns:
        for sentence, match, place in passage.find(pattern):
            if not _is_of_other_market(passage, match[0], place) or lexicon.ITSELF.search(
                place.before
            ):
                session = "this morning" if in_taiwan else "tonight"
                return f"“{sentence.quote(*match.span())}”: this market opens {session}."
    return None


@check(
    harm="A reader gets ready for an open on a holiday.",
    fails={"text": "今早開盤後續抱。", "facts": {"trades_on_edition_date": False}},
    passes={"text": "下個交易日開盤後續抱。", "facts": {"trades_on_edition_date": False}},
)
def open_on_closed_day(passage: Passage) -> str | None:
    if passage.facts.trades_on_edition_date:
        return None
    for sentence, match, place in passage.find(lexicon.TODAYS_OPEN):
        if not (place.is_denied or _is_of_other_market(passage, match[0], place)):
            return f"“{sentence.quote(*match.span())}”: the market is closed that day."
    return None


@check(
    harm="Friday's close, or a late feed's, passes for yesterday's.",
    fails={"text": "It closed at NT$105 yesterday.", "facts": {"as_of": "2026-08-19"}},
    passes={"text": "It closed at NT$105 on August 19.", "facts": {"as_of": "2026-08-19"}},
)
def not_yesterday(passage: Passage) -> str | None:
    facts = passage.facts
    if facts.as_of is None or facts.edition_date - facts.as_of <= dt.timedelta(days=1):
        return None
    for clause in re.split("[,.;。] ?(?!\\d)", passage.normal):
        if lexicon.YESTERDAY.search(clause) and not _MARKETS[facts.market.other].search(clause):
            return f"The last session was on {facts.as_of}, which is not yesterday."
    return None


@check(
    harm="An old story moves a reader as if it had just broken.",
    fails="The latest news is good.",
    passes="There is no fresh news.",
)
def old_news_as_new(passage: Passage) -> str | None:
    facts = passage.facts
    ages = (facts.edition_date - item.published_at.date() for item in facts.context.headlines)
    if any(age.days <= FRESH_DAYS for age in ages):
        return None
    for sentence, match, place in passage.find(lexicon.FRESH_NEWS):
        is_revenue = facts.context.revenue and re.search("營收|revenue", sentence.text)
        if place.is_stated and not is_revenue:
            return f"“{sentence.quote(*match.span())}”: the sheet has no news that recent."
    return None
