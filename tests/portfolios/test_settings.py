import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.urls import reverse
from django.views.defaults import server_error

from portfolios.models import Holding, Subscriber
from reports.models import Report
from tests.factories import make_edition, make_subscriber

pytestmark = pytest.mark.django_db


@pytest.fixture
def reader(client):
    reader = make_subscriber(language="en", holds=["9901"])
    client.force_login(reader)
    return reader


def test_settings_decide_the_editions_and_the_sites_language(client, reader):
    chosen = {"takes_us": "on", "depth": "deep", "language": "zh-hant", "colours": "green_up"}
    page = client.post(reverse("portfolios:settings"), chosen | {"is_staff": "on"}, follow=True)

    assert "設定已儲存" in page.text
    assert '<body class="green_up">' in page.text
    assert not Subscriber.objects.receiving("tw").exists()
    assert Subscriber.objects.receiving("us").get(is_staff=False).depth == "deep"


def test_a_setting_that_does_not_exist_is_refused(client, reader):
    page = client.post(reverse("portfolios:settings"), {"depth": "x", "language": "fr"})
    assert "Select a valid choice" in page.text
    assert Subscriber.objects.receiving("tw").get().language == "en"


@pytest.mark.parametrize(
    ("state", "told"),
    [
        ({"stopped": "unsubscribed"}, "You have unsubscribed"),
        ({"stopped": "bounced"}, "bounced"),
        ({"stopped": "complained"}, "as spam"),
        ({"paused": True}, "are paused"),
    ],
)
def test_a_reader_who_gets_no_mail_is_told_why_and_can_start_again(client, reader, state, told):
    Subscriber.objects.update(**state)
    assert told in client.get(reverse("portfolios:settings")).text
    assert not Subscriber.objects.receiving("tw").exists()
    client.post(reverse("portfolios:resubscribe"))
    assert Subscriber.objects.receiving("tw").get() == reader


def test_deleting_an_account_takes_its_data_and_nobody_elses(client, reader):
    other, edition = make_subscriber("other@example.com", holds=["9901"]), make_edition()
    for each in (reader, other):
        Report.objects.create(edition=edition, subscriber=each)
        EmailAddress.objects.create(user=each, email=each.email)
    client.get(reverse("portfolios:delete"))
    assert Subscriber.objects.count() == 2

    page = client.post(reverse("portfolios:delete"), follow=True)

    assert "are deleted" in page.text
    assert Subscriber.objects.get() == EmailAddress.objects.get().user == other
    assert Holding.objects.get().subscriber == Report.objects.get().subscriber == other


def test_a_visitor_switches_language_and_stays_on_the_page(client):
    switch = {"language": "zh-hant", "next": reverse("account_login")}
    assert "寄驗證碼給我" in client.post(reverse("portfolios:language"), switch, follow=True).text


def test_a_subscribers_switch_is_kept_for_the_mail(client, reader):
    client.post(reverse("portfolios:language"), {"language": "zh-hant"})
    client.post(reverse("portfolios:language"), {"language": "fr"})
    assert Subscriber.objects.get().language == "zh-hant"


@pytest.mark.parametrize("public", [True, False])
def test_the_front_page_offers_sign_up_only_on_a_public_site(client, settings, public):
    settings.PUBLIC_SITE = public
    assert (reverse("account_signup") in client.get("/").text) is public


def test_errors_get_the_sites_own_pages(client, reader):
    assert "no such page" in client.get("/nowhere/").text
    assert "not open to you" in client.get("/admin/").text
    assert "form has expired" in Client(enforce_csrf_checks=True).post("/accounts/login/").text


def test_the_page_of_a_crash_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = server_error(rf.get("/")).text
    assert "went wrong on our side" in page
    assert "No mail leaves" not in page


def test_the_only_admin_cannot_delete_their_account(client):
    admin = make_subscriber("admin@example.com", is_staff=True, language="en")
    client.force_login(admin)
    assert "only admin" in client.post(reverse("portfolios:delete"), follow=True).text

    other = make_subscriber("other@example.com", is_staff=True)
    client.post(reverse("portfolios:delete"))
    assert list(Subscriber.objects.filter(is_staff=True)) == [other]
