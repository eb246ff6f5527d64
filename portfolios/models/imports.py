from django.db import models

from markets import clock
from portfolios.models.subscribers import Subscriber


class Import(models.Model):
    """A file that waits in the preview, or the last one applied. The file itself is not kept."""

    class State(models.TextChoices):
        DRAFT = "draft"
        APPLIED = "applied"

    subscriber = models.ForeignKey(Subscriber, models.CASCADE, related_name="imports")
    state = models.CharField(max_length=8, choices=State)
    created_at = models.DateTimeField(default=clock.now)
    # A draft's rows, and the reader's answers to what they left open.
    reading = models.JSONField(default=dict)
    answers = models.JSONField(default=dict)
    # Each holding that an applied import touched, before and after.
    changes = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscriber", "state"], name="one_import_a_state")
        ]

    def __str__(self) -> str:
        return f"{self.state} import {self.pk}"
