"""Mail at rest. Rows of `Primer` and `Fragment` never change and are never deleted."""

from typing import ClassVar

from django.db import models

from markets.terms import Language


class Primer(models.Model):
    """A sample of fragments, which later ones in its language are compressed against."""

    language = models.CharField(max_length=8, choices=Language)
    created_at = models.DateTimeField()
    body = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.language} {self.created_at:%Y-%m-%d}"


class Fragment(models.Model):
    """A part that mails share, such as a card. It holds nothing about any reader."""

    digest = models.UUIDField(primary_key=True)
    primer = models.ForeignKey(Primer, models.PROTECT, related_name="+", db_index=False)
    body = models.BinaryField()

    def __str__(self) -> str:
        return str(self.digest)


class StoredMail(models.Model):
    """A mail as it was sent. `body` is empty until the report is composed."""

    FIELDS: ClassVar = ("subject", "symbols", "body")

    subject = models.CharField(max_length=255, blank=True)
    # The symbol of each card, with a space on both sides.
    symbols = models.TextField(blank=True)
    # In the format of `reports.storage`.
    body = models.BinaryField(default=b"")

    class Meta:
        abstract = True
