"""Removing what has served its purpose. Reports, and all that they rest on, are never removed."""

import datetime as dt
import logging

from django.contrib.sessions.models import Session

from council.quota.ledger import prune_replies
from markets import clock
from portfolios.models import CacheEntry, Import, SignInLink

logger = logging.getLogger(__name__)

DRAFT_LIFETIME = dt.timedelta(days=1)


def prune() -> None:
    now = clock.now()
    expired = [
        Session.objects.filter(expire_date__lt=now),
        SignInLink.objects.filter(expires_at__lt=now),
        CacheEntry.objects.filter(expires__lt=now),
        Import.objects.filter(state=Import.State.DRAFT, created_at__lt=now - DRAFT_LIFETIME),
    ]
    rows = sum(each.delete()[0] for each in expired)
    logger.info("Pruned %s raw model replies and %s expired rows", prune_replies(), rows)
