"""Rows and values for tests. The companies are fictional."""

import datetime as dt
from decimal import Decimal
from zoneinfo import ZoneInfo

from markets.facts import FactSheet
from markets.models import Edition, Instrument, Sheet
from portfolios.models import Holding, Subscriber

FRIDAY = dt.date(2026, 8, 21)
LONG_AGO = dt.datetime(2020, 1, 1, tzinfo=dt.UTC)


def taipei(day, hour, minute=0):
    return dt.datetime.combine(day, dt.time(hour, minute), ZoneInfo("Asia/Taipei"))


def make_instrument(symbol="9901", **fields):
    in_taiwan = symbol[0].isdigit()
    defaults = {
        "market": "tw" if in_taiwan else "us",
        "exchange": "TWSE" if in_taiwan else "NASDAQ",
        "name": f"Lantern {symbol}",
        "name_zh": f"燈籠{symbol}",
        "kind": "stock",
        "history": "ready",
    }
    return Instrument.objects.get_or_create(symbol=symbol, defaults=defaults | fields)[0]


def make_subscriber(email="reader@example.com", holds=(), **fields):
    subscriber = Subscriber.objects.create(email=email, **{"confirmed_at": LONG_AGO} | fields)
    for symbol in holds:
        Holding.objects.create(subscriber=subscriber, instrument=make_instrument(symbol))
    return subscriber


def make_edition(market="tw", date=FRIDAY, **fields):
    due = taipei(date, 7 if market == "tw" else 20)
    defaults = {"known_at": due, "send_at": due, "started_at": due - dt.timedelta(minutes=45)}
    return Edition.objects.create(market=market, date=date, **defaults | fields)


def make_facts(symbol="9901", **fields):
    """Return a consistent fact sheet in an uptrend."""
    rising = {"entry": "103", "target": "110", "stop": "99"}
    defaults = {
        "market": "tw" if symbol[0].isdigit() else "us",
        "name": "Lantern Works",
        "name_zh": "燈籠工業",
        "kind": "stock",
        "edition_date": FRIDAY,
        "as_of": FRIDAY - dt.timedelta(days=1),
        "source": "file",
        "close": Decimal("105"),
        "previous_close": "104",
        "change_1": "1",
        "change_1_pct": "0.96",
        "change_5": "3.5",
        "change_5_pct": "3.45",
        "ma20": "101.8",
        "ma50": "97.35",
        "ma20_distance_pct": "3.14",
        "ma50_distance_pct": "7.86",
        "rsi14": "61.2",
        "atr14": "2.4",
        "high_20": "107.5",
        "low_20": "96.2",
        "high_52w": "118",
        "low_52w": "71.4",
        "volume_ratio": "1.08",
        "structure": "up",
        "volatility": "medium",
        "levels": {
            "buy": rising,
            "hold": rising,
            "wait": rising,
            "sell": {"entry": "105", "target": "100", "stop": "108.5"},
        },
        "rule_action": "buy",
    }
    return FactSheet(symbol=symbol, **defaults | fields)


def make_sheet(edition, symbol="9901", **fields):
    facts = make_facts(symbol, **{"edition_date": edition.date} | fields)
    instrument = make_instrument(symbol, name=facts.name, name_zh=facts.name_zh)
    return Sheet.objects.create(
        edition=edition, instrument=instrument, data=facts.model_dump(mode="json")
    )
