import re
import smtplib
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from markets.models import Flag
from portfolios.invitations import create_invitation
from portfolios.models import Subscriber
from portfolios.subscribers import enrol
from tests.factories import make_subscriber
from tests.portfolios.accounts import mailed_code

pytestmark = pytest.mark.django_db

LOGIN, CODE = "/accounts/login/", "/accounts/code/"


def join(client, email, page=LOGIN):
    client.post(page, {"email": email})
    return client.post(CODE, {"code": mailed_code()})


def signed_in(client):
    return Subscriber.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_a_newcomer_to_a_public_site_gets_reports_only_after_the_code(client, settings):
    settings.PUBLIC_SITE = True
    client.post(reverse("account_signup"), {"email": "new@example.com"})
    assert not Subscriber.objects.receiving("tw").exists()

    response = client.post(CODE, {"code": mailed_code()})

    assert response.url == reverse("reports:holdings")
    assert list(Subscriber.objects.receiving("tw")) == [signed_in(client)]
    assert not signed_in(client).has_usable_password()


@pytest.mark.parametrize(
    ("asked", "language", "colours", "subject"),
    [("zh-TW", "zh-hant", "red_up", "驗證碼"), ("en-GB", "en", "green_up", "MarketDaily code")],
)
def test_a_newcomer_starts_in_the_browsers_language(
    settings, mailoutbox, asked, language, colours, subject
):
    settings.PUBLIC_SITE = True
    client = Client(headers={"accept-language": asked})
    join(client, "new@example.com")
    assert (signed_in(client).language, signed_in(client).colours) == (language, colours)
    assert subject in mailoutbox[0].subject
    assert mailed_code() in mailoutbox[0].alternatives[0].content


def test_a_subscriber_made_by_the_operator_signs_in_with_any_capitals(client):
    reader = enrol("Reader@Example.com")
    join(client, " READER@example.COM ")
    assert signed_in(client) == reader
    assert Subscriber.objects.get().confirmed_at == reader.confirmed_at


def test_a_code_typed_in_full_width_digits_is_accepted(client):
    reader = make_subscriber()
    client.post(LOGIN, {"email": reader.email})
    client.post(CODE, {"code": "".join(chr(0xFF10 + int(digit)) for digit in mailed_code())})
    assert signed_in(client) == reader


@pytest.mark.parametrize(
    ("target", "reached"), [("/settings/",) * 2, ("//example.org/", "/holdings/")]
)
def test_signing_in_leads_on_only_within_the_site(client, target, reached):
    page = client.post(LOGIN, {"email": make_subscriber().email, "next": target}).url
    assert client.post(page, {"code": mailed_code()}).url == reached


@pytest.mark.parametrize("public", [True, False])
def test_members_and_strangers_see_the_same_pages(settings, mailoutbox, public):
    settings.PUBLIC_SITE = public
    make_subscriber("member@example.com")
    make_subscriber("barred@example.com", is_active=False)

    def seen(email):
        client = Client()
        pages = [client.post(LOGIN, {"email": email}, follow=True)]
        pages += [client.post(CODE, {"code": "0"}, follow=True) for _ in range(3)]
        texts = [re.sub(r'value="\w{64}"', "", page.text).replace(email, "") for page in pages]
        return texts, [page.redirect_chain for page in pages]

    assert seen("member@example.com") == seen("nobody@example.com") == seen("barred@example.com")
    assert len(mailoutbox) == 3


@pytest.mark.parametrize("page", [LOGIN, "/accounts/signup/"])
def test_nobody_joins_a_private_site_uninvited(client, mailoutbox, page):
    client.post(page, {"email": "new@example.com"})
    assert not Subscriber.objects.exists()
    assert "invitation link" in mailoutbox[0].body


def test_an_invitation_is_spent_by_joining_and_not_by_a_look_or_a_typo(client):
    url = create_invitation().url
    Client().get(url)
    client.post(url, {"email": "typo@example.com"})
    join(client, "new@example.com", url)

    assert [each.email for each in Subscriber.objects.receiving("us")] == ["new@example.com"]
    assert "no longer valid" in Client().get(url).text


def test_of_two_people_with_one_invitation_only_the_first_gets_in():
    url, first, second = create_invitation().url, Client(), Client()
    second.post(url, {"email": "second@example.com"})
    late_code = mailed_code()
    join(first, "first@example.com", url)

    page = second.post(CODE, {"code": late_code}, follow=True)

    assert "no longer valid" in page.text
    assert signed_in(second) is None
    assert Subscriber.objects.get(email="second@example.com").confirmed_at is None


