"""The local outbox: one .eml file a mail, in the home folder. Nothing in it has been delivered."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone
from django.utils.text import slugify


def folder() -> Path:
    return Path(settings.MARKETDAILY_HOME) / "outbox"


def write(message: EmailMessage, *, prefix: str) -> None:
    """Write the file whole or not at all. The same prefix and Message-ID give the same file."""
    mime = message.message()
    recipient = slugify(message.recipients()[0].replace("@", "-at-").replace(".", "-"))[:80]
    digest = hashlib.sha256(str(mime["Message-ID"]).encode()).hexdigest()[:12]
    folder().mkdir(mode=0o700, exist_ok=True)
    draft = folder() / f".{digest}.part"
    draft.write_bytes(mime.as_bytes())
    draft.replace(folder() / f"{prefix}-{recipient}-{digest}.eml")


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        addressed = [message for message in email_messages if message.recipients()]
        for message in addressed:
            write(message, prefix=f"{timezone.localtime():%Y-%m-%d-%H%M%S}")
        return len(addressed)
