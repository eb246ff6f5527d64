from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from markets.models.editions import Edition


class Flag(models.Model):
    """Something that needs a person. A lasting cause has one open flag, across runs."""

    cause = models.CharField(_("cause"), max_length=120)
    message = models.TextField(_("message"))
    urgent = models.BooleanField(_("urgent"), default=False)
    editions = models.ManyToManyField(Edition, through="Sighting", related_name="flags")
    first_seen_at = models.DateTimeField(_("first seen"))
    last_seen_at = models.DateTimeField(_("last seen"))
    alerted_at = models.DateTimeField(_("alerted"), null=True, blank=True)
    reviewed_at = models.DateTimeField(_("reviewed"), null=True, blank=True)
    # An address, so that the record outlives the reviewer's account.
    reviewed_by = models.CharField(_("reviewed by"), max_length=254, blank=True)
    note = models.TextField(_("note"), blank=True)

    class Meta:
        verbose_name = _("flag")
        verbose_name_plural = _("flags")
        constraints = [
            models.UniqueConstraint(
                fields=["cause"], condition=Q(reviewed_at=None), name="one_open_flag_a_cause"
            )
        ]

    def __str__(self) -> str:
        return self.message


class Sighting(models.Model):
    """What a flag said about one run. The flag itself has the latest message."""

    flag = models.ForeignKey(Flag, models.CASCADE, related_name="sightings", db_index=False)
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="sightings")
    message = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["flag", "edition"], name="seen_once_a_run")]

    def __str__(self) -> str:
        return self.message
