"""What goes wrong in the demo's editions, so that the console has something to review."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from unittest.mock import patch

from django.conf import settings
from django.core.mail import EmailMessage
from django.test import override_settings

from council.roster import load_roster
from reports.delivery.outcomes import Outcome, Refused
from reports.delivery.transports import OutboxTransport
from simulator.demo.people import READERS
from simulator.market import SimulatedMarket
from simulator.vendors import Fault, Vendors
from simulator.vendors.answering import Answer

Incident = Callable[[Vendors, SimulatedMarket], AbstractContextManager[object]]


def short_reasons(vendors: Vendors, market: SimulatedMarket) -> AbstractContextManager[object]:
    """The writer stops after its first sentence, in Chinese."""

    def shorten(role: str, model: str, symbol: str, answer: Answer) -> Answer:
        first, stop, _rest = answer.get("reason", "").partition("。")
        return answer | {"reason": first + stop} if stop else answer

    return patch.object(vendors, "rewrite", shorten)


@contextmanager
def unpaid_vendor(vendors: Vendors, market: SimulatedMarket) -> Iterator[None]:
    vendors.fail("cerebras", Fault.PAYMENT)
    yield
    vendors.heal()


def invented_price(vendors: Vendors, market: SimulatedMarket) -> AbstractContextManager[object]:
    """Every writer invents a level for one widely held stock, and the first does for a second."""
    stubborn = {market.tw[1].symbol, market.us[1].symbol}
    careless = {market.tw[2].symbol, market.us[2].symbol}

    def invent(role: str, model: str, symbol: str, answer: Answer) -> Answer:
        if role != "writer" or symbol not in stubborn | careless:
            return answer
        careless.discard(symbol)
        is_english = answer["reason"].isascii()
        claim = (
            " Support at 1,234.5 has held twice." if is_english else "1,234.5 元的支撐已兩度守住。"
        )
        return answer | {"reason": answer["reason"] + claim}

    return patch.object(vendors, "rewrite", invent)


def capped_grader(vendors: Vendors, market: SimulatedMarket) -> AbstractContextManager[object]:
    first, second = settings.GRADERS
    return override_settings(GRADERS=[first, f"{second}:0.05"])


@contextmanager
def mishaps(vendors: Vendors, market: SimulatedMarket) -> Iterator[None]:
    """Leave a breaker to reset and a report to resend."""
    roster, send = load_roster(), OutboxTransport.send
    vendors.fail(roster.models[roster.writers[0]].id, Fault.DAY_LIMIT)

    def refuse_one(outbox: OutboxTransport, message: EmailMessage, key: str) -> Outcome:
        if message.to == [READERS[-1].email]:
            return Refused("The mail service answered HTTP 422")
        return send(outbox, message, key)

    with patch.object(OutboxTransport, "send", refuse_one):
        yield
    vendors.heal()


INCIDENTS: list[Incident] = [short_reasons, unpaid_vendor, invented_price, capped_grader]
