"""The real clients against the services' recorded replies, served on loopback."""

import csv
import datetime as dt
from decimal import Decimal

import pytest

from markets.feeds import isin, nasdaq, nasdaqtrader, news, opendata, sec, tiingo, tpex, twse, yahoo
from markets.feeds.failures import FeedError, Problem
from markets.feeds.replies import Payout
from markets.models import Instrument
from simulator.server import Response

day = dt.date.fromisoformat
SESSION, HOLIDAY = day("2023-01-30"), day("2023-01-01")


def us(symbol):
    return Instrument(symbol=symbol, market="us", exchange="NASDAQ", kind="stock")


@pytest.fixture
def recording(shared_data):
    return lambda name: next((shared_data / "recorded").glob(f"{name}.*")).read_bytes()


@pytest.fixture
def play(recording, reply, feed_client):
    def run(name, function, *arguments, status=200):
        reply(Response(recording(name), status))
        return function(feed_client, *arguments)

    return run


@pytest.fixture
def known_bars(shared_data):
    """The same sessions, from the independent price files."""

    def read(symbol):
        with (shared_data / "prices" / f"{symbol}.csv").open() as file:
            return {
                day(row["date"]): tuple(Decimal(row[c]) for c in ("open", "high", "low", "close"))
                for row in csv.DictReader(file)
            }

    return read


@pytest.mark.parametrize(
    ("name", "function", "arguments", "problem"),
    [
        ("twse/no_data_stat", twse.board, [HOLIDAY], Problem.NO_DATA),
        ("twse/no_data_empty_object", twse.board, [HOLIDAY], Problem.NO_DATA),
        ("twse/mi_index_no_data_tables", twse.board, [HOLIDAY], Problem.NO_DATA),
        ("twse/t86_no_data", twse.flows, [HOLIDAY], Problem.NO_DATA),
        ("twse/mi_index_20230130", twse.board, [day("2023-01-31")], Problem.WRONG_REPLY),
        ("twse/stock_day_2330_202607", twse.month, ["2303", SESSION], Problem.WRONG_REPLY),
        ("twse/bfi82u_20230130", twse.flows, [SESSION], Problem.MALFORMED),
        ("twse/isin_single_no_data", isin.securities, ["TWSE"], Problem.NO_DATA),
        ("twse/isin_single", twse.board, [SESSION], Problem.REFUSED),
        ("tpex/daily_quotes_holiday_20230101", tpex.board, [HOLIDAY], Problem.NO_DATA),
        ("tpex/insti_daily_trade_no_data", tpex.flows, [HOLIDAY], Problem.NO_DATA),
        ("yahoo/chart_not_found_404", yahoo.history, [us("X"), SESSION], Problem.UNKNOWN_SYMBOL),
        ("yahoo/chart_aapl_normal", yahoo.history, [us("APLE"), SESSION], Problem.WRONG_REPLY),
        ("yahoo/too_many_requests_429", yahoo.history, [us("X"), SESSION], Problem.RATE_LIMITED),
        ("nasdaq/symbol_not_exists", nasdaq.history, [us("X"), SESSION], Problem.UNKNOWN_SYMBOL),
        ("nasdaq/historical_capr", nasdaq.history, [us("CAPS"), SESSION], Problem.WRONG_REPLY),
    ],
)
def test_an_empty_wrong_or_error_reply_is_a_typed_failure(play, name, function, arguments, problem):
    status = int(name[-3:]) if name.endswith(("404", "429")) else 200
    with pytest.raises(FeedError) as failure:
        play(name, function, *arguments, status=status)
    assert failure.value.problem == problem


def test_twses_board(play, known_bars):
    board = play("twse/mi_index_20230130", twse.board, SESSION)
    for symbol in ("0050", "2330", "00878"):
        assert board.quotes[symbol][1:5] == known_bars(symbol)[SESSION]
    assert board.quotes["TWII"].close == known_bars("TWII")[SESSION][3]
    assert board.quotes["2330"].volume // 10**6 == 148
    assert board.names.keys() - board.quotes.keys() == {"00625K", "00643K", "2891C", "9918"}


def test_twses_openapi_board(play, known_bars):
    board = play("twse/openapi_stock_day_all_20260306", twse.latest_board)
    assert board.date == day("2026-03-06")
    assert board.quotes["6669"][1:5] == known_bars("6669")[board.date]


