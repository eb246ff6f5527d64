"""What each lane of a run does, most urgent first: closes never wait for history."""

import datetime as dt
from functools import partial

from django.db.models import QuerySet

from markets.feeds.exchanges import EXCHANGES
from markets.indices import TAIEX
from markets.models import FeedState
from markets.sync import actions, backfill, boards, closures, context, directory, headlines, series
from markets.sync.crosscheck import cross_check
from markets.sync.runs import SECURITIES, SETTLING, Lane, Run, tracked
from markets.sync.storing import last_currency_day
from markets.terms import Kind, Market

# An exchange gets this long to publish before its instruments are asked for one by one.
_EXCHANGE_PATIENCE = dt.timedelta(hours=2)
_FEW = 10


def taiwan_closes(run: Run, exchange: str) -> None:
    if tracked(exchange=exchange).exists():
        boards.fetch_closes(run, exchange)
    session = run.session(Market.TW, settled_for=SETTLING if run.eager else _EXCHANGE_PATIENCE)
    boards.fetch_actions(run, exchange, new=False)
    states = run.states(exchange=exchange)
    is_few = states.filter(bars_through__lt=session).count() <= _FEW
    exchange_first = is_few and boards.has_board(exchange, session)
    series.fetch_latest(run, exchange, states, session, exchange_first=exchange_first)
    actions.pay_announced(states, session)
    if exchange == "TWSE":
        series.fetch_latest(run, TAIEX, tracked(symbol=TAIEX), session)


def taiwan_prices(run: Run, exchange: str) -> None:
    taiwan_closes(run, exchange)
    # Before the history, since a vendor's prices are read in the light of the exchange's splits.
    boards.fetch_actions(run, exchange, new=True)
    session = boards.published_session(run)
    series.load_history(run, run.states(exchange=exchange), session)
    if exchange == "TWSE":
        series.load_history(run, tracked(symbol=TAIEX), session)
    backfill.backfill(run, exchange, session)


def _us_groups(run: Run) -> list[tuple[str, QuerySet[FeedState], dt.date]]:
    session = run.session(Market.US)
    return [
        ("US indices", tracked(market=Market.US, kind=Kind.INDEX), session),
        ("US", run.states(market=Market.US, kind__in=SECURITIES), session),
        ("USD/TWD", tracked(kind=Kind.FX), last_currency_day(run.moment(settled_for=SETTLING))),
    ]


def us_closes(run: Run) -> None:
    for name, states, session in _us_groups(run):
        series.fetch_latest(run, name, states, session)
    actions.pay_announced(tracked(market=Market.US), run.session(Market.US))


def us_prices(run: Run) -> None:
    us_closes(run)
    for _, states, session in _us_groups(run):
        series.load_history(run, states, session)


def taiwan_context(run: Run, exchange: str) -> None:
    context.fetch_taiwan(run, exchange)
    if exchange == "TWSE":
        closures.confirm_entered(run)


def second_opinions(run: Run) -> None:
    for market in Market:
        cross_check(run, market, run.states(market=market, kind__in=SECURITIES))


def taiwan_directory(run: Run) -> None:
    directory.refresh_taiwan(run)
    closures.fetch_schedule(run)


CLOSES: dict[str, dict[str, Lane]] = {
    Market.TW: {name: partial(taiwan_closes, exchange=name) for name in EXCHANGES},
    Market.US: {"US": us_closes},
}
PRICES: dict[str, Lane] = {
    **{name: partial(taiwan_prices, exchange=name) for name in EXCHANGES},
    "US": us_prices,
}
CONTEXT: dict[str, Lane] = {
    **{f"{name} context": partial(taiwan_context, exchange=name) for name in EXCHANGES},
    **{f"{each} headlines": partial(headlines.fetch_headlines, market=each) for each in Market},
    "US calendars": context.fetch_us_calendars,
    "second opinions": second_opinions,
}
DIRECTORY: dict[str, Lane] = {
    "tw directory": taiwan_directory,
    "us directory": directory.refresh_us,
}
