import datetime as dt
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from council.models import Call, Verdict
from markets import clock
from markets.models import Bar, Edition, Flag, Instrument
from portfolios.models import Holding, Subscriber
from reports import tasks
from reports.editions import claims, schedule, steps, timing
from reports.editions.progress import progress
from reports.editions.restoring import close_editions_due_until
from reports.models import Card
from simulator.server import Response, serve
from tests.factories import FRIDAY, make_subscriber, taipei
from tests.reports.driving import (
    addresses,
    html_of,
    outbox_mails,
    symbols_on_cards,
    tick_and_work,
)

THURSDAY = FRIDAY - dt.timedelta(days=1)


def at(day, hour, minute=0):
    with clock.simulated(taipei(day, hour, minute)):
        tick_and_work()


def urgent_causes():
    return set(Flag.objects.filter(urgent=True).values_list("cause", flat=True))


def test_work_starts_early_and_the_mail_leaves_at_its_hour_once(market, vendors):
    at(FRIDAY, 6, 14)
    assert not Edition.objects.exists()

    at(FRIDAY, 6, 15)
    at(FRIDAY, 6, 59)
    assert (Edition.objects.get().state, outbox_mails()) == ("ready", [])

    for minute in (0, 0, 1, 30):
        at(FRIDAY, 7, minute)
    assert sorted(mail["To"] for mail in outbox_mails()) == addresses(3)
    assert Edition.objects.get().state == "done"
    assert urgent_causes() == set()


def test_readers_and_holdings_that_come_after_the_analysis_are_in_the_mail(market, vendors):
    Holding.objects.filter(instrument=market.tw[4]).delete()
    at(FRIDAY, 6, 15)
    calls = len(vendors.log)
    late = [market.tw[4].symbol, market.tw[2].symbol]
    make_subscriber("late@example.com", holds=late, language="en")

    at(FRIDAY, 7)

    mail = next(mail for mail in outbox_mails() if mail["To"] == "late@example.com")
    assert symbols_on_cards(html_of(mail)) == set(late)
    assert len(vendors.log) == calls


@pytest.fixture
def late_crash(market, vendors):
    """Hold back New York's indices, and return a function that brings them in 10% down."""
    vendors.rewrite = lambda role, model, symbol, answer: (
        answer
        | ({"seat": {"lean": "buy"}, "judge": {"ruling": "keep", "wait_reason": ""}}.get(role, {}))
    )
    bars = Bar.objects.filter(instrument__kind="index", instrument__market="us", date=THURSDAY)
    held_back = list(bars)
    bars.delete()
    for bar in held_back:
        bar.close *= Decimal("0.9")
    return lambda: Bar.objects.bulk_create(held_back)


def test_the_analysis_waits_for_new_yorks_close_and_gates_by_it(late_crash):
    at(FRIDAY, 6, 15)
    assert not Card.objects.exists()

    late_crash()
    at(FRIDAY, 6, 35)
    at(FRIDAY, 7)

    assert set(Card.objects.values_list("action", "basis")) == {("wait", "full")}
    assert "falling_market" in Verdict.objects.values_list("gate", flat=True)
    assert (len(outbox_mails()), urgent_causes()) == (3, set())


def test_a_fall_that_comes_in_after_the_analysis_withdraws_the_buys(late_crash):
    at(FRIDAY, 6, 38)
    assert Card.objects.filter(action="buy").exists()

    late_crash()
    at(FRIDAY, 7)

    assert not Card.objects.filter(action="buy").exists()
    assert not Call.objects.filter(action="buy").exists()
    assert len(outbox_mails()) == 3


def test_a_run_that_resumes_after_the_fall_came_in_withdraws_the_buys_too(late_crash):
    at(FRIDAY, 6, 38)
    Edition.objects.update(state="analysing")

    late_crash()
    at(FRIDAY, 7)

    assert not Card.objects.filter(action="buy").exists()
    assert len(outbox_mails()) == 3


@pytest.mark.parametrize(("count", "alerts"), [(1, set()), (5, {"stale_market:tw"})])
def test_only_a_whole_market_without_prices_is_an_alert(market, vendors, count, alerts):
    Instrument.objects.filter(pk__in=[i.pk for i in market.tw[:count]]).update(history="loading")

    at(FRIDAY, 7)

    assert (len(outbox_mails()), urgent_causes()) == (3, alerts)


