"""Every URL of the site, opened by a stranger and by a subscriber who is not its owner.

A new URL fails here until `ACCESS` says who may open it.
"""

import datetime as dt
import re
from enum import Enum, auto

import pytest
from django.urls import URLResolver, get_resolver, reverse
from django.utils.regex_helper import normalize

from marketdaily.operations.health import record_heartbeat
from portfolios.importing import history, reading
from portfolios.importing.positions import settle
from portfolios.importing.values import Answers
from portfolios.invitations import create_invitation
from portfolios.models import Holding, Import, Invitation, SignInLink, Subscriber
from portfolios.signin import mint_link
from reports import links
from reports.models import Report
from tests.factories import FRIDAY, make_edition, make_subscriber
from tests.reports.mail.factories import compose, hold, make_analysis

pytestmark = pytest.mark.django_db

OWNED, OWNER = "9977", "owner@example.com"
SECRETS = [OWNER, "31,415", "31415", "271.83"]


class Access(Enum):
    ANYONE = auto()
    # Anyone on a public installation, and subscribers on a private one.
    READERS = auto()
    # Nobody on a private installation.
    PUBLIC_ONLY = auto()
    # Each subscriber gets their own data, whatever the URL names.
    SUBSCRIBERS = auto()
    OWNER = auto()
    # Whoever has a secret, or is halfway through signing in.
    BEARER = auto()
    STAFF = auto()


ACCESS = {
    Access.ANYONE: """
        portfolios:home portfolios:language health schedule_health
        account_login account_request_login_code account_signup account_logout""",
    Access.READERS: "reports:editions reports:edition reports:track_record",
    Access.PUBLIC_ONLY: "reports:feed",
    Access.SUBSCRIBERS: """
        portfolios:search portfolios:holding portfolios:remove_holding portfolios:import
        portfolios:settings portfolios:resubscribe portfolios:delete
        reports:holdings reports:export reports:archive reports:now""",
    Access.OWNER: """
        portfolios:import_preview portfolios:import_undo reports:report reports:evidence""",
    Access.BEARER: """
        account_invitation account_link account_confirm_login_code mfa_authenticate
        reports:unsubscribe reports:mail_webhook""",
    Access.STAFF: "mfa_activate_totp mfa_reauthenticate",
}
ACCESS_BY_NAME = {name: access for access, names in ACCESS.items() for name in names.split()}


