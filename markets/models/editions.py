from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from markets.facts import FactSheet, MarketContext
from markets.models.instruments import Instrument
from markets.terms import Market


class Edition(models.Model):
    """One run for one market and date. Its state is all that a worker needs to resume it."""

    class Mode(models.TextChoices):
        LIVE = "live", _("Live")
        REPLAY = "replay", _("Replay")
        PREVIEW = "preview", _("Preview")

    class State(models.TextChoices):
        ANALYSING = "analysing", _("Analysing")
        READY = "ready", _("Cards ready")
        SENDING = "sending", _("Sending")
        DONE = "done", _("Done")
        SKIPPED = "skipped", _("Skipped")

    market = models.CharField(max_length=2, choices=Market)
    date = models.DateField()
    mode = models.CharField(max_length=8, choices=Mode, default=Mode.LIVE)
    state = models.CharField(max_length=10, choices=State, default=State.ANALYSING)
    simulated = models.BooleanField(default=False)
    offline = models.BooleanField(default=False)
    # Market data counts up to this moment.
    known_at = models.DateTimeField()
    # When the mail is due, and when it is too late to be useful. A replay never expires.
    send_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True, blank=True)
    # A worker holds the edition until this moment, and renews the claim while it lives.
    claimed_until = models.DateTimeField(null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # The seats' names, fixed before the first one is asked.
    roster = models.JSONField(default=list)
    context = models.JSONField(default=dict)
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("edition")
        verbose_name_plural = _("editions")
        constraints = [
            models.UniqueConstraint(
                fields=["market", "date", "mode"],
                condition=~Q(mode="preview"),
                name="one_edition_a_market_and_day",
            )
        ]

    def __str__(self) -> str:
        kind = "simulated" if self.simulated and self.is_live else self.mode
        return f"{self.market} {self.date} ({kind})"

    @property
    def is_live(self) -> bool:
        return self.mode == self.Mode.LIVE

    @property
    def is_replay(self) -> bool:
        """True for any run of a past date, which a preview can be too."""
        return not self.is_live and self.expires_at is None

    @property
    def market_context(self) -> MarketContext:
        return MarketContext.model_validate(self.context)


class Stage(models.Model):
    """When one part of an edition's work ran. Stages may overlap."""

    class Name(models.TextChoices):
        FEEDS = "feeds", _("Feeds")
        FACTS = "facts", _("Fact sheets")
        COUNCIL = "council", _("Council and judge")
        CARDS = "cards", _("Writer and audit")
        DELIVERY = "delivery", _("Delivery")

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="stages")
    name = models.CharField(max_length=10, choices=Name)
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "name"], name="one_row_a_stage")]

    def __str__(self) -> str:
        return self.name


class Sheet(models.Model):
    """The stored fact sheet of one instrument in one edition."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="sheets", db_index=False)
    instrument = models.ForeignKey(Instrument, models.PROTECT, related_name="sheets")
    data = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "instrument"], name="one_sheet_an_edition")
        ]

    def __str__(self) -> str:
        return self.facts.symbol

    @cached_property
    def facts(self) -> FactSheet:
        return FactSheet.model_validate(self.data)
