from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from markets.models import Edition, Sheet
from markets.terms import Language


class FindingQuerySet(models.QuerySet["Finding"]):
    def blocking(self) -> "FindingQuerySet":
        return self.filter(severity=Finding.Severity.HIGH, shadow=False)


class Finding(models.Model):
    """One check that failed, or one repair that was made, in an edition."""

    class Severity(models.TextChoices):
        HIGH = "high", pgettext_lazy("severity", "High")
        LOW = "low", pgettext_lazy("severity", "Low")
        REPAIR = "repair", pgettext_lazy("severity", "Repaired")

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="findings")
    # Null where the finding is about a report.
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, blank=True, related_name="findings")
    # No foreign key: the finding outlives the account, and then names nobody.
    subscriber_id = models.PositiveBigIntegerField(null=True, blank=True)
    language = models.CharField(max_length=8, choices=Language, blank=True)
    role = models.CharField(max_length=16, blank=True)
    name = models.CharField(max_length=40)
    severity = models.CharField(max_length=6, choices=Severity)
    shadow = models.BooleanField(default=False)
    crashed = models.BooleanField(default=False)
    detail = models.TextField(blank=True)
    # As the model wrote it: never safe to show unescaped.
    draft = models.TextField(blank=True)
    model = models.CharField(max_length=128, blank=True)
    attempt = models.PositiveSmallIntegerField(default=1)
    created_at = models.DateTimeField()

    objects = FindingQuerySet.as_manager()

    class Meta:
        verbose_name = _("finding")
        verbose_name_plural = _("findings")

    def __str__(self) -> str:
        return f"{self.name} ({self.severity})"
