from django.db import models
from django.utils.translation import pgettext_lazy

from markets.models import Edition
from markets.terms import Language


class DepthReading(models.Model):
    """How deep one edition's reasons were in one language. The good ones form the baseline."""

    class State(models.TextChoices):
        GOOD = "good", pgettext_lazy("depth", "Good")
        FALL = "fall", pgettext_lazy("depth", "Below the baseline")
        COLLAPSE = "collapse", pgettext_lazy("depth", "Collapse")
        FEW = "few", pgettext_lazy("depth", "Too few reasons to judge")

    edition = models.ForeignKey(
        Edition, models.CASCADE, related_name="depth_readings", db_index=False
    )
    language = models.CharField(max_length=8, choices=Language)
    state = models.CharField(max_length=8, choices=State)
    reasons = models.PositiveIntegerField()
    median_length = models.FloatField()
    median_facts = models.FloatField()
    baseline_length = models.FloatField(null=True, blank=True)
    baseline_facts = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "language"], name="one_reading_a_language")
        ]

    def __str__(self) -> str:
        return f"{self.edition} {self.language}: {self.state}"
