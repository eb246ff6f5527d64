"""Driving the scheduled service by hand, and reading what it leaves in the outbox."""

from email import message_from_bytes, policy

from selectolax.lexbor import LexborHTMLParser

from portfolios.models import Holding
from reports import tasks
from reports.delivery import outbox
from reports.editions import schedule
from simulator.market import populate
from tests.factories import FRIDAY, make_subscriber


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


def small_installation(settings, *, readers=3, end=FRIDAY):
    """Store a simulated market, and readers who each hold two Taiwan stocks and one US stock."""
    market = populate(5, 2, end, 90)
    settings.FEATURED_SYMBOLS = {"tw": [market.tw[0].symbol], "us": [market.us[0].symbol]}
    for number in range(readers):
        make_subscriber(
            f"reader{number}@example.com",
            holds=[market.tw[1].symbol, market.tw[2 + number % 3].symbol, market.us[1].symbol],
            language="en" if number % 2 else "zh-hant",
        )
    return market


def addresses(count):
    return sorted(f"reader{number}@example.com" for number in range(count))


def symbols_on_cards(html):
    return {node.attributes["data-symbol"] for node in LexborHTMLParser(html).css("[data-symbol]")}


def symbols_held_by(email):
    held = Holding.objects.filter(subscriber__email=email)
    return set(held.values_list("instrument__symbol", flat=True))


def use_mail_service(settings, environment):
    """Apply a simulated mail service's environment to this process."""
    settings.MAIL_SERVICE, settings.MAIL_LEAVES = environment["MAIL_SERVICE"], True
    settings.EMAIL_BACKEND = f"anymail.backends.{settings.MAIL_SERVICE}.EmailBackend"
    settings.DEFAULT_FROM_EMAIL = environment["MAIL_FROM"]
    settings.ANYMAIL = {name.removeprefix("ANYMAIL_"): value for name, value in environment.items()}
