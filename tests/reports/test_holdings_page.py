import datetime as dt
from decimal import Decimal

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from markets import calendars
from markets.prices import BarRow, store_bars
from portfolios.splits import follow_splits
from portfolios.templatetags.charts import HEIGHT, points
from tests.factories import FRIDAY, make_edition, make_instrument, make_subscriber, taipei
from tests.reports.mail.factories import hold, make_analysis, make_code_card, visible

DAY = dt.timedelta(days=1)
THURSDAY, LONG_AGO = FRIDAY - DAY, dt.date(2026, 1, 5)


@pytest.fixture
def reader(db, client):
    with time_machine.travel(taipei(FRIDAY, 8)):
        reader = make_subscriber(language="en")
        client.force_login(reader)
        yield reader


@pytest.fixture
def shown(client):
    def read(symbol=None):
        page = client.get(reverse("reports:holdings")).text
        return visible(page, f'[data-symbol="{symbol}"]' if symbol else "main")

    return read


def trade(symbol, closes, last=THURSDAY):
    instrument = make_instrument(symbol)
    days = calendars.sessions(instrument.market, last - 250 * DAY, last)[-len(closes) :]
    store_bars(
        BarRow(instrument.pk, day, *[Decimal(str(close))] * 4, 1000, "file")
        for day, close in zip(days, closes, strict=True)
    )
    return instrument


def test_a_holding_shows_its_close_value_and_gain(reader, shown):
    trade("9901", [100, 105])
    hold(reader, "9901", 2000, 84)
    row = shown("9901")
    for part in ["105 ▲ +5.00% 20 Aug", "NT$210,000 2,000", "+NT$42,000 ▲ +25.00%", "Cost 84"]:
        assert part in row


def test_totals_keep_currencies_apart_and_say_what_they_leave_out(reader, shown):
    for symbol in ["9901", "9902", "LNTN"]:
        trade(symbol, [50])
    hold(reader, "9901", 100, 40), hold(reader, "9902", 10), hold(reader, "9903", 5, 1)
    hold(reader, "LNTN", Decimal("0.5"), 100)
    page = shown()
    assert "NT$5,500 Gain, where a cost is given +NT$1,000 ▲ +25.00%" in page
    assert "leave out 1 holding" in page
    assert "US$25.00 Gain -US$25.00 ▼ -50.00%" in page


def test_free_shares_have_a_gain_but_no_percentage(reader, shown):
    trade("9901", [50])
    hold(reader, "9901", 10, 0)
    assert "+NT$500" in shown("9901")
    assert "%" not in shown()


@pytest.mark.parametrize("followed", [False, True])
@pytest.mark.parametrize(
    ("symbol", "closes", "split_on"),
    [("LNTN", [1200, 121], THURSDAY), ("9901", [1200, 1210], FRIDAY)],
    ids=["after the split's first close", "on the split's morning"],
)
def test_a_split_is_never_shown_as_a_loss(
    client, reader, shown, symbol, closes, split_on, followed
):
    trade(symbol, closes).actions.create(date=split_on, kind="split", value=10)
    hold(reader, symbol, 1, 630, stated_on=LONG_AGO)
    if followed:
        assert follow_splits(FRIDAY) == 1

    for part in ["$1,210", "+92.06%", "+0.83%", "Cost 63", "each share became 10"]:
        assert part in shown(symbol)
    form = client.get(reverse("portfolios:holding", args=[symbol])).text
    assert 'name="quantity" value="10"' in form


def test_a_reverse_split_is_not_shown_as_a_gain(reader, shown):
    trade("LNTN", [2, 20]).actions.create(date=THURSDAY, kind="split", value=Decimal("0.1"))
    hold(reader, "LNTN", 100, 4, stated_on=LONG_AGO)
    assert "-US$200.00 ▼ -50.00%" in shown("LNTN")