def routes(patterns=None, prefix="", namespace=""):
    """Yield the name and the regular expression of each URL."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + each.pattern.regex.pattern.lstrip("^")
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, regex, inner)
        else:
            yield f"{namespace}{each.name or regex}", regex


@pytest.fixture
def urls(settings):
    """Give the owner something behind every kind of URL, and return those URLs by name."""
    settings.FEATURED_SYMBOLS = {"tw": ["9901"], "us": []}
    owner, edition = make_subscriber(OWNER), make_edition(state="done")
    hold(owner, OWNED, 1, 1, stated_on=FRIDAY - dt.timedelta(days=9))
    make_analysis(edition, OWNED), make_analysis(edition, "9901")
    rows = reading.read(f"symbol,shares,cost per share\n{OWNED},31415,271.83".encode())
    history.apply(owner, settle(rows, Answers()))
    draft, (report, _) = history.keep_draft(owner, rows), compose(edition, owner)
    record_heartbeat()
    forged = {
        "account_invitation": create_invitation().url,
        "account_link": mint_link(owner),
        "reports:unsubscribe": links.unsubscribe_url(owner.pk),
    }
    arguments = {
        "portfolios:holding": [OWNED],
        "portfolios:remove_holding": [OWNED],
        "portfolios:import_preview": [draft.pk],
        "portfolios:import_undo": [owner.imports.get(state="applied").pk],
        "reports:report": [report.key],
        "reports:edition": ["tw", FRIDAY],
        "reports:evidence": [edition.pk, OWNED],
        **{name: [url.split("/")[-2][:-2]] for name, url in forged.items()},
    }
    return {name: reverse(name, args=arguments.get(name)) for name in ACCESS_BY_NAME}


def owners_data():
    owned = {"subscriber__email": OWNER}
    return [
        list(Subscriber.objects.filter(email=OWNER).values()),
        list(Invitation.objects.values()),
        *(list(each.objects.filter(**owned).values()) for each in (Holding, Import, SignInLink)),
        Report.objects.filter(**owned).count(),
    ]


def outcome(response):
    if response.status_code == 302 and response.url.startswith(reverse("account_login")):
        return "sign in"
    return {200: "shown", 302: "moved on", 403: "refused", 404: "refused"}[response.status_code]


def visit(client, url, visitor):
    """Return how a GET ends, or a POST where the URL takes no GET, and what both replied."""
    outcomes, text = [], ""
    for send in (client.get, client.post):
        client.logout()
        if visitor:
            client.force_login(visitor)
        response = send(url)
        text += response.getvalue().decode(errors="ignore")
        if response.status_code != 405:
            outcomes.append(outcome(response))
    return outcomes, text


def expected(access, *, signed_in, public):
    opens, closed = {"shown", "moved on"}, {"sign in", "refused"}
    return {
        Access.ANYONE: opens,
        Access.READERS: {"shown"} if public or signed_in else {"sign in"},
        Access.PUBLIC_ONLY: {"shown"} if public else {"refused"},
        Access.SUBSCRIBERS: opens if signed_in else {"sign in"},
        Access.OWNER: {"refused", "moved on"} if signed_in else {"sign in"},
        Access.BEARER: closed | {"moved on"} if signed_in else closed,
        Access.STAFF: {"refused"} if signed_in else {"sign in"},
    }[access]


def test_every_url_is_classified():
    names = {name for name, _ in routes() if not name.startswith("admin:")}
    assert names == set(ACCESS_BY_NAME)


def test_the_owner_does_see_what_the_others_must_not(client, urls):
    client.force_login(Subscriber.objects.get(email=OWNER))
    for name in ["reports:holdings", "portfolios:import_preview", "reports:report"]:
        assert "31,415" in client.get(urls[name]).text
    assert client.get(urls["reports:evidence"]).status_code == 200


@pytest.mark.parametrize("public", [False, True], ids=["private", "public"])
@pytest.mark.parametrize("signed_in", [False, True], ids=["stranger", "another subscriber"])
def test_no_url_shows_or_changes_what_is_someone_elses(client, settings, urls, signed_in, public):
    settings.PUBLIC_SITE = public
    before = owners_data()
    for number, (name, url) in enumerate(urls.items()):
        visitor = make_subscriber(f"other{number}@example.com") if signed_in else None
        outcomes, text = visit(client, url, visitor)

        assert outcomes, name
        assert set(outcomes) <= expected(
            ACCESS_BY_NAME[name], signed_in=signed_in, public=public
        ), name
        assert [secret for secret in SECRETS if secret in text] == [], name
        assert OWNED in url or not re.search(rf"\b{OWNED}\b", text), name
        assert owners_data() == before, name


@pytest.mark.parametrize(
    ("who", "end"), [("stranger", "sign in"), ("subscriber", "refused"), ("admin", "moved on")]
)
def test_no_admin_url_opens_before_totp(client, who, end):
    if who != "stranger":
        is_admin = who == "admin"
        client.force_login(make_subscriber(is_staff=is_admin, is_superuser=is_admin))
    regexes = [regex for name, regex in routes() if name.startswith("admin:")]
    assert len(regexes) > 10
    for regex in regexes:
        template, parameters = normalize(regex)[0]
        url = "/" + template % dict.fromkeys(parameters, 1)
        for response in (client.get(url), client.post(url)):
            assert outcome(response) == end, url
            assert who != "admin" or response.url.startswith(reverse("mfa_activate_totp")), url
