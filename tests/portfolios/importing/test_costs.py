import datetime as dt

import pytest

from markets.models import Bar, Instrument
from portfolios.importing.positions import settle
from portfolios.importing.reading import read
from portfolios.importing.values import Answers, Note
from tests.portfolios.importing.listings import store_listings

PER_SHARE, TOTAL, AMBIGUOUS = Note.PER_SHARE, Note.TOTAL_COST, Note.AMBIGUOUS_COST


@pytest.fixture(autouse=True)
def prices(db):
    store_listings()
    apple = Instrument.objects.get(symbol="AAPL")
    Bar.objects.create(
        instrument=apple, date=dt.date(2026, 1, 5), open=200, high=300, low=160, close=250, volume=1
    )


def costs(rows, header="Symbol,Shares,Cost", **answers):
    statement = settle(read(f"{header}\n{rows}".encode()), Answers(**answers))
    return [(each.cost, *each.notes) for each in statement.positions]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("AAPL,10,180", [(180, PER_SHARE)]),
        ("AAPL,10,1800", [(180, TOTAL)]),
        ("AAPL,2,340", [(None, AMBIGUOUS)]),
        ("AAPL,1000,30", [(30, PER_SHARE)]),
        ("AAPL,100,3000", [(30, TOTAL)]),
        ("AAPL,10,5", [(None, AMBIGUOUS)]),
        ("AAPL,1,5", [(5, PER_SHARE)]),
        ("MSFT,10,400", [(400, Note.UNCHECKED_COST)]),
        ("AAPL,10,1800\nMSFT,10,4000", [(180, TOTAL), (400, TOTAL)]),
    ],
)
def test_a_bare_cost_takes_the_reading_that_fits_past_prices(rows, expected):
    assert costs(rows) == expected


def test_without_stored_prices_the_files_own_price_is_the_guide_but_never_the_cost():
    assert costs("MSFT,10,4000,480", "Symbol,Shares,Cost,Price") == [(400, TOTAL)]


def test_a_typed_cost_is_per_share_unless_only_the_total_fits():
    typed = ["AAPL 10 cost 1800", "AAPL 2 cost 340", "AAPL 10 @ 1800"]
    assert [costs(line, "") for line in typed] == [[(180, TOTAL)], [(340,)], [(1800,)]]


def test_the_readers_answer_settles_it():
    assert costs("AAPL,2,340", cost_is="total") == [(170, TOTAL)]
