import datetime as dt
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from audits.models import Finding
from council.models import CalibrationTable, Summary
from marketdaily.console.site import site
from markets import clock
from markets.flags import raise_flag
from portfolios.invitations import create_invitation
from portfolios.models import Subscriber
from reports.models import Report
from simulator.calibration import calibrate_history
from simulator.history import build_history
from simulator.market import populate
from tests.factories import FRIDAY, make_subscriber, taipei
from tests.marketdaily.console.reading import chart, exported, parse, rows, text, url

TRENDS = ["index", "disagreement", "calibration", "seats", "quality"]
LISTS = [f"{each._meta.app_label}_{each._meta.model_name}_changelist" for each in site._registry]
RUN = ["change", "seats", "findings", "deliveries"]


def grow(instruments, *, end, sessions):
    """Add editions, each with a report and a finding for each instrument, and return the last."""
    for edition in build_history(instruments, end=end, sessions=sessions):
        raise_flag(f"cause-{edition.pk}", "Something happened.", edition=edition)
        create_invitation()
        for sheet in edition.sheets.all():
            reader = make_subscriber(f"reader{sheet.pk}@example.com", holds=[sheet.facts.symbol])
            Report.objects.create(edition=edition, subscriber=reader)
            about = {"edition": edition, "sheet": sheet, "language": "en"}
            Finding.objects.create(name="stale", severity="high", created_at=clock.now(), **about)
    calibrate_history()
    return edition


def pages(edition):
    return {
        **{name: url(name) for name in TRENDS + LISTS},
        **{part: url(f"markets_edition_{part}", edition.pk) for part in RUN},
        "flag": url("markets_flag_change", edition.flags.last().pk),
        "table": url("calibration_table", CalibrationTable.objects.last().pk),
    }


def queries(client, targets):
    counts = {}
    for name, target in targets.items():
        assert client.get(target).status_code == 200
        with CaptureQueriesContext(connection) as captured:
            client.get(target)
        counts[name] = len(captured)
    return counts


def test_the_site_passes_djangos_checks():
    assert site.check(None) == []


@pytest.mark.parametrize("name", TRENDS + LISTS)
def test_a_new_installation_shows_every_page(admin, name):
    assert "No mail leaves" in text(admin.get(url(name)))


def test_with_history_pages_fill_export_translate_and_keep_their_query_count(admin):
    market = populate(4, 4, FRIDAY, 140)
    with clock.simulated(taipei(FRIDAY, 22)):
        earlier = FRIDAY - dt.timedelta(days=14)
        small = queries(
            admin, pages(grow([*market.tw[:2], *market.us[:2]], end=earlier, sessions=1))
        )
        targets = pages(grow(market.instruments, end=FRIDAY, sessions=4))
        assert queries(admin, targets) == small

        for target in targets.values():
            page = parse(admin.get(target))
            assert not page.css("script:not([src]):not([type='application/json'])")
            assert all(each.attributes["src"].startswith("/") for each in page.css("[src]"))
            for link in page.css("a.c-export"):
                href = link.attributes["href"]
                assert exported(admin.get(target + href if href.startswith("?") else href))

        for summary in Summary.objects.all():
            page = admin.get(url("calibration"), {"source": summary.source})
            drawn = chart(page, "reliability")["Came true"].values()
            stored = [each.realised.value * 100 for each in summary.record.reliability]
            assert list(drawn) == pytest.approx(stored, abs=0.051)
            assert len(rows(page, "seat-hits")) == (9 if summary.source == "simulated" else 0)
        assert Summary.objects.count() == 2

        Subscriber.objects.filter(is_staff=True).update(language="zh-hant")
        for name, target in targets.items():
            headings = parse(admin.get(target)).css("h1, h2, #nav-sidebar-apps a span:last-of-type")
            english = [
                each.text() for each in headings if re.fullmatch(r"[A-Za-z ]+", each.text().strip())
            ]
            assert english == [], name
