from django.db import models


class Digest(models.Model):
    """Marks a day's digest of flags as sent, so that there is at most one."""

    date = models.DateField(unique=True)

    def __str__(self) -> str:
        return str(self.date)
