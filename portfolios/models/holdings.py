from decimal import Decimal

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from markets.models import CorporateAction, Instrument
from portfolios.models.subscribers import Subscriber

MAX_HOLDINGS = 80


class Holding(models.Model):
    """Shares and their average cost in the instrument's currency. With no quantity, a watch."""

    subscriber = models.ForeignKey(Subscriber, models.CASCADE, related_name="holdings")
    instrument = models.ForeignKey(Instrument, models.PROTECT, related_name="holdings")
    quantity = models.DecimalField(max_digits=20, decimal_places=8, null=True, blank=True)
    cost = models.DecimalField(max_digits=20, decimal_places=8, null=True, blank=True)
    # Quantity and cost are in this day's shares; the holding follows any later split.
    stated_on = models.DateField(default=timezone.localdate)
    # Once it has followed one: the day whose shares the subscriber entered, and what each of those
    # has been multiplied by. They let it follow a split that comes late or is corrected.
    entered_on = models.DateField(null=True, blank=True)
    followed_ratio = models.DecimalField(max_digits=20, decimal_places=10, default=Decimal(1))

    class Meta:
        verbose_name = _("holding")
        verbose_name_plural = _("holdings")
        constraints = [
            models.UniqueConstraint(fields=["subscriber", "instrument"], name="held_once"),
            models.CheckConstraint(condition=Q(quantity__gt=0), name="quantity_is_positive"),
            models.CheckConstraint(condition=Q(cost__gte=0), name="cost_is_not_negative"),
        ]

    def __str__(self) -> str:
        return self.instrument.symbol


class SplitNotice(models.Model):
    """A split that a holding has followed, kept until a report has told the subscriber."""

    holding = models.ForeignKey(Holding, models.CASCADE, related_name="split_notices")
    split = models.ForeignKey(CorporateAction, models.CASCADE, related_name="+")
    told = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["holding", "split"], name="followed_once")]

    def __str__(self) -> str:
        return f"{self.holding}: {self.split}"
