from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from markets.models.instruments import Instrument
from markets.terms import Market


class Bar(models.Model):
    """One closed session, as its source gave it."""

    instrument = models.ForeignKey(Instrument, models.CASCADE, related_name="bars", db_index=False)
    date = models.DateField()
    open = models.DecimalField(max_digits=14, decimal_places=4)
    high = models.DecimalField(max_digits=14, decimal_places=4)
    low = models.DecimalField(max_digits=14, decimal_places=4)
    close = models.DecimalField(max_digits=14, decimal_places=4)
    volume = models.BigIntegerField()
    source = models.CharField(max_length=16)
    # Splits dated up to this day are in the prices already. Null: the prices are as traded.
    adjusted_through = models.DateField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["instrument", "date"], name="one_bar_a_session"),
            models.CheckConstraint(condition=Q(close__gt=0), name="bar_close_is_positive"),
        ]

    def __str__(self) -> str:
        return f"{self.instrument_id} {self.date}"


class CorporateAction(models.Model):
    """`date` is the first session at the new price."""

    class Type(models.TextChoices):
        # New shares per old share: also a reverse split, stock dividend or capital reduction.
        SPLIT = "split", _("Split")
        # Cash per share, as the share traded then.
        DIVIDEND = "dividend", _("Cash dividend")

    instrument = models.ForeignKey(Instrument, models.CASCADE, related_name="actions")
    date = models.DateField()
    kind = models.CharField(max_length=16, choices=Type)
    value = models.DecimalField(max_digits=18, decimal_places=8)
    source = models.CharField(max_length=16)

    class Meta:
        verbose_name = _("corporate action")
        verbose_name_plural = _("corporate actions")
        constraints = [
            models.UniqueConstraint(
                fields=["instrument", "date", "kind"], name="one_action_of_a_kind_a_day"
            ),
            models.CheckConstraint(condition=Q(value__gt=0), name="action_value_is_positive"),
        ]

    def __str__(self) -> str:
        return f"{self.date} {self.kind} {self.value}"


class Closure(models.Model):
    """A closed day that the published calendar lacks, such as a typhoon day."""

    market = models.CharField(max_length=2, choices=Market)
    date = models.DateField()
    reason = models.CharField(max_length=100)
    confirmed = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("market closure")
        verbose_name_plural = _("market closures")
        constraints = [models.UniqueConstraint(fields=["market", "date"], name="one_closure_a_day")]

    def __str__(self) -> str:
        return f"{self.market} {self.date}: {self.reason}"
