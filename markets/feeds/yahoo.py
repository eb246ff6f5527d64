"""Yahoo's daily chart, for both markets. It restates prices and dividends after each split."""

import datetime as dt
from decimal import Decimal
from functools import partial
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from markets import clock
from markets.feeds import cells
from markets.feeds.client import FeedClient
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import History, Payout, Quote
from markets.feeds.services import YAHOO
from markets.indices import USD_TWD
from markets.models import Instrument
from markets.terms import Kind, Market

SOURCE = "yahoo"
_DAY = dt.timedelta(days=1)


class _Meta(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    symbol: str
    exchange_timezone_name: ZoneInfo
    long_name: cells.Plain = ""


class _Series(BaseModel):
    open: list[Decimal | None] = []
    high: list[Decimal | None] = []
    low: list[Decimal | None] = []
    close: list[Decimal | None] = []
    volume: list[Decimal | None] = []


class _Indicators(BaseModel):
    quote: list[_Series]


class _Dividend(BaseModel):
    date: dt.datetime
    amount: Decimal


class _Split(BaseModel):
    date: dt.datetime
    numerator: Decimal = Field(gt=0)
    denominator: Decimal = Field(gt=0)


class _Events(BaseModel):
    dividends: dict[str, _Dividend] = {}
    splits: dict[str, _Split] = {}


class _Result(BaseModel):
    meta: _Meta
    timestamp: list[dt.datetime] = []
    indicators: _Indicators
    events: _Events = Field(default_factory=_Events)

    def day(self, moment: dt.datetime) -> dt.date:
        return moment.astimezone(self.meta.exchange_timezone_name).date()


class _Chart(BaseModel):
    result: list[_Result] | None


class _Reply(BaseModel):
    chart: _Chart


def spelling(instrument: Instrument) -> str:
    if instrument.symbol == USD_TWD:
        return "TWD=X"
    if instrument.kind == Kind.INDEX:
        return f"^{instrument.symbol}"
    if instrument.market == Market.TW:
        return f"{instrument.symbol}.{'TWO' if instrument.exchange == 'TPEX' else 'TW'}"
    return instrument.symbol.replace(".", "-")


def history(client: FeedClient, instrument: Instrument, start: dt.date) -> History:
    """The range runs to the present, so that the reply lists every split that is in its prices."""
    first = dt.datetime.combine(start - _DAY, dt.time(), dt.UTC)
    params = {
        "interval": "1d",
        "period1": f"{first.timestamp():.0f}",
        "period2": f"{(clock.now() + _DAY).timestamp():.0f}",
        "events": "div|split",
    }
    symbol = spelling(instrument)
    return client.get(YAHOO, f"/v8/finance/chart/{symbol}", partial(parse, symbol=symbol), params)


def parse(body: bytes, symbol: str) -> History:
    results = _Reply.model_validate_json(body).chart.result
    if not results:
        raise FeedError(Problem.UNKNOWN_SYMBOL)
    result = results[0]
    if result.meta.symbol not in (symbol, f"USD{symbol}"):
        raise FeedError(Problem.WRONG_REPLY)
    dividends, splits = result.events.dividends.values(), result.events.splits.values()
    payouts = (
        *(Payout(symbol, result.day(each.date), cash=each.amount) for each in dividends),
        *(
            Payout(symbol, result.day(each.date), round(each.numerator / each.denominator, 8))
            for each in splits
        ),
    )
    return History(SOURCE, _quotes(result), payouts, adjusted=True, name=result.meta.long_name)


def _quotes(result: _Result) -> list[Quote]:
    """The last day can come twice, and the later row is the one to keep."""
    series = result.indicators.quote[0]
    columns = (series.open, series.high, series.low, series.close, series.volume)
    quotes = {}
    for moment, *prices, volume in zip(result.timestamp, *columns, strict=True):
        if quote := cells.quote(result.day(moment), list(map(_price, prices)), volume):
            quotes[quote.date] = quote
    return sorted(quotes.values())


def _price(value: Decimal | None) -> Decimal | None:
    """Undo the noise of a 32-bit float, as in 269.70001220703125, and keep at most four places."""
    if value is None:
        return None
    cents = round(value, 2)
    return cents if abs(cents - value) <= value / 8_000_000 else round(value, 4)
