import json
import re
from datetime import timedelta

import pytest
import time_machine
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from portfolios.models import SignInLink, Subscriber
from portfolios.signin import mint_link
from portfolios.subscribers import enrol, enrol_admin
from tests.factories import make_subscriber
from tests.portfolios.accounts import SECRET, app_code, mailed_code, sign_in_admin

pytestmark = pytest.mark.django_db

TOTP_PAGE, AGAIN, ENROL = "/accounts/totp/", "/accounts/totp/again/", "/accounts/totp/enrol/"


@pytest.fixture
def admin():
    enrol("admin@example.com", language="en")
    return enrol_admin("admin@example.com")


@pytest.fixture
def admin_link(capsys):
    def run(*arguments):
        call_command("admin_link", *arguments)
        return capsys.readouterr().out.strip()

    return run


def console_leads_to(client):
    response = client.get("/admin/")
    return "/admin/" if response.status_code == 200 else response.url.partition("?")[0]


def test_a_new_admin_enrols_before_seeing_the_console(client, admin, admin_link):
    client.post(admin_link("Admin@Example.com"))
    assert console_leads_to(client) == ENROL
    secret = re.search(r"<code>(\w+)</code>", client.get(ENROL).text)[1]
    client.post(ENROL, {"code": "12345"})
    assert console_leads_to(client) == ENROL

    client.post(ENROL, {"code": app_code(secret)})

    assert console_leads_to(client) == "/admin/"
    assert secret not in json.dumps([Authenticator.objects.get().data, dict(client.session)])
    assert client.get(ENROL).url == "/admin/"


@pytest.mark.parametrize("way", ["link", "mail"])
def test_neither_a_link_nor_a_mailed_code_skips_totp(client, admin, way):
    TOTP.activate(admin, SECRET)
    if way == "link":
        response = client.post(mint_link(admin))
    else:
        client.post("/accounts/login/", {"email": admin.email})
        response = client.post("/accounts/code/", {"code": mailed_code()})
    assert response.url == TOTP_PAGE
    assert console_leads_to(client) == "/accounts/login/"

    client.post(TOTP_PAGE, {"code": app_code()})
    assert console_leads_to(client) == "/admin/"


def test_a_totp_form_without_a_code_lets_nobody_in(client, admin):
    TOTP.activate(admin, SECRET)
    client.post(mint_link(admin))
    assert client.post(TOTP_PAGE).status_code < 500
    assert console_leads_to(client) == "/accounts/login/"


def test_an_app_code_works_once(admin):
    TOTP.activate(admin, SECRET)
    code, clients = app_code(), [Client(), Client()]
    for client in clients:
        client.post(mint_link(admin))
        client.post(TOTP_PAGE, {"code": code})
    assert [console_leads_to(client) for client in clients] == ["/admin/", "/accounts/login/"]


def test_guessing_app_codes_is_cut_off(client, admin):
    TOTP.activate(admin, SECRET)
    client.post(mint_link(admin))
    for _ in range(5):
        client.post(TOTP_PAGE, {"code": "1"})
    assert "Too many attempts" in client.post(TOTP_PAGE, {"code": app_code()}).text


def test_a_session_that_has_not_passed_totp_today_is_asked(client, admin):
    client.force_login(admin)
    TOTP.activate(admin, SECRET)
    assert console_leads_to(client) == AGAIN
    assert client.post(f"{AGAIN}?next=/admin/", {"code": app_code()}).url == "/admin/"
    assert console_leads_to(client) == "/admin/"
    with time_machine.travel(timezone.now() + timedelta(hours=13)):
        assert console_leads_to(client) == AGAIN


def test_djangos_own_admin_sign_in_takes_no_password(client, admin):
    admin.set_password("a password")
    admin.save()
    client.post("/admin/login/", {"username": admin.email, "password": "a password"})
    assert "_auth_user_id" not in client.session


def test_a_link_survives_a_look_and_works_once(client, admin):
    url = mint_link(admin)
    assert url.split("/")[-2] not in SignInLink.objects.get().digest
    assert [Client().get(url).status_code, Client().head(url).status_code] == [200, 200]
    assert client.post(url).url == "/admin/"
    assert "no longer works" in Client().post(url).text


def test_a_link_expires(client, admin):
    url = mint_link(admin)
    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        assert client.post(url).status_code == 404


def test_a_link_replaces_whoever_was_signed_in_and_confirms_no_address(client, admin):
    client.force_login(admin)
    reader = make_subscriber(confirmed_at=None)
    assert client.post(mint_link(reader)).url == "/holdings/"
    assert client.session["_auth_user_id"] == str(reader.pk)
    assert Subscriber.objects.get(pk=reader.pk).confirmed_at is None


def test_resetting_totp_ends_old_sessions_and_links(client, admin_link):
    admin = sign_in_admin(client)
    old_link, new_phone = mint_link(admin), Client()

    new_phone.post(admin_link(admin.email, "--reset-totp"))

    assert console_leads_to(new_phone) == ENROL
    assert console_leads_to(client) == "/accounts/login/"
    assert Client().post(old_link).status_code == 404


@pytest.mark.parametrize("email", ["reader@example.com", "nobody@example.com"])
def test_admin_link_makes_nobody_an_admin(admin_link, email):
    make_subscriber()
    with pytest.raises(CommandError, match="not an admin's address"):
        admin_link(email)
    assert not SignInLink.objects.exists()


@pytest.mark.parametrize(
    ("simulated", "site_url", "reached"),
    [
        (True, "http://127.0.0.1:8000", "/admin/"),
        (False, "http://127.0.0.1:8000", ENROL),
        (True, "https://example.com", ENROL),
    ],
)
def test_only_a_demo_on_loopback_waives_totp(client, settings, admin, simulated, site_url, reached):
    settings.SIMULATED, settings.SITE_URL = simulated, site_url
    client.post(mint_link(admin, trusted=True).removeprefix(site_url))
    assert console_leads_to(client) == reached


def test_a_demo_session_counts_for_nothing_once_the_site_is_real(client, settings, admin):
    settings.SIMULATED = True
    client.post(mint_link(admin, trusted=True))
    settings.SIMULATED = False
    assert console_leads_to(client) == ENROL
