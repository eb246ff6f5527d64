from django.db import models
from django.db.models import Q

from markets.models import Sheet
from markets.terms import Action, Structure, Volatility


class Call(models.Model):
    """An action that readers were shown, with the confidence that was stated for it."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="call")
    action = models.CharField(max_length=4, choices=Action)
    rule_action = models.CharField(max_length=4, choices=Action)
    structure = models.CharField(max_length=5, choices=Structure)
    volatility = models.CharField(max_length=6, choices=Volatility)
    backers = models.PositiveSmallIntegerField()
    roster_size = models.PositiveSmallIntegerField()
    dissent = models.PositiveSmallIntegerField(null=True, blank=True)
    # Fractions. Null until there is a calibration table.
    confidence = models.DecimalField(max_digits=4, decimal_places=3, null=True, blank=True)
    base_rate = models.DecimalField(max_digits=4, decimal_places=3, null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(confidence__lte=0.75), name="confidence_is_capped")
        ]

    def __str__(self) -> str:
        return f"{self.sheet}: {self.action}"
