import csv
import datetime as dt
import json
import socket
import threading
from decimal import Decimal
from fractions import Fraction
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from council.models import Call
from markets import clock
from markets.models import Bar, Edition, Flag
from portfolios.models import Holding, Subscriber
from reports.models import Card, Report
from simulator.mail import MailService
from tests.factories import FRIDAY, make_subscriber, taipei
from tests.reports.driving import (
    addresses,
    html_of,
    outbox_mails,
    symbols_held_by,
    symbols_on_cards,
    text_of,
    use_mail_service,
)


def run(*arguments):
    out = StringIO()
    call_command("run_edition", *arguments, "--offline", "--json", stdout=out, stderr=StringIO())
    return json.loads(out.getvalue())


@pytest.mark.parametrize("edition", ["tw", "us"])
def test_each_reader_gets_one_mail_with_a_card_for_every_holding(market, vendors, edition):
    first = run(edition, "--date", "2026-08-21")
    second = run(edition, "--date", "2026-08-21")

    assert sorted(mail["To"] for mail in outbox_mails()) == addresses(3)
    for mail in outbox_mails():
        assert symbols_on_cards(html_of(mail)) == symbols_held_by(mail["To"])
    assert first["basis"]["full"] == first["instruments"] == len(first["cards"])
    assert {card["answered"] for card in first["cards"]} == {9}
    assert (first["sent"], first["calls"]) == (3, len(vendors.log))
    assert (second["reports"], second["sent"], second["calls"]) == (3, 0, 0)
    assert second["cards"] == first["cards"]


def test_with_no_model_every_card_says_rules_only(market):
    result = run("tw", "--date", "2026-08-21")

    assert result["basis"]["rules_only"] == result["instruments"] == 5
    assert {(card["action"], card["confidence"]) for card in result["cards"]} == {(None, None)}
    texts = {mail["To"]: text_of(mail) for mail in outbox_mails()}
    assert texts["reader0@example.com"].count("僅依規則") >= 2
    assert texts["reader1@example.com"].count("Rules only") >= 2
    assert not Call.objects.exists()


def test_saturday_asks_no_model_and_makes_no_call(market, vendors):
    result = run("tw", "--date", "2026-08-22")

    assert (result["sent"], vendors.log) == (3, [])
    assert {card["action"] for card in result["cards"]} == {None}


def test_a_featured_instrument_without_bars_is_left_out(market):
    Bar.objects.filter(instrument=market.tw[0]).delete()

    symbols = {card["symbol"] for card in run("tw", "--date", "2026-08-21")["cards"]}

    assert symbols == {each.symbol for each in market.tw[1:]}


def test_only_confirmed_readers_who_take_the_edition_are_mailed(market):
    make_subscriber("unconfirmed@example.com", confirmed_at=None)
    make_subscriber("paused@example.com", paused=True)
    make_subscriber("evenings@example.com", takes_tw=False)
    make_subscriber("bounced@example.com", stopped="bounced")

    run("tw", "--date", "2026-08-21")

    assert sorted(mail["To"] for mail in outbox_mails()) == addresses(3)


@pytest.mark.parametrize("preview", [[], ["--preview", "reader0@example.com"]])
def test_a_past_date_never_reaches_the_mail_service(market, settings, preview):
    service = MailService()
    with service.running() as environment:
        use_mail_service(settings, environment)
        run("tw", "--date", "2026-08-21", *preview)

    assert service.requests == 0
    assert {report.state for report in Report.objects.all()} == {"outbox"}


def test_a_preview_mails_one_reader_at_any_hour_and_uses_up_no_edition(market):
    with clock.simulated(taipei(FRIDAY, 2)):
        run("tw", "--preview", "Reader1@example.com")
    assert [mail["To"] for mail in outbox_mails()] == ["reader1@example.com"]
    assert "Preview" in outbox_mails()[0]["Subject"]

    with clock.simulated(taipei(FRIDAY, 6, 30)):
        assert run("tw")["sent"] == 3


def test_no_preview_goes_to_an_address_that_complained(market):
    Subscriber.objects.update(stopped="complained")

    with pytest.raises(CommandError, match="stopped: complained"):
        run("tw", "--date", "2026-08-21", "--preview", "reader0@example.com")


def test_a_replay_that_is_run_again_mails_only_the_new_readers(market, vendors):
    Holding.objects.filter(instrument=market.tw[4]).delete()
    run("tw", "--date", "2026-08-21")
    vendors.log.clear()
    make_subscriber("reader3@example.com", holds=[market.tw[1].symbol, market.tw[4].symbol])

    result = run("tw", "--date", "2026-08-21")

    assert sorted(mail["To"] for mail in outbox_mails()) == addresses(4)
    assert (result["sent"], result["basis"]["full"]) == (1, 5)
    assert {symbol for entry in vendors.log for symbol in entry.symbols} == {market.tw[4].symbol}


