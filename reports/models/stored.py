from django.db import models


class StoredMail(models.Model):
    """A mail as it was sent. `body` is empty until the report is composed."""

    subject = models.CharField(max_length=255, blank=True)
    body = models.BinaryField(default=b"")

    class Meta:
        abstract = True