@pytest.mark.parametrize(
    ("name", "exchange", "symbol", "count", "millions"),
    [
        ("twse/stock_day_2330_202607", twse, "2330", 22, 37),
        ("tpex/trading_stock_6488_202608", tpex, "6488", 15, 15),
    ],
)
def test_an_exchanges_month(play, known_bars, name, exchange, symbol, count, millions):
    quotes, known = play(name, exchange.month, symbol, SESSION), known_bars(symbol)
    assert [quote[1:5] for quote in quotes] == [known[quote.date] for quote in quotes]
    assert (len(quotes), quotes[0].volume // 10**6) == (count, millions)


@pytest.mark.parametrize(
    ("date", "opening", "close", "untraded"), [("20230130", 505, 530, 4), ("20261117", 544, 546, 0)]
)
def test_tpexs_board(play, date, opening, close, untraded):
    board = play(f"tpex/daily_quotes_{date}", tpex.board, day(date))
    assert (board.quotes["6488"].open, board.quotes["6488"].close) == (opening, close)
    assert len(board.names) - len(board.quotes) == untraded


@pytest.mark.parametrize(
    ("name", "exchange", "seller"),
    [("twse/t86_20230130", twse, "2317"), ("tpex/insti_daily_trade_20230130", tpex, "8069")],
)
def test_flows_add_up(play, name, exchange, seller):
    flows = play(name, exchange.flows, SESSION)
    assert all(sum(flow[:3]) == flow.total for flow in flows.values())
    assert flows[seller].foreign < flows[seller].trusts < 0 < flows[seller].dealers


def test_twses_splits_and_dividends(recording, reply, feed_client):
    names = ("twtcau_etf_splits", "twtb8u_par_value_changes", "twt49u_no_data", "twt49u_20240304")
    reply(*(recording(f"twse/{name}") for name in names))
    payouts = twse.payouts(feed_client, lambda _: True, SESSION, SESSION)
    found = {payout.symbol: payout for payout in payouts}

    assert found["0050"] == Payout("0050", day("2025-06-18"), shares=4)
    ratios = [found[code].shares for code in ("00663L", "0052", "00631L", "00673R", "6531", "6415")]
    assert ratios == [7, 7, 22, Decimal("0.25"), 2, 4]
    assert round(1 / found["00632R"].shares, 5) == 7
    assert found["00690"] == Payout("00690", day("2024-03-04"), cash=Decimal("0.75"))


def test_tpexs_dividends(recording, reply, feed_client):
    reply(recording("tpex/ex_daily_q_20240322"), recording("tpex/ex_daily_q_no_data"))
    (payout,) = tpex.payouts(feed_client, lambda each: each.symbol == "5478", SESSION, SESSION)
    assert (payout.date, payout.actions()) == (day("2024-03-22"), {"dividend": 9})


def test_coming_dividends_may_lack_an_amount_and_a_rights_issue_is_none(play):
    found = {each.symbol: each[1:] for each in play("twse/twt48u_202611", twse.coming_dividends)}
    assert found["00878"] == (day("2026-11-17"), Decimal("1.25"))
    assert found["0051"] == (day("2026-11-20"), None)
    assert len(found) == 6


@pytest.mark.parametrize(
    ("name", "closed", "traded"),
    [
        ("twse/holiday_schedule_2024", "2024-02-06", "2024-02-05"),
        ("twse/openapi_holiday_schedule_2026", "2026-02-12", "2026-02-23"),
    ],
)
def test_the_holiday_schedules_trading_days_are_not_closures(play, name, closed, traded):
    days = play(name, twse.closed_days, 2024)
    assert (day(closed) in days, day(traded) in days) == (True, False)


@pytest.mark.parametrize(
    ("name", "exchange", "symbol", "time"),
    [
        ("twse/openapi_t187ap04_L_announcements", "TWSE", "6415", "09:20:16"),
        ("tpex/openapi_t187ap04_O_announcements", "TPEX", "8299", "15:18:35"),
    ],
)
def test_announcements_come_without_the_repeated_renamings(play, name, exchange, symbol, time):
    ((code, story),) = play(name, opendata.announcements, exchange)
    assert (code, story.published_at.isoformat()) == (symbol, f"2026-11-16T{time}+08:00")


@pytest.mark.parametrize(
    ("name", "exchange", "billions", "growth"),
    [
        ("twse/openapi_t187ap05_L_revenue", "TWSE", 586, "59.71"),
        ("tpex/openapi_t187ap05_O_revenue", "TPEX", 17, "282.34"),
    ],
)
def test_revenue(play, name, exchange, billions, growth):
    (sales,) = play(name, opendata.revenues, exchange)
    assert (sales.month, sales.thousands_twd // 10**6) == (day("2026-10-01"), billions)
    assert str(sales.year_on_year_pct) == growth


def test_taiwans_listings(play):
    (listed,) = play("twse/isin_single", isin.securities, "TWSE")
    (company,) = play("twse/openapi_t187ap03_L_companies", opendata.companies, "TWSE")
    assert (listed.symbol, listed.name_zh, listed.is_fund) == ("2330", "台積電", False)
    assert (company.symbol, company.name) == ("2330", "TSMC")


def test_us_listings(play):
    found = {
        each.symbol: each
        for name in ("nasdaqlisted", "otherlisted")
        for each in play(f"nasdaqtrader/{name}", nasdaqtrader.securities, f"{name}.txt")
    }
    assert len(found) == 51
    assert (found["NA"].name, found["TSLA"].name) == ("Nano Labs Ltd", "Tesla, Inc.")
    assert (found["BRK.B"].name, found["BRK.B"].exchange) == ("Berkshire Hathaway Inc.", "NYSE")
    assert (found["VOO"].is_fund, found["VOO"].exchange) == (True, "NYSEARCA")

    registered = {each.symbol for each in play("sec/company_tickers_exchange", sec.securities)}
    assert registered - found.keys() == {"GOOG", "BRK.A"}


@pytest.mark.parametrize(("name", "count"), [("aapl_normal", 60), ("duplicate_last_bar", 5)])
def test_yahoos_bars(play, known_bars, name, count):
    quotes = play(f"yahoo/chart_{name}", yahoo.history, us("AAPL"), SESSION).quotes
    known = known_bars("AAPL")
    assert [quote.close for quote in quotes] == [known[quote.date][3] for quote in quotes]
    assert (len(quotes), quotes[-1].date) == (count, day("2025-10-29"))


def test_yahoos_events(play):
    apple = play("yahoo/chart_aapl_split_and_dividend", yahoo.history, us("AAPL"), SESSION)
    assert set(apple.payouts) == {
        Payout("AAPL", day("2020-08-31"), shares=4),
        Payout("AAPL", day("2020-11-06"), cash=Decimal("0.205")),
    }
    nvidia = play("yahoo/chart_nvda_across_split", yahoo.history, us("NVDA"), SESSION)
    assert (nvidia.adjusted, nvidia.payouts) == (True, (Payout("NVDA", day("2021-07-20"), 4),))
    assert nvidia.quotes[0].close == Decimal("20.6985")


def test_yahoos_empty_bars_are_none(play, recording):
    assert play("yahoo/chart_no_bars", yahoo.history, us("AAPL"), SESSION).quotes == []
    rupee = yahoo.parse(recording("yahoo/chart_null_bar_fx"), "INR=X")
    assert [quote.date.day for quote in rupee.quotes] == [10, 12, 13]


def test_nasdaqs_bars_and_earnings(play):
    quotes = play("nasdaq/historical_capr", nasdaq.history, us("CAPR"), SESSION).quotes
    assert (len(quotes), quotes[-1].date, str(quotes[-1].close)) == (10, day("2026-08-14"), "6.65")
    reporting = play("nasdaq/calendar_earnings_20261118", nasdaq.earnings, day("2026-11-18"))
    assert (len(reporting), reporting[0]) == (6, ("PANW", day("2026-11-18"), None))


def test_tiingos_dates_stay_in_their_zone(play, settings):
    settings.TIINGO_API_KEY = "key"
    history = play("tiingo/daily_prices_googl", tiingo.history, us("GOOGL"), SESSION)
    assert [(each.date.day, str(each.close)) for each in history.quotes] == [
        (2, "529.55"),
        (5, "519.46"),
    ]
    assert history.payouts == ()


@pytest.mark.parametrize(
    ("name", "count", "newest"),
    [("rss_headline_pre_l", 5, "2026-10-16T06:00"), ("rss_tw_news", 1, "2026-10-06T09:27")],
)
def test_headlines(play, name, count, newest):
    stories = play(f"yahoo/{name}", news.stories, us("X"))
    assert (len(stories), stories[0].published_at.isoformat()) == (count, f"{newest}:00+00:00")
    assert all(".yahoo.com/" in story.url for story in stories)
