from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from markets.terms import Language, Market


class SubscriberManager(BaseUserManager["Subscriber"]):
    def receiving(self, market: str) -> models.QuerySet["Subscriber"]:
        """Return those who may be mailed this market's edition."""
        takes = "takes_tw" if market == Market.TW else "takes_us"
        return self.filter(
            is_active=True, confirmed_at__isnull=False, paused=False, stopped="", **{takes: True}
        )

    def lock(self, *ids: int) -> list[int]:
        """Make others who change these portfolios wait until this transaction ends.

        On SQLite the transaction itself holds the one write lock.
        """
        rows = self.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True)
        return list(rows.values_list("pk", flat=True))


class Subscriber(AbstractBaseUser, PermissionsMixin):
    """A reader or, with `is_staff`, an admin."""

    class Depth(models.TextChoices):
        SIMPLE = "simple", _("Simple")
        STANDARD = "standard", _("Standard")
        DEEP = "deep", _("Deep")

    class Colours(models.TextChoices):
        RED_UP = "red_up", _("Red is up, green is down")
        GREEN_UP = "green_up", _("Green is up, red is down")

    class Stopped(models.TextChoices):
        UNSUBSCRIBED = "unsubscribed", _("Unsubscribed")
        BOUNCED = "bounced", _("Mail bounced")
        COMPLAINED = "complained", _("Reported as spam")

    email = models.EmailField(_("e-mail address"), unique=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True, blank=True)

    language = models.CharField(max_length=8, choices=Language, default=Language.ZH_HANT)
    takes_tw = models.BooleanField(default=True)
    takes_us = models.BooleanField(default=True)
    depth = models.CharField(max_length=8, choices=Depth, default=Depth.STANDARD)
    colours = models.CharField(max_length=8, choices=Colours, default=Colours.RED_UP)
    paused = models.BooleanField(default=False)
    stopped = models.CharField(max_length=12, choices=Stopped, blank=True)

    objects: ClassVar[SubscriberManager] = SubscriberManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("subscriber")
        verbose_name_plural = _("subscribers")
        constraints = [models.UniqueConstraint(Lower("email"), name="one_subscriber_an_address")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.lower()
        if not self.password:
            self.set_unusable_password()
        super().save(*args, **kwargs)
