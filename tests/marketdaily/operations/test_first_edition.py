"""The README's steps, from an empty home folder to an edition that a mail service accepts."""

import json
import re
import stat

import httpx

from markets import clock
from simulator.feeds import serve_feeds
from simulator.mail import MailService
from simulator.vendors import simulated_vendors
from tests.factories import FRIDAY, taipei
from tests.marketdaily.operations.installation import Installation, probed_market, submit

ADMIN, READER = "admin@example.com", "reader@example.com"


def test_an_operator_gets_from_an_empty_folder_to_a_delivered_edition(db, tmp_path):
    market, mail = probed_market(), MailService()
    with (
        clock.simulated(taipei(FRIDAY, 6, 30)),
        serve_feeds(market) as feeds,
        simulated_vendors(only=["gemini", "groq"]) as vendors,
        mail.running() as mail_settings,
    ):
        site = Installation(
            tmp_path,
            FEEDS_BASE_URL=feeds.url,
            FEEDS_PACE="0",
            HISTORY_YEARS="1",
            ANYMAIL_BREVO_API_URL=mail_settings["ANYMAIL_BREVO_API_URL"],
            **{f"FEATURED_{key.upper()}": each[1] for key, each in market.featured.items()},
            **{name: url for name, url in vendors.environment.items() if name.endswith("_URL")},
        )
        keys = [vendors.environment[f"{vendor}_API_KEY"] for vendor in ("GEMINI", "GROQ")]
        answers = ["nobody", ADMIN, "en", site.url, "no", "brevo", "reports@example.com"]
        answers += ["mail-key-1", "300", *keys, *[""] * 6]
        said = site.run("setup", typed="\n".join(answers) + "\n")

        assert "Set up." in said, said
        assert not any(key in said for key in [*keys, "mail-key-1"])
        assert stat.S_IMODE((site.home / ".env").stat().st_mode) == 0o600
        assert [(m.to, m.subject) for m in mail.received] == [(ADMIN, "MarketDaily test mail")]

        site.run("sync_markets")
        with site.serving() as log:
            with httpx.Client(base_url=site.url, follow_redirects=True, timeout=60) as browser:
                link = site.run("admin_link", ADMIN).strip()
                assert submit(browser, link).url.path == "/accounts/totp/enrol/"
            with httpx.Client(base_url=site.url, follow_redirects=True, timeout=60) as browser:
                invitation = site.run("invite").strip()
                page = submit(browser, invitation, email=READER)
                code = re.search(r"\b\d{8}\b", re.sub("<.*?>", " ", mail.received[-1].html))[0]
                submit(browser, page.url, code=code)
                page = submit(browser, "/import/", text=f"{market.tw[2].symbol} 2張 @ 50")
                assert submit(browser, page.url, save="").url.path == "/holdings/"
                browser.get(link)
                browser.get("/evidence/1/ZZZZ/?t=forged-token")
        assert not re.search(f"{link[-20:]}|ZZZZ|forged|@example", log.read_text())
        assert {json.loads(line)["level"] for line in log.read_text().splitlines()} == {"warning"}

        site.at(6, 40)
        site.run("sync_markets")
        site.run("run_edition", "tw", "--preview", READER)
        site.at(7)
        result = json.loads(site.run("run_edition", "tw", "--json"))

    assert result["basis"]["full"] == result["instruments"] == 2
    preview, report = (m for m in mail.received if m.to == READER and "data-symbol" in m.html)
    assert preview.subject != report.subject
    assert f'data-symbol="{market.tw[2].symbol}"' in report.html
    assert f"{site.url}/unsubscribe/" in report.html