def test_a_split_that_no_feed_has_reported_hides_the_gain(client, reader, shown):
    trade("9901", [188] * 10 + [47])
    hold(reader, "9901", 1000, 160, stated_on=LONG_AGO)
    assert "%" not in shown()
    assert "as it would in a split" in shown("9901")

    client.post(reverse("portfolios:holding", args=["9901"]), {"quantity": "4000", "cost": "40"})
    assert "+17.50%" in shown("9901")


def test_loading_old_and_delisted_prices_say_so(reader, shown):
    make_instrument("9901", history="loading"), make_instrument("9903", delisted_on=LONG_AGO)
    trade("9902", [50], last=THURSDAY - 2 * DAY)
    for symbol in ["9901", "9902", "9903"]:
        hold(reader, symbol, 1)
    assert "still loading" in shown("9901")
    assert "This close is from Tue 18 Aug 2026" in shown("9902")
    assert "no longer listed" in shown("9903")


def test_the_latest_call_comes_with_its_basis_and_date(client, reader, shown):
    hold(reader, "9901")
    make_analysis(make_edition(date=THURSDAY - DAY, state="done"), leans=["hold"] * 3)
    latest = make_edition(date=THURSDAY, state="done")
    make_analysis(latest, leans=["buy", "buy", "sell", None])
    make_analysis(make_edition(mode="preview", state="done"), leans=["wait"] * 3)
    make_analysis(make_edition(state="analysing"), leans=["wait"] * 3)

    assert "Buy 20 Aug Partial: 3 of 4 seats answered" in shown("9901")
    assert "with caution" in shown("9901")
    evidence = reverse("reports:evidence", args=[latest.pk, "9901"])
    assert evidence in client.get(reverse("reports:holdings")).text


def test_a_call_withheld_in_the_readers_language_is_not_shown(reader, shown):
    hold(reader, "9901")
    sheet = make_analysis(make_edition(state="done"), languages=["zh-hant"])
    assert "Buy" in shown("9901")
    sheet.cards.create(language="en", basis="rules_only", author="rules", withheld=True)
    assert "No call 21 Aug Rules only" in shown("9901")


def test_a_call_stands_through_a_day_without_one_and_a_replay_is_marked(reader, shown):
    hold(reader, "9901")
    make_analysis(make_edition(date=THURSDAY, state="done", mode="replay", simulated=True))
    make_code_card(make_edition(state="done"))
    assert "Buy 2026-08-20 · Replay 3 of 3 seats answered" in shown("9901")


def test_simulated_prices_are_labelled(client, reader):
    assert "Simulated" not in client.get(reverse("reports:holdings")).text
    hold(reader, make_instrument(simulated=True).symbol)
    assert "Simulated" in client.get(reverse("reports:holdings")).text


def test_the_chart_draws_each_average_only_where_it_has_history(client, reader):
    trade("LNTN", list(range(100, 170)))
    hold(reader, "LNTN")
    lines = LexborHTMLParser(client.get(reverse("reports:holdings")).text).css("polyline")
    drawn = {line.attributes["class"]: len(line.attributes["points"].split()) for line in lines}
    assert drawn == {"close": 40, "ma20": 40, "ma50": 21}


def test_a_chart_puts_the_high_on_top_and_a_flat_price_in_the_middle():
    assert points([None, 10, 30], 10, 30) == f"1,{HEIGHT} 2,0"
    assert points([7], 7, 7) == f"0,{HEIGHT // 2}"


def test_the_query_count_does_not_grow_with_holdings_or_editions(reader, shown):
    def count_after_adding(symbols, date):
        edition = make_edition(date=date, state="done")
        for symbol in symbols:
            trade(symbol, [50, 51])
            hold(reader, symbol, 1, 1)
            make_analysis(edition, symbol)
        with CaptureQueriesContext(connection) as queries:
            shown()
        return len(queries)

    few = count_after_adding(["9901", "A"], THURSDAY)
    assert count_after_adding([*"BCDEFG", "9902", "9903"], FRIDAY) == few