def test_a_member_who_follows_an_invitation_does_not_spend_it(client):
    invitation = create_invitation()
    join(client, make_subscriber().email, invitation.url)
    invitation.refresh_from_db()
    assert signed_in(client)
    assert invitation.is_open


def test_the_invite_command_prints_a_link_that_expires(client, capsys):
    call_command("invite", "--days", "2")
    url = capsys.readouterr().out.strip()
    assert "Create your account" in client.get(url).text
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        assert client.get(url).status_code == 404
    with pytest.raises(CommandError, match="--uses"):
        call_command("invite", "--uses", "0")


def test_an_abandoned_sign_up_is_forgotten(client, settings):
    settings.PUBLIC_SITE = True
    client.post(LOGIN, {"email": "typo@example.com"})
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        join(client, "new@example.com")
    assert [each.email for each in Subscriber.objects.all()] == ["new@example.com"]


def test_a_code_is_void_after_three_wrong_tries(client):
    client.post(LOGIN, {"email": make_subscriber().email})
    for code in ["1", "2", "3", mailed_code()]:
        client.post(CODE, {"code": code})
    assert signed_in(client) is None


def test_a_code_is_void_after_ten_minutes(client):
    client.post(LOGIN, {"email": make_subscriber().email})
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        client.post(CODE, {"code": mailed_code()})
    assert signed_in(client) is None


def test_one_address_gets_three_mails_a_minute_counted_in_the_database(mailoutbox):
    spellings = ["a@example.com", "A@example.com", "a@EXAMPLE.com", "A@EXAMPLE.COM"]
    pages = [Client().post(LOGIN, {"email": email}) for email in spellings]
    assert len(mailoutbox) == 3
    assert "Too many attempts" in pages[-1].text

    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM cache")
    Client().post(LOGIN, {"email": spellings[0]})
    assert len(mailoutbox) == 4


def test_strangers_cannot_use_up_a_private_sites_mail(client, mailoutbox):
    for number in range(12):
        visitor = Client(REMOTE_ADDR=f"127.0.1.{number}")
        assert visitor.post(LOGIN, {"email": f"stranger{number}@example.com"}).url == CODE
    assert len(mailoutbox) == 10
    join(client, make_subscriber().email)
    assert signed_in(client)


def test_strangers_cannot_use_up_a_public_sites_mail(client, settings, mailoutbox):
    settings.PUBLIC_SITE = True
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"newcomer_code": "2/d/key"}

    def is_told_full(email):
        return "Sign-up is full" in Client().post(LOGIN, {"email": email}, follow=True).text

    assert [is_told_full(f"new{n}@example.com") for n in range(3)] == [False, False, True]
    assert is_told_full(make_subscriber("member@example.com").email)
    join(client, "invited@example.com", create_invitation().url)
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert not is_told_full("late@example.com")

    mailed = [mail.to[0].partition("@")[0] for mail in mailoutbox]
    assert mailed == ["new0", "new1", "member", "invited", "late"]
    assert "MAIL_NEWCOMER_LIMIT" in Flag.objects.get().message


def test_one_client_gets_ten_mails_a_minute(client, settings, mailoutbox):
    settings.PUBLIC_SITE = True
    for number in range(12):
        client.post(LOGIN, {"email": f"reader{number}@example.com"})
    assert len(mailoutbox) == 10


def test_a_mail_that_cannot_be_sent_is_told_and_flagged_without_the_address(client, monkeypatch):
    def refuse(self, messages):
        raise smtplib.SMTPRecipientsRefused({"reader@example.com": (550, b"no")})

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
    page = client.post(LOGIN, {"email": make_subscriber().email})
    assert "could not send" in page.text
    assert "reader@" not in Flag.objects.get(cause="signin_mail").message


@pytest.mark.parametrize("leaves", [True, False])
def test_the_sign_in_page_says_when_no_mail_leaves(client, settings, leaves):
    settings.MAIL_LEAVES = leaves
    assert ("will not reach your inbox" in client.get(LOGIN).text) is not leaves


@pytest.mark.parametrize("email", ["", "reader", "a@example.com\nBcc: b@example.com", "a\0@b.c"])
def test_what_is_not_an_address_is_refused(client, settings, mailoutbox, email):
    settings.PUBLIC_SITE = True
    assert "errorlist" in client.post(LOGIN, {"email": email}).text
    assert not mailoutbox
    assert not Subscriber.objects.exists()


def test_only_a_post_signs_out(client):
    client.force_login(make_subscriber())
    client.get(reverse("account_logout"))
    assert signed_in(client)
    client.post(reverse("account_logout"))
    assert signed_in(client) is None