def test_the_mail_still_leaves_when_the_analysis_overran_the_deadline(market):
    with clock.simulated(taipei(FRIDAY, 12), speed=0.1):
        result = run("tw", "--date", "2026-08-21", "--deadline", "0.001")

    assert (result["sent"], result["basis"]["rules_only"]) == (3, 5)


def test_the_mail_does_not_wait_for_a_vendors_name_look_up(market, monkeypatch):
    begun, ended, release = threading.Event(), threading.Event(), threading.Event()

    def hang(*args, **kwargs):
        begun.set()
        release.wait(60)
        ended.set()
        raise socket.gaierror

    # What a first run loads would come out of the deadline.
    run("tw", "--date", "2026-08-20")
    monkeypatch.setenv("OLLAMA_BASE_URL", "http://localhost:9")
    monkeypatch.setattr(socket, "getaddrinfo", hang)

    result = run("tw", "--date", "2026-08-21", "--deadline", "8")

    assert (result["sent"], begun.is_set(), ended.is_set()) == (3, True, False)
    release.set()


def test_a_hung_mail_service_does_not_keep_the_command_waiting_for_its_alert(
    market, settings, admin
):
    service = MailService()
    service.faults.extend(["hang"] * 4)
    with service.running() as environment, clock.simulated(taipei(FRIDAY, 7)):
        use_mail_service(settings, environment)
        with pytest.raises(CommandError, match="3 of its reports not sent"):
            run("tw", "--deadline", "1")

    assert "TimeoutError" in Flag.objects.get(cause="alert_failed:mail").message
    assert Flag.objects.get(cause="cards_degraded").alerted_at is None


def test_when_nothing_is_due_it_says_when_the_next_edition_is(market):
    out = StringIO()
    with clock.simulated(taipei(FRIDAY, 22)):
        call_command("run_edition", "us", stdout=out)

    assert "2026-08-24" in out.getvalue()
    assert "20:00" in out.getvalue()
    assert not Edition.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tw", "--date", "2026-08-16"], "Sunday"),
        (["us", "--date", "2026-07-03"], "New York"),
        (["tw", "--date", "21/08/2026"], "YYYY-MM-DD"),
        (["tw", "--date", "2026-09-01"], "future"),
        (["us", "--date", "2026-08-21"], "not due"),
        (["tw", "--deadline", "0"], "above 0"),
        (["tw", "--deadline", "nan"], "above 0"),
        (["tw", "--preview", "nobody@example.com"], "No subscriber"),
        (["tw", "--date", "2026-08-20", "--preview", ""], "No subscriber"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(db, arguments, cause):
    with clock.simulated(taipei(FRIDAY, 12)), pytest.raises(CommandError, match=cause):
        run(*arguments)

    assert not Edition.objects.exists()


def test_a_card_is_written_once_per_language_however_many_read_it(market, vendors):
    for number in range(20):
        make_subscriber(f"more{number}@example.com", holds=[market.tw[1].symbol])

    run("tw", "--date", "2026-08-21")

    asked = [s for entry in vendors.log if entry.role == "writer" for s in entry.symbols]
    assert asked.count(market.tw[1].symbol) == 2
    assert Card.objects.filter(sheet__instrument=market.tw[1]).count() == 2


def closes_before(folder, symbol, day):
    """Read the files with the standard library alone, dividing by each later split."""
    with (folder / "actions.csv").open() as file:
        splits = [row for row in csv.DictReader(file) if row["symbol"] == symbol]
    splits = [row for row in splits if row["kind"] == "split" and row["date"] < str(day)]
    with (folder / f"{symbol}.csv").open() as file:
        for row in csv.DictReader(file):
            close = Fraction(row["close"])
            for split in splits:
                close /= Fraction(split["value"]) if row["date"] < split["date"] else 1
            if row["date"] < str(day):
                yield close


def test_figures_on_real_prices_agree_with_a_separate_computation(db, shared_data):
    prices = shared_data / "prices"
    call_command("load_prices", prices, stdout=StringIO(), stderr=StringIO())
    make_subscriber("reader0@example.com", holds=["0050", "2327", "6488", "AAPL"])
    make_subscriber("reader1@example.com", holds=["2330", "BRK.B", "TSM"], language="en")
    make_subscriber("reader2@example.com", holds=["00878", "TLT"])

    for edition, day in [("tw", FRIDAY), ("us", FRIDAY), ("tw", dt.date(2025, 7, 1))]:
        result = run(edition, "--date", str(day))
        assert result["sent"] == Subscriber.objects.count()
        for card in result["cards"]:
            closes = list(closes_before(prices, card["symbol"], day))
            close, ma20, ma50 = closes[-1], sum(closes[-20:]) / 20, sum(closes[-50:]) / 50
            for name, expected in {"close": close, "ma20": ma20, "ma50": ma50}.items():
                assert abs(Fraction(Decimal(card[name])) - expected) <= Fraction(1, 10_000)
            trend = "up" if close > ma20 > ma50 else "down" if close < ma20 < ma50 else "range"
            assert card["structure"] == trend
    for mail in outbox_mails():
        assert symbols_held_by(mail["To"]) <= symbols_on_cards(html_of(mail))
