"""Driving the scheduled service by hand, and reading what it leaves in the outbox."""

from email import message_from_bytes, policy

from reports import tasks
from reports.delivery import outbox
from reports.editions import schedule


def tick_and_work():
    """Do what beat and a worker do in one minute."""
    for edition_id in schedule.tick():
        tasks.advance(edition_id)
    tasks.watch()


def outbox_mails():
    files = sorted(outbox.folder().glob("*.eml"))
    return [message_from_bytes(file.read_bytes(), policy=policy.default) for file in files]


def html_of(mail):
    return mail.get_body(["html"]).get_content()


def text_of(mail):
    return mail.get_body(["plain"]).get_content()
