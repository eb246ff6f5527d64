import datetime as dt
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from email import message_from_bytes, policy
from pathlib import Path

import httpx
import pytest
from django.core.management import CommandError, call_command
from selectolax.lexbor import LexborHTMLParser

from markets import calendars
from simulator.demo.building import latest_slots
from tests.factories import taipei
from tests.ports import free_port

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py"), "demo"]


@pytest.mark.django_db
@pytest.mark.parametrize("day", range(12, 24))
@pytest.mark.parametrize("hour", [6, 12, 21])
def test_the_latest_editions_are_of_trading_days_even_over_the_lunar_new_year(day, hour):
    now = taipei(dt.date(2026, 2, day), hour)
    slots = latest_slots(now)
    assert sorted(market for market, _ in slots) == ["tw"] * 3 + ["us"] * 3
    assert all(
        calendars.is_session(*slot) and calendars.delivery_time(*slot) <= now for slot in slots
    )


def demo(folder, *arguments, **environment):
    options = {"cwd": folder, "env": os.environ | environment, "capture_output": True, "text": True}
    return subprocess.run([*MANAGE, *arguments], timeout=600, check=False, **options)


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "home/marketdaily.sqlite3").write_text("real")
    refused = demo(tmp_path, "--home", "home", "--fresh", "--no-serve")
    assert refused.returncode == 1
    assert "not the demo's" in refused.stderr
    assert [file.read_text() for file in (tmp_path / "home").iterdir()] == ["real"]


def test_the_real_home_is_refused_even_before_it_exists(tmp_path):
    refused = demo(tmp_path, "--home", "real", "--no-serve", MARKETDAILY_HOME=f"{tmp_path}/real")
    assert "real installation's home" in refused.stderr
    assert not (tmp_path / "real").exists()


@pytest.mark.django_db
def test_a_real_installation_has_no_door_even_when_it_is_simulated(client, settings):
    settings.SIMULATED = True
    assert client.get("/demo/").status_code == 404


def test_a_busy_port_is_refused_before_anything_is_built(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = demo(tmp_path, "--port", str(taken.getsockname()[1]))
    assert "Try --port" in refused.stderr
    assert not (tmp_path / ".demo").exists()


def test_the_demo_does_not_run_on_the_real_settings():
    with pytest.raises(CommandError, match="real data"):
        call_command("demo")


def enter(client, email, **buttons):
    client.get("/demo/")
    form = {"email": email, "csrfmiddlewaretoken": client.cookies["demo_csrf"], **buttons}
    return client.post("/demo/", data=form)


def press(client, page, action):
    form = LexborHTMLParser(client.get(page).text).css_first(f"form[action$='{action}']")
    token = {"csrfmiddlewaretoken": client.cookies["demo_csrf"]}
    return client.post(form.attributes["action"], data=token)


def test_the_demo_builds_apart_from_real_data_and_a_second_start_serves_it(tmp_path):
    real, port = tmp_path / "real", str(free_port())
    (tmp_path / ".env").write_text("MAIL_SERVICE=smtp\nGRADERS=broken\n")
    environment = {"MARKETDAILY_HOME": str(real), "DATABASE_URL": f"sqlite:///{real}.sqlite3"}

    built = demo(tmp_path, "--no-serve", "--history", "6", "--port", port, **environment)

    assert built.returncode == 0, built.stderr
    assert f"http://127.0.0.1:{port}/demo/" in built.stdout
    assert not list(tmp_path.glob("real*"))
    mails = {file: file.stat().st_mtime_ns for file in (tmp_path / ".demo/outbox").glob("*.eml")}
    for market in "tw", "us":
        for reader, label in {"en": "9 of 9 seats answered", "zh": "9 席全數回覆"}.items():
            latest = max(file for file in mails if f"-{market}-reader-{reader}-" in file.name)
            mail = message_from_bytes(latest.read_bytes(), policy=policy.default)
            assert label in mail.get_body(["html"]).get_content()
    with closing(sqlite3.connect(tmp_path / ".demo/marketdaily.sqlite3")) as database:
        causes = {
            cause.split(":")[0] for (cause,) in database.execute("SELECT cause FROM markets_flag")
        }
    assert causes >= {"depth_collapse", "seats_changed", "cards_withheld", "grader_missing"}
    assert "crash" not in causes

    options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MANAGE, "--port", port], **options) as server:
        try:
            assert any("Ctrl+C" in line for line in server.stdout)
            site = {"base_url": f"http://127.0.0.1:{port}", "trust_env": False, "timeout": 60}
            with httpx.Client(follow_redirects=True, **site) as client:
                assert "data-symbol" in enter(client, "reader-en@example.com", mail="").text
                assert client.get("/admin/").status_code == 403
                assert "Needs a person" in enter(client, "admin@example.com").text
                for name, charts in {
                    "disagreement": 2,
                    "calibration": 4,
                    "seats": 2,
                    "quality": 5,
                }.items():
                    page = LexborHTMLParser(client.get(f"/admin/{name}/").text)
                    assert len(page.css(".c-chart canvas")) == charts
                assert "will be asked again" in press(client, "/admin/seats/", "reset/").text
                today = LexborHTMLParser(client.get("/admin/").text)
                run = today.css_first("#runs td a").attributes["href"]
                deliveries = run.replace("change", "deliveries")
                assert "sent again: 1" in press(client, deliveries, "resend/").text
                assert any(
                    time.sleep(0.1) or "In the outbox: 4" in client.get(run).text
                    for _ in range(600)
                )
        finally:
            server.send_signal(signal.SIGTERM)
    assert {file: file.stat().st_mtime_ns for file in mails} == mails
