import datetime as dt

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from markets.models import Instrument
from portfolios.holdings import save_holding
from portfolios.models import Holding, Import
from tests.factories import make_subscriber
from tests.portfolios.importing.listings import store_listings, workbook

LONG_AGO = dt.date(2025, 1, 2)


@pytest.fixture
def reader(db, client):
    store_listings()
    subscriber = make_subscriber(language="en", holds=["AAPL", "MSFT", "NVDA"])
    subscriber.holdings.update(quantity=10, cost=100, stated_on=LONG_AGO)
    client.force_login(subscriber)
    return subscriber


def paste(client, text):
    return client.post(reverse("portfolios:import"), {"text": text})


def save(client, text, **choices):
    return client.post(paste(client, text).url, {"save": "", **choices})


def undo(client):
    url = reverse("portfolios:import_undo", args=[Import.objects.get(state="applied").pk])
    client.post(url)
    return client.get(reverse("portfolios:import")).text


def held(subscriber):
    return {h.instrument.symbol: (h.quantity, h.cost) for h in subscriber.holdings.all()}


def test_the_preview_shows_what_would_happen_and_saves_nothing(client, reader):
    before = held(reader)
    page = client.get(paste(client, "\nAAPL 1,200\nMSFT 10\n878 2張\n<b>ZZ</b> 4").url).text
    added, changed, same, skipped, missing = page.split("<h2")[1:]
    assert "00878" in added
    assert "2,000" in added
    assert "zeros were restored" in added
    assert "AAPL" in changed
    assert "10</del>1,200" in changed
    assert "MSFT" in same
    assert "Line 5" in skipped
    assert "&lt;b&gt;ZZ" in skipped
    assert "Matches no listed" in skipped
    assert "Remove NVDA" in missing
    assert "checked" not in missing
    assert held(reader) == before


def test_an_upload_is_saved_and_its_new_instruments_are_tracked(client, reader):
    file = SimpleUploadedFile("mine.xlsx", workbook(A=[["代號", "張數", "均價"], [50, 2, 41.3]]))
    preview = client.post(reverse("portfolios:import"), {"file": file}).url
    assert client.post(preview, {"save": ""}).url == reverse("reports:holdings")
    assert set(held(reader)) == {"AAPL", "MSFT", "NVDA", "0050"}
    assert Instrument.objects.get(symbol="0050").history == "loading"
    assert "saved or replaced already" in client.post(preview, {"save": ""}, follow=True).text


@pytest.mark.parametrize(
    ("choices", "left"),
    [
        ({}, {"AAPL", "MSFT", "NVDA"}),
        ({"remove": ["MSFT", "AAPL"]}, {"AAPL", "NVDA"}),
        ({"remove_all": "MSFT NVDA"}, {"AAPL"}),
    ],
)
def test_only_what_the_file_lacks_and_the_reader_ticked_is_removed(client, reader, choices, left):
    save(client, "AAPL 12", **choices)
    assert set(held(reader)) == left


def test_undo_puts_back_quantities_costs_dates_and_removals(client, reader):
    before = held(reader)
    save(client, "AAPL 12 @ 90\n2330 1張", remove=["MSFT"])
    assert "Undo this import" not in undo(client)
    assert held(reader) == before
    assert set(reader.holdings.values_list("stated_on", flat=True)) == {LONG_AGO}


def test_undo_keeps_a_later_edit_and_says_so(client, reader):
    save(client, "AAPL 12\nMSFT 12")
    save_holding(reader, Instrument.objects.get(symbol="MSFT"), quantity=None)
    assert "left as they are: MSFT" in undo(client)
    assert held(reader) == {"AAPL": (10, 100), "MSFT": (None, None), "NVDA": (10, 100)}


def test_answers_are_shown_in_a_new_preview_before_they_are_saved(client, reader):
    preview = paste(client, "Name,Shares,Cost\nAlphabet,2,300").url
    assert "Which one is “Alphabet”?" in client.get(preview).text
    answers = {"symbol_0": "GOOGL", "cost_is": "total", "save": ""}
    assert "divided by the quantity" in client.post(preview, answers, follow=True).text
    assert "GOOGL" not in held(reader)
    client.post(preview, answers)
    assert held(reader)["GOOGL"] == (2, 150)


def test_a_full_portfolio_takes_an_import_only_with_enough_removed(client, db):
    store_listings()
    subscriber = make_subscriber(language="en", holds=[f"99{n:02}" for n in range(80)])
    client.force_login(subscriber)
    preview = paste(client, "AAPL").url
    assert "remove at least 1 below" in client.get(preview).text
    assert "would make 81" in client.post(preview, {"save": ""}, follow=True).text
    client.post(preview, {"save": "", "remove": "9900"})
    assert "AAPL" in held(subscriber)


def test_a_refusal_keeps_what_was_pasted(client, reader):
    page = paste(client, "Symbol,Settlement Date,Shares\nAAPL,2026-01-05,3").text
    assert "history of trades" in page
    assert "AAPL,2026-01-05,3" in page


def test_another_subscriber_can_neither_see_nor_save_nor_undo(client, reader):
    save(client, "AAPL 12")
    preview = paste(client, "TSLA 7").url
    client.force_login(make_subscriber("other@example.com", language="en"))
    assert "TSLA" not in client.get(preview, follow=True).text
    client.post(preview, {"save": ""})
    assert "can no longer be undone" in undo(client)
    assert held(reader)["AAPL"] == (12, 100)
    assert Holding.objects.count() == 3


def test_imports_are_rate_limited(client, reader):
    assert [paste(client, "AAPL").status_code for _ in range(21)] == [302] * 20 + [429]


@pytest.mark.parametrize("text", ["2330", "2330 2317 0050 TSLA AAPL MSFT GE W"])
def test_the_preview_takes_the_same_queries_at_any_size(
    client, reader, django_assert_num_queries, text
):
    preview = paste(client, text).url
    with django_assert_num_queries(5):
        client.get(preview)
