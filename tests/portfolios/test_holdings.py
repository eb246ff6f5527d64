import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from django.db import connection
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from markets.models import Instrument
from portfolios.forms import HoldingForm
from portfolios.holdings import Entry, TooManyHoldingsError, save_holding, save_holdings
from portfolios.models import MAX_HOLDINGS, Holding
from tests.factories import make_instrument, make_subscriber


@pytest.fixture
def reader(db, client):
    reader = make_subscriber(language="en")
    client.force_login(reader)
    return reader


def fill(subscriber, count):
    save_holdings(subscriber, [Entry(make_instrument(f"{1000 + n}")) for n in range(count)])


def form(market="tw", **data):
    return HoldingForm(data, instrument=Instrument(market=market))


def test_a_holding_is_added_edited_and_removed(client, reader):
    instrument = make_instrument("BRK.B", history="unwanted")
    url = reverse("portfolios:holding", args=["BRK.B"])

    client.post(url, {"quantity": "2.5", "cost": "$1,050.25"})
    assert 'value="1050.25"' in client.get(url).text
    assert Instrument.objects.get(pk=instrument.pk).history == "loading"
    client.post(url, {"quantity": "", "cost": ""})
    assert list(reader.holdings.values_list("quantity", "cost")) == [(None, None)]

    client.post(reverse("portfolios:remove_holding", args=["BRK.B"]))
    assert not reader.holdings.exists()


def test_a_refused_edit_keeps_the_holding_and_what_was_typed(client, reader):
    save_holding(reader, make_instrument(), quantity=Decimal(5))
    page = client.post(reverse("portfolios:holding", args=["9901"]), {"quantity": "five"})
    assert "Enter a number" in page.text
    assert 'value="five"' in page.text
    assert reader.holdings.get().quantity == 5


def test_an_index_cannot_be_held(client, reader):
    make_instrument("TWII", kind="index")
    assert client.post(reverse("portfolios:holding", args=["TWII"])).status_code == 404


@pytest.mark.parametrize("symbol", ["NONE", "%00", "A" * 300])
def test_a_symbol_that_is_not_listed_has_no_page(client, reader, symbol):
    assert client.get(f"/holdings/edit/{symbol}/").status_code == 404


def test_the_81st_holding_is_refused_and_the_80th_can_still_be_edited(client, reader):
    fill(reader, MAX_HOLDINGS)
    page = client.post(reverse("portfolios:holding", args=[make_instrument().symbol]))
    assert "up to 80" in page.text
    client.post(reverse("portfolios:holding", args=["1079"]), {"quantity": "7"})
    assert reader.holdings.count() == MAX_HOLDINGS
    assert reader.holdings.get(quantity=7).instrument.symbol == "1079"


def test_a_change_past_the_limit_removes_nothing_either(reader):
    fill(reader, MAX_HOLDINGS)
    new, old = [Entry(make_instrument("A")), Entry(make_instrument("B"))], make_instrument("1000")
    with pytest.raises(TooManyHoldingsError):
        save_holdings(reader, new, remove=[old])
    assert reader.holdings.filter(instrument=old).exists()
    save_holdings(reader, new[:1], remove=[old])
    assert not reader.holdings.filter(instrument=old).exists()


@pytest.mark.django_db(transaction=True)
def test_requests_at_the_same_moment_cannot_pass_the_limit():
    reader = make_subscriber()
    fill(reader, MAX_HOLDINGS - 1)
    instruments = [make_instrument(symbol) for symbol in "ABCDEF"]
    start = threading.Barrier(len(instruments))

    def add(instrument):
        connection.ensure_connection()
        start.wait()
        try:
            return bool(save_holding(reader, instrument))
        except TooManyHoldingsError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(len(instruments)) as pool:
        assert sum(pool.map(add, instruments)) == 1
    assert Holding.objects.count() == MAX_HOLDINGS


@pytest.mark.parametrize(
    ("typed", "unit", "shares"),
    [
        ("1,500", "shares", "1500"),
        ("１，５００", "shares", "1500"),
        (" 1 500 股", "shares", "1500"),
        (".25", "shares", "0.25"),
        ("1.5", "lots", "1500"),
        ("2張", "shares", "2000"),
        ("2 lots", "lots", "2000"),
        ("1張500股", "shares", "1500"),
        ("300股", "lots", "300"),
    ],
)
def test_quantities_are_read_as_people_type_them(typed, unit, shares):
    entered = form(quantity=typed, unit=unit)
    assert entered.is_valid()
    assert entered.cleaned_data["quantity"] == Decimal(shares)


@pytest.mark.parametrize(
    "typed", ["0", "-5", "NaN", "Infinity", "1e30", "2萬", "1.2.3", "張", "0.000000001", "9" * 11]
)
def test_what_is_no_quantity_is_refused(typed):
    assert list(form(quantity=typed).errors) == ["quantity"]


def test_lots_and_taiwan_dollars_are_refused_for_a_us_holding():
    assert list(form("us", quantity="2張", cost="NT$580").errors) == ["quantity", "cost"]


@given(st.decimals("0.00000001", 1_000_000, places=8))
def test_a_form_saved_untouched_gives_back_the_same_amounts(amount):
    shown = HoldingForm(initial={"quantity": amount}, instrument=Instrument(market="tw"))
    entered = form(quantity=shown["quantity"].value(), cost=shown["quantity"].value())
    assert entered.is_valid()
    assert entered.cleaned_data["quantity"] == entered.cleaned_data["cost"] == amount


@pytest.mark.parametrize("query", ["990", "燈籠", "lantern"])
def test_search_works_as_a_plain_form(client, reader, query):
    make_instrument()
    page = client.get(reverse("portfolios:search"), {"q": query})
    assert reverse("portfolios:holding", args=["9901"]) in page.text


def test_search_tells_an_unknown_name_from_a_directory_still_loading(client, reader):
    assert "still loading" in client.get(reverse("portfolios:search"), {"q": "9901"}).text
    make_instrument()
    page = client.get(reverse("portfolios:search"), {"q": "<b>x\0"})
    assert "matches “&lt;b&gt;x" in page.text
