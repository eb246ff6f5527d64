"""Signing in, for tests."""

import base64
import re
import time

from allauth.mfa.totp.internal.auth import TOTP
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP as App  # noqa: N811
from django.core import mail

from portfolios.accounts.staff import ENROLLED_KEY
from portfolios.subscribers import enrol, enrol_admin

SECRET = base64.b32encode(b"a secret for testing").decode()


def sign_in_admin(client, email="admin@example.com", language="en"):
    """Sign in an admin who has passed TOTP, on whichever date the test travels to."""
    enrol(email, language=language)
    admin = enrol_admin(email)
    TOTP.activate(admin, SECRET)
    client.force_login(admin)
    session = client.session
    session[ENROLLED_KEY] = 1e12
    session.save()
    return admin


def app_code(secret=SECRET):
    """Return what an authenticator app shows now."""
    return App(base64.b32decode(secret), 6, SHA1(), 30).generate(time.time()).decode()


def mailed_code():
    return re.search(r"\b\d{8}\b", mail.outbox[-1].body)[0]
