"""Subscribers in bulk, and the room that their reports take."""

from collections.abc import Iterable, Sequence
from random import Random

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import connection, transaction

from markets import clock
from markets.models import Edition, Instrument
from markets.terms import Language
from portfolios.models import Holding, Subscriber
from reports.composing import Composer
from reports.models import Report

HOLDINGS = 12


def subscribe(instruments: Sequence[Instrument], count: int) -> list[Subscriber]:
    """Store readers of 12 holdings each. One in four reads English; depths are mixed."""
    dice = Random(0)
    readers = Subscriber.objects.bulk_create(
        Subscriber(
            email=f"reader{number}@example.com",
            password=UNUSABLE_PASSWORD_PREFIX,
            confirmed_at=clock.now(),
            language=Language.ZH_HANT if number % 4 else Language.EN,
            colours=Subscriber.Colours.RED_UP if number % 4 else Subscriber.Colours.GREEN_UP,
            depth=dice.choices(Subscriber.Depth.values, [1, 3, 1])[0],
        )
        for number in range(count)
    )
    holdings = (
        Holding(subscriber=reader, instrument=instrument, quantity=dice.randint(1, 5000), cost=100)
        for reader in readers
        for instrument in dice.sample(instruments, HOLDINGS)
    )
    Holding.objects.bulk_create(holdings, batch_size=5000)
    return readers


def subscribe_to_all(instruments: Iterable[Instrument]) -> Subscriber:
    """Store the reader with the largest mail: Chinese, at the greatest depth."""
    reader = Subscriber.objects.create(
        email="collector@example.com", confirmed_at=clock.now(), depth=Subscriber.Depth.DEEP
    )
    Holding.objects.bulk_create(
        Holding(subscriber=reader, instrument=instrument, quantity=12_000, cost=100)
        for instrument in instruments
    )
    return reader


@transaction.atomic
def store_reports(composer: Composer, readers: Iterable[Subscriber]) -> list[Report]:
    reports = [sent_report(composer.edition, reader) for reader in readers]
    composer.compose(reports)
    return Report.objects.bulk_create(reports)


def sent_report(edition: Edition, reader: Subscriber) -> Report:
    state = Report.State.SENT
    return Report(edition=edition, subscriber=reader, state=state, sent_at=edition.send_at)


def database_bytes() -> int:
    postgres = "SELECT pg_database_size(current_database())"
    sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with connection.cursor() as cursor:
        cursor.execute(postgres if connection.vendor == "postgresql" else sqlite)
        return int(cursor.fetchone()[0])
