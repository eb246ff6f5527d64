"""What surrounds an instrument's prices. Each row says from when an edition may know it."""

from decimal import Decimal

from django.db import models

from markets.models.instruments import Instrument


class NewsItem(models.Model):
    """A headline or an exchange announcement. An announcement has no URL."""

    instrument = models.ForeignKey(
        Instrument, models.CASCADE, related_name="news_items", db_index=False
    )
    title = models.CharField(max_length=200)
    url = models.URLField(max_length=1000, blank=True)
    source = models.CharField(max_length=16)
    published_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["instrument", "published_at", "title"], name="news_item_stored_once"
            )
        ]

    def __str__(self) -> str:
        return self.title


class ScheduledEvent(models.Model):
    """An announced date. A changed date or amount withdraws the row and adds another."""

    class Type(models.TextChoices):
        EARNINGS = "earnings"
        EX_DIVIDEND = "ex_dividend"

    instrument = models.ForeignKey(Instrument, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=16, choices=Type)
    date = models.DateField(db_index=True)
    amount = models.DecimalField(max_digits=18, decimal_places=8, null=True, blank=True)
    source = models.CharField(max_length=16)
    known_at = models.DateTimeField()
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.date} {self.kind}"

    @property
    def plain_amount(self) -> Decimal | None:
        """The amount without the column's trailing zeros."""
        return None if self.amount is None else Decimal(f"{self.amount.normalize():f}")


class InstitutionalFlow(models.Model):
    """Net shares bought in one session."""

    instrument = models.ForeignKey(Instrument, models.CASCADE, related_name="flows", db_index=False)
    date = models.DateField()
    foreign = models.BigIntegerField()
    trusts = models.BigIntegerField()
    dealers = models.BigIntegerField()
    total = models.BigIntegerField()
    source = models.CharField(max_length=16)
    known_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["instrument", "date"], name="one_flow_a_session")
        ]

    def __str__(self) -> str:
        return f"{self.date} {self.total:+}"


class MonthlyRevenue(models.Model):
    instrument = models.ForeignKey(
        Instrument, models.CASCADE, related_name="revenues", db_index=False
    )
    month = models.DateField()
    thousands_twd = models.BigIntegerField()
    year_on_year_pct = models.DecimalField(max_digits=16, decimal_places=2, null=True, blank=True)
    source = models.CharField(max_length=16)
    known_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["instrument", "month"], name="one_revenue_a_month")
        ]

    def __str__(self) -> str:
        return f"{self.month:%Y-%m} {self.thousands_twd}"