def test_sunday_has_no_edition(market):
    for hour in (7, 20):
        at(dt.date(2026, 8, 16), hour)

    assert not Edition.objects.exists()


def test_a_machine_that_comes_on_before_the_open_sends_late_and_says_so(market, vendors):
    at(FRIDAY, 7, 40)

    assert len(outbox_mails()) == 3
    assert urgent_causes() == {"edition_late"}


def test_editions_missed_while_the_machine_was_off_are_skipped_and_alerted(
    market, vendors, admin, mailoutbox
):
    at(THURSDAY, 7)
    calls = len(vendors.log)

    at(FRIDAY, 9)

    assert Edition.objects.get(market="tw", date=FRIDAY).state == "skipped"
    assert (len(outbox_mails()), len(vendors.log)) == (3, calls)
    assert ["skipped" in mail.body for mail in mailoutbox] == [True]


def test_readers_who_come_back_from_a_pause_set_off_no_alert(market, vendors):
    at(THURSDAY, 7)
    Subscriber.objects.update(paused=True, takes_us=False)
    at(FRIDAY, 7)
    Subscriber.objects.update(paused=False)

    at(FRIDAY, 12)

    assert (len(outbox_mails()), urgent_causes()) == (3, set())


def test_the_watchdog_alerts_once_when_no_worker_delivers(market, admin, mailoutbox, settings):
    pings = []
    with serve(lambda request: pings.append(request) or Response()) as settings.MONITOR_PING_URL:
        for minute in (9, 11, 12):
            with clock.simulated(taipei(FRIDAY, 7, minute)):
                schedule.tick()
                tasks.watch()

    assert ["is late" in mail.subject for mail in mailoutbox] == [True]
    assert len(pings) == 1


def test_a_held_edition_is_left_alone_until_its_claim_lapses(market):
    with clock.simulated(taipei(FRIDAY, 7)):
        [edition_id] = schedule.tick()
        dead_worker = claims.Claim.take(edition_id)
        assert (schedule.tick(), steps.advance(edition_id)) == ([], False)

    at(FRIDAY, 7, 1)

    assert len(outbox_mails()) == 3
    with pytest.raises(claims.ClaimLostError):
        dead_worker.update(state="analysing")


def test_a_crash_in_the_models_part_costs_the_prose_and_not_the_mail(market, vendors, monkeypatch):
    monkeypatch.setattr("reports.editions.writer.render_prompt", lambda *_, **__: 1 / 0)

    at(FRIDAY, 7)

    assert len(outbox_mails()) == 3
    assert Flag.objects.filter(cause="crash:analysis").exists()


def test_after_a_restore_the_edition_that_may_have_left_is_not_sent(market):
    at(FRIDAY, 6, 15)
    with clock.simulated(taipei(FRIDAY, 7, 20)):
        close_editions_due_until(clock.now())

    at(FRIDAY, 7, 21)
    assert outbox_mails() == []

    at(FRIDAY, 20)
    assert len(outbox_mails()) == 3


@given(
    seconds=st.floats(0.1, 7200), readers=st.integers(0, 100_000), instruments=st.integers(0, 999)
)
def test_every_deadline_leaves_time_for_what_follows_it(seconds, readers, instruments):
    now = taipei(FRIDAY, 6)
    finish_by = now + dt.timedelta(seconds=seconds)

    cards_by = timing.cards_due_in_a_hurry(
        now=now, finish_by=finish_by, readers=readers, instruments=instruments
    )
    deadlines = timing.share_out(now=now, cards_by=cards_by)

    assert now < deadlines.feeds < deadlines.council < deadlines.cards < finish_by


def test_progress_counts_cards_and_then_reports(market):
    with clock.simulated(taipei(FRIDAY, 7)):
        edition = Edition.objects.get(pk=schedule.tick()[0])
    assert progress(edition) == ("Cards", 0, 0)

    at(FRIDAY, 7)

    assert progress(edition) == ("Reports", 3, 3)
