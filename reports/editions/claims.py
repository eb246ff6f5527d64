"""One worker at a time holds an edition. A claim lapses by itself when its worker dies."""

import datetime as dt

from django.db.models import Q, QuerySet

from markets import clock
from markets.models import Edition

TERM = dt.timedelta(seconds=40)
RENEW_EVERY = dt.timedelta(seconds=5)
UNFINISHED = [Edition.State.ANALYSING, Edition.State.READY, Edition.State.SENDING]


class ClaimLostError(Exception):
    """Another worker has taken the edition over."""


def unclaimed() -> QuerySet[Edition]:
    lapsed = Q(claimed_until=None) | Q(claimed_until__lte=clock.now())
    return Edition.objects.filter(lapsed, state__in=UNFINISHED)


class Claim:
    """`attempts` is the claim's number: a worker that was overtaken can change nothing."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self._renewed_at = clock.now()

    @classmethod
    def take(cls, edition_id: int) -> "Claim | None":
        edition = Edition.objects.get(pk=edition_id)
        free = unclaimed().filter(pk=edition_id, attempts=edition.attempts)
        if not free.update(attempts=edition.attempts + 1, claimed_until=clock.now() + TERM):
            return None
        edition.refresh_from_db()
        return cls(edition)

    def keep_alive(self) -> None:
        if clock.now() - self._renewed_at >= RENEW_EVERY:
            self.hold_until(clock.now())

    def hold_until(self, moment: dt.datetime) -> None:
        self.update(claimed_until=moment + TERM)
        self._renewed_at = clock.now()

    def update(self, **fields: object) -> None:
        if not self._held().update(**fields):
            raise ClaimLostError
        for name, value in fields.items():
            setattr(self.edition, name, value)

    def release(self) -> None:
        self._held().update(claimed_until=None)

    def _held(self) -> QuerySet[Edition]:
        return Edition.objects.filter(pk=self.edition.pk, attempts=self.edition.attempts)
