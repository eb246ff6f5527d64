from django.db import models
from django.utils.translation import gettext_lazy as _

from markets.facts import listed_name
from markets.languages import active_language
from markets.terms import Kind, Market


class InstrumentQuerySet(models.QuerySet["Instrument"]):
    def holdable(self) -> "InstrumentQuerySet":
        return self.exclude(kind__in=[Kind.INDEX, Kind.FX])


class Instrument(models.Model):
    class History(models.TextChoices):
        UNWANTED = "unwanted", _("Not requested")
        LOADING = "loading", _("Loading")
        READY = "ready", _("Ready")

    symbol = models.CharField(max_length=16, unique=True)
    market = models.CharField(max_length=2, choices=Market)
    exchange = models.CharField(max_length=16)
    name = models.CharField(max_length=255, blank=True)
    name_zh = models.CharField(max_length=255, blank=True)
    kind = models.CharField(max_length=16, choices=Kind)
    sector = models.CharField(max_length=64, blank=True)
    home_share = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="receipts"
    )
    history = models.CharField(max_length=8, choices=History, default=History.UNWANTED)
    delisted_on = models.DateField(null=True, blank=True)
    simulated = models.BooleanField(default=False)

    objects = InstrumentQuerySet.as_manager()

    class Meta:
        verbose_name = _("instrument")
        verbose_name_plural = _("instruments")

    def __str__(self) -> str:
        return f"{self.symbol} {self.display_name}"

    @property
    def display_name(self) -> str:
        return listed_name(self.name, self.name_zh, active_language())

    @property
    def currency(self) -> str:
        return Market(self.market).currency
