import datetime as dt
from collections import Counter

from markets import clock
from markets.flags import raise_flag
from markets.models import Edition, Flag
from reports import alerts, tasks
from reports.editions import schedule, steps
from reports.editions.summary import summarise
from reports.models import Card
from simulator.vendors import Fault
from tests.factories import FRIDAY, make_edition, taipei
from tests.reports.driving import small_installation, tick_and_work


def send_at(day, hour):
    with clock.simulated(taipei(day, hour)):
        alerts.send_due()


def test_a_lasting_cause_has_one_open_flag_and_alerts_once_a_run(admin, mailoutbox):
    for edition in (make_edition("tw"), make_edition("us")):
        for _ in range(2):
            raise_flag("stale_market:us", "Prices are old.", edition=edition, urgent=True)
            alerts.send_due()

    assert Flag.objects.get().editions.count() == len(mailoutbox) == 2


def test_each_run_keeps_what_a_lasting_flag_said_about_it(db):
    morning, evening = make_edition("tw"), make_edition("us")
    raise_flag("seats_changed", "groq stopped.", edition=morning)
    raise_flag("seats_changed", "groq started.", edition=evening)

    assert summarise(morning)["flags"] == ["groq stopped."]
    assert summarise(evening)["flags"] == ["groq started."]


def test_a_reviewed_flag_does_not_come_back_for_the_same_run(db):
    edition = make_edition()
    raise_flag("edition_late", "Late.", edition=edition, urgent=True)
    Flag.objects.update(reviewed_at=clock.now())

    raise_flag("edition_late", "Still late.", edition=edition, urgent=True)

    assert not Flag.objects.filter(reviewed_at=None).exists()


def test_what_is_not_urgent_goes_into_one_digest_a_day(admin, mailoutbox):
    raise_flag("one", "First.")
    raise_flag("two", "Second.")
    send_at(FRIDAY, 12)
    assert mailoutbox == []

    send_at(FRIDAY, 21)
    raise_flag("three", "Third.")
    send_at(FRIDAY, 22)
    assert ["First." in mail.body and "Second." in mail.body for mail in mailoutbox] == [True]

    send_at(FRIDAY + dt.timedelta(days=1), 21)
    assert "Third." in mailoutbox[1].body
    assert "First." not in mailoutbox[1].body


def test_an_alert_that_cannot_leave_is_tried_again(admin, mailoutbox, settings):
    raise_flag("mail_lost", "Lost.", urgent=True)
    working, settings.EMAIL_HOST, settings.EMAIL_PORT = settings.EMAIL_BACKEND, "127.0.0.1", 9
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    send_at(FRIDAY, 7)

    settings.EMAIL_BACKEND = working
    send_at(FRIDAY, 8)

    assert ["Lost." in mail.body for mail in mailoutbox] == [True]
    assert Flag.objects.filter(cause="alert_failed:mail").exists()


def test_a_mistyped_webhook_does_not_stop_the_alerts_mail(admin, mailoutbox, settings):
    settings.ALERT_WEBHOOK_URL = settings.MONITOR_PING_URL = "http://127.0.0.1:port/"
    raise_flag("mail_lost", "Lost.", urgent=True)

    with clock.simulated(taipei(FRIDAY, 12)):
        tasks.watch()

    assert ["Lost." in mail.body for mail in mailoutbox] == [True]
    assert Flag.objects.filter(cause__in=["alert_failed:webhook", "monitor_ping"]).count() == 2


def test_a_month_with_two_flaky_seats_weekends_and_a_holiday_raises_no_alert(
    db, settings, vendors, admin, mailoutbox
):
    days = [dt.date(2026, 6, number) for number in range(1, 31)]
    small_installation(settings, readers=1, end=days[-1])
    faults = [None, Fault.OVERLOADED, Fault.GARBAGE, None, Fault.DOWN]
    digests = Counter()

    for turn, day in enumerate(days):
        vendors.heal()
        for vendor, offset in (("openrouter", 0), ("cerebras", 2)):
            if fault := faults[(turn + offset) % len(faults)]:
                vendors.fail(vendor, fault)
        for hour in (7, 20):
            with clock.simulated(taipei(day, hour - 1, 15), speed=20):
                editions = schedule.tick()
                Edition.objects.update(offline=True)
                for edition_id in editions:
                    steps.advance(edition_id)
            with clock.simulated(taipei(day, hour)):
                tick_and_work()
        send_at(day, 21)
        digests[day] = len(mailoutbox) - digests.total()

    assert not Flag.objects.filter(urgent=True).exists()
    assert max(digests.values()) == 1
    # 26 mornings, and 22 weekday evenings less Juneteenth.
    assert Counter(Edition.objects.values_list("state", flat=True)) == {"done": 26 + 21}
    assert {"full", "partial"} <= set(Card.objects.values_list("basis", flat=True))
