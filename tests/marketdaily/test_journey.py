"""A subscriber's whole way through the site, on a phone, in a real browser."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from playwright.sync_api import expect

from markets import clock
from portfolios.invitations import create_invitation
from portfolios.models import Subscriber
from reports.editions.running import run_edition
from simulator.market import populate
from simulator.vendors import simulated_vendors
from tests.browser import browser_page  # noqa: F401
from tests.factories import FRIDAY, taipei
from tests.portfolios.accounts import mailed_code
from tests.reports.driving import html_of, outbox_mails
from tests.reports.mail.factories import link_to


@pytest.fixture
def page(browser_page):  # noqa: F811
    return browser_page


@pytest.fixture
def market(transactional_db, settings):
    market = populate(4, 3, FRIDAY, 80)
    settings.FEATURED_SYMBOLS = market.featured
    with clock.simulated(taipei(FRIDAY, 7)):
        yield market


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth"), page.url


def sign_up(page):
    page.goto(create_invitation().url)
    page.get_by_label("E-mail address").fill("reader@example.com")
    press(page, "Mail me a code")
    page.get_by_label("Code from the mail").fill(mailed_code())
    press(page, "Continue")


def test_a_newcomer_signs_up_imports_reads_the_report_and_unsubscribes(page, market):
    taiwan, us = market.tw[-1], market.us[-1]
    sign_up(page)

    press(page, "Import from my broker", "link")
    export = f"股票代號,庫存股數,成交均價\n{taiwan.symbol},2000,55.5\n{us.symbol},3,120\n合計,,"
    file = {"name": "庫存.csv", "mimeType": "text/csv", "buffer": export.encode("cp950")}
    page.locator("[type=file]").set_input_files(file)
    press(page, "Preview the import")
    expect(page.locator("main")).to_contain_text(taiwan.name)
    press(page, "Save these changes")
    expect(page.locator(f'[data-symbol="{taiwan.symbol}"]')).to_contain_text("2,000")

    press(page, "Show my report now", "link")
    expect(page.locator(f'[data-symbol="{us.symbol}"]')).to_be_visible()

    # Playwright's event loop has this thread, and the council needs one of its own.
    with simulated_vendors(limits=False), ThreadPoolExecutor(1) as pool:
        pool.submit(run_edition, "tw", FRIDAY, offline=True).result()
        pool.submit(connections.close_all).result()
    [mail] = outbox_mails()
    page.context.clear_cookies()
    page.goto(link_to(html_of(mail), "/reports/"))
    expect(page.locator(f'[data-symbol="{taiwan.symbol}"]')).to_contain_text("seats answered")

    page.goto(link_to(html_of(mail), "/unsubscribe/"))
    assert Subscriber.objects.receiving("tw").exists()
    press(page, "Unsubscribe")
    expect(page.get_by_role("heading")).to_have_text("You are unsubscribed")
    assert not Subscriber.objects.receiving("tw").exists()


def test_a_holding_is_found_while_typing_and_added_by_keyboard(page, market):
    wanted = market.tw[-1]
    sign_up(page)

    page.get_by_label("Add a stock or fund").press_sequentially(wanted.name_zh)
    expect(page.locator("#results a").first).to_contain_text(wanted.symbol)
    page.wait_for_load_state("networkidle")
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(f"/{wanted.symbol}/$"))
    page.get_by_label("Quantity").fill("1.5")
    for key in ["Tab", "ArrowDown", "Enter"]:
        page.keyboard.press(key)

    expect(page.locator(f'[data-symbol="{wanted.symbol}"]')).to_contain_text("1,500")
