import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from markets import clock
from portfolios.models.subscribers import Subscriber


def new_token() -> str:
    return secrets.token_urlsafe(24)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(uses_left__gt=0, expires_at__gt=clock.now())


class Invitation(models.Model):
    """A link that lets people join a private installation."""

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    note = models.CharField(_("note"), max_length=200, blank=True)
    uses_left = models.PositiveIntegerField(_("uses left"), default=1)
    created_at = models.DateTimeField(_("created"), default=clock.now, editable=False)
    expires_at = models.DateTimeField(_("expires"))

    objects = InvitationQuerySet.as_manager()

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note or f"{self.created_at:%Y-%m-%d}"

    @property
    def url(self) -> str:
        return f"{settings.SITE_URL}{reverse('account_invitation', args=[self.token])}"

    @property
    def is_open(self) -> bool:
        return self.uses_left > 0 and self.expires_at > clock.now()


class SignInLink(models.Model):
    """A link that signs someone in once. Only a digest of its token is kept."""

    digest = models.CharField(max_length=64, unique=True)
    subscriber = models.ForeignKey(Subscriber, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()
    trusted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"link until {self.expires_at}"


class CacheEntry(models.Model):
    """The table of Django's database cache, as a model so that `migrate` makes it."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "cache"

    def __str__(self) -> str:
        return self.cache_key
