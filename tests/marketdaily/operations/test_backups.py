"""Start-up, upgrade, backup and restore, as real processes on the suite's kind of database."""

import json
import os
import stat
import uuid
import zipfile
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.marketdaily.operations.installation import Installation
from tests.needs import program

SUBSCRIBERS = (
    "print(*Subscriber.objects.order_by('email').values_list('email', 'stopped', 'takes_us'))"
)
NEWEST = "print(Subscriber.objects.latest('pk').pk)"
ENROL = "from portfolios.subscribers import enrol; enrol('{}@example.com')"


@pytest.fixture
def site(transactional_db, tmp_path):
    if connection.vendor == "sqlite":
        yield Installation(tmp_path)
        return
    program("pg_dump")
    name = f"marketdaily_{uuid.uuid4().hex}"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    yield Installation(tmp_path, DATABASE_URL=url)
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_processes_that_start_at_once_migrate_once_and_back_up_before_an_upgrade(site):
    def invite_at_once():
        processes = [site.start("invite") for _ in range(2)]
        results = [process.communicate() for process in processes]
        assert [len(out.splitlines()) for out, _ in results] == [1, 1], results

    invite_at_once()
    assert not (site.home / "backups").exists()
    assert stat.S_IMODE((site.home / "secret-key").stat().st_mode) == 0o600

    site.run("migrate", "sessions", "zero", "--skip-checks")
    invite_at_once()
    [backup] = (site.home / "backups").glob("upgrade-*.zip")
    manifest = json.loads(zipfile.ZipFile(backup).read("manifest.json"))
    assert "sessions" not in dict(manifest["migrations"])

    record = "MigrationRecorder.Migration.objects.create(app='reports', name='9999_later')"
    count = site.python(
        f"from django.db.migrations.recorder import MigrationRecorder; {record};"
        "print(Session.objects.count(), Invitation.objects.count())"
    )
    assert count == "0 4"
    assert "later release" in site.run("invite", fails=True)


def test_a_restore_brings_the_data_back_and_sends_no_mail_again(site):
    def mails():
        return sorted(path.name for path in (site.home / "outbox").glob("*example-com*"))

    site.run("invite")
    site.python("; ".join(map(ENROL.format, ["reader", "leaver", "deleter"])))
    key = (site.home / "secret-key").read_text()
    backup = site.run("backup").strip()
    assert stat.S_IMODE(os.stat(backup).st_mode) == 0o600  # noqa: PTH116

    site.at(7)
    assert json.loads(site.run("run_edition", "tw", "--offline", "--json"))["sent"] == 3
    sent = mails()
    leave = "Subscriber.objects.filter(email='leaver@example.com').update(stopped='unsubscribed')"
    delete = "Subscriber.objects.filter(email='deleter@example.com').delete()"
    fewer = "Subscriber.objects.filter(email='reader@example.com').update(takes_us=False)"
    lost_number = site.python(f"{ENROL.format('newcomer')}; {leave}; {delete}; {fewer}; {NEWEST}")
    (site.home / "secret-key").unlink()

    site.at(7, 5)
    with site.serving():
        assert "Stop the web server" in site.run("restore", backup, fails=True)
    assert "replaced-" in site.run("restore", backup)

    assert site.python(SUBSCRIBERS) == (
        "('leaver@example.com', 'unsubscribed', True) ('reader@example.com', '', False)"
    )
    assert (site.home / "secret-key").read_text() == key
    for path in (site.home / "outbox").iterdir():
        path.unlink()
    assert "skipped" in site.run("run_edition", "tw", "--offline", fails=True)
    assert (len(sent), mails()) == (3, [])
    # The lost newcomer's unsubscribe link must not stop the next one's mail.
    assert int(site.python(f"{ENROL.format('later')}; {NEWEST}")) > int(lost_number)


def test_a_damaged_backup_is_refused_and_a_damaged_database_is_replaced(tmp_path):
    site = Installation(tmp_path)
    site.run("invite")
    site.run("backup", backup := tmp_path / "whole.zip")
    data = bytearray(backup.read_bytes())
    data[len(data) // 2] ^= 0xFF
    (tmp_path / "broken.zip").write_bytes(data)
    for file in site.home.glob("marketdaily.sqlite3*"):
        file.write_bytes(b"overwritten" * 1000)

    assert "is damaged" in site.run("restore", "broken.zip", fails=True)
    assert "database cannot be used" in site.run("invite", fails=True)
    assert "damaged-" in site.run("restore", backup)
    assert site.python("print(Invitation.objects.count())") == "1"
