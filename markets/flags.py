"""Raising a flag, from any app."""

import logging

from django.db import transaction

from markets import clock
from markets.models import Edition, Flag

logger = logging.getLogger(__name__)


@transaction.atomic
def raise_flag(
    cause: str, message: str, *, edition: Edition | None = None, urgent: bool = False
) -> Flag:
    """Open the flag of this cause, or add this sighting to the one that is open.

    `cause` is a stable key such as `feed_down:twse`, and `message` one sentence for the admin,
    with no key, address or holding in it. An urgent flag is mailed at once, once per edition that
    it hits; the others wait for the daily digest. A run is not flagged again for a reviewed cause.
    """
    if edition and (seen := edition.flags.filter(cause=cause).exclude(reviewed_at=None).first()):
        return seen
    now = clock.now()
    sighting = {"message": message, "last_seen_at": now}
    flag, is_new = Flag.objects.update_or_create(
        cause=cause,
        reviewed_at=None,
        defaults=sighting,
        create_defaults={**sighting, "first_seen_at": now},
    )
    hits_new_edition = False
    if edition:
        said = {"message": message}
        _, hits_new_edition = flag.sightings.update_or_create(edition=edition, defaults=said)
    # A replay or a preview is watched by whoever started it, and wakes nobody.
    if urgent and (edition is None or edition.is_live) and (hits_new_edition or not flag.urgent):
        flag.urgent, flag.alerted_at = True, None
        flag.save(update_fields=["urgent", "alerted_at"])
    if is_new or hits_new_edition:
        logger.warning("Flag raised: %s", cause)
    return flag
