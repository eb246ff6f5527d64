"""The state that all workers share about the market data services."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from markets.models.instruments import Instrument


class FeedPace(models.Model):
    """When a service may next be asked."""

    service = models.CharField(max_length=32, unique=True)
    next_request_at = models.DateTimeField()
    # A service that keeps failing is left alone until this moment.
    resting_until = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveIntegerField(default=0)
    last_failure = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.service


class FeedJob(models.Model):
    """A recurring piece of fetching, or a lane of them that one worker holds until `due_at`."""

    key = models.CharField(max_length=64, unique=True)
    due_at = models.DateTimeField()
    # The last day that the job has dealt with, where it works through days.
    reached = models.DateField(null=True, blank=True)
    failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key


class FeedState(models.Model):
    """How far the feeds have got with one tracked instrument."""

    instrument = models.OneToOneField(Instrument, models.CASCADE, related_name="feed_state")
    # Every session up to this one has its bar, or is known to have had no trade.
    bars_through = models.DateField(null=True, blank=True)
    # While history comes from an exchange, newest first: the oldest day that is done.
    bars_from = models.DateField(null=True, blank=True)
    # The exchange has listed its splits and dividends up to this day.
    actions_through = models.DateField(null=True, blank=True)
    # Tries in a row that found no bar although its market's were in, and when to try again.
    misses = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField()
    news_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.instrument_id} through {self.bars_through}"


class Disagreement(models.Model):
    """Two sources gave different closes for one session. Both are as traded."""

    instrument = models.ForeignKey(
        Instrument, models.CASCADE, related_name="disagreements", verbose_name=_("instrument")
    )
    date = models.DateField(_("date"))
    kept_close = models.DecimalField(_("close kept"), max_digits=14, decimal_places=4)
    kept_source = models.CharField(_("source kept"), max_length=16)
    other_close = models.DecimalField(_("other close"), max_digits=14, decimal_places=4)
    other_source = models.CharField(_("other source"), max_length=16)

    class Meta:
        verbose_name = _("price disagreement")
        verbose_name_plural = _("price disagreements")
        constraints = [
            models.UniqueConstraint(fields=["instrument", "date"], name="one_disagreement_a_day")
        ]

    def __str__(self) -> str:
        return f"{self.date}: {self.kept_close} / {self.other_close}"
