import io
import json
import zipfile
from decimal import Decimal

import pytest
from django.core.management import call_command
from django.urls import reverse

from portfolios.models import Subscriber
from reports.export import ACCOUNT
from reports.models import Report
from tests.factories import make_edition, make_subscriber
from tests.reports.mail.factories import compose, hold, make_analysis

pytestmark = pytest.mark.django_db


@pytest.fixture
def reader(client):
    reader = make_subscriber(language="en")
    client.force_login(reader)
    hold(reader, "0050", 2000, Decimal("47.25")), hold(reader, "LNTN")
    return reader


def export(client):
    return zipfile.ZipFile(io.BytesIO(client.post(reverse("reports:export")).getvalue()))


def test_the_export_has_each_report_as_sent_and_nothing_of_anyone_else(client, reader):
    edition = make_edition()
    make_analysis(edition, "0050")
    _, mail = compose(edition, reader)
    compose(edition, make_subscriber("other@example.com", holds=["9977"]))
    Report.objects.create(edition=make_edition("us"), subscriber=reader)

    archive = export(client)

    account = json.loads(archive.read("account.json"))
    sent, waiting = account["reports"]
    assert [archive.read(name).decode() for name in sent["files"]] == [mail.html, mail.text]
    assert waiting["files"] == []
    assert account["email"] == reader.email
    assert account["holdings"][0] == {"symbol": "0050", "quantity": "2000", "cost": "47.25"}
    assert len(archive.namelist()) == 4


def test_the_exported_holdings_import_again(client, reader, tmp_path):
    file = export(client).extract("holdings.csv", tmp_path)
    call_command("import_holdings", "copy@example.com", file)
    original, copy = (
        set(each.holdings.values_list("instrument", "quantity", "cost"))
        for each in Subscriber.objects.all()
    )
    assert copy == original


def test_no_field_of_an_account_is_forgotten():
    left_out = {field.name for field in Subscriber._meta.fields} - set(ACCOUNT)
    assert left_out == {"id", "password", "is_active", "is_superuser"}


def test_the_sixth_export_in_an_hour_is_refused(client, reader):
    for _ in range(5):
        export(client)
    page = client.post(reverse("reports:export"))
    assert page.status_code == 429
    assert "too many requests" in page.text
