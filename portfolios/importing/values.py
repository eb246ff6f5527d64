"""What reading a file gives."""

from decimal import Decimal

from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ConfigDict

from markets.symbols import Listing


class RefusedError(Exception):
    """The input as a whole cannot be used. The message says why and what to do."""


class Reason(models.TextChoices):
    """Why a row gives no holding."""

    CASH = "cash", _("Cash or a money-market fund")
    OPTION = "option", _("An option or another derivative")
    TOTAL = "total", _("A total")
    SOLD_OUT = "sold_out", _("Sold out: no shares are left")
    SHORT = "short", _("A short position")
    NO_SYMBOL = "no_symbol", _("No code or name in this row")
    NOT_LISTED = "not_listed", _("Matches no listed US or Taiwan stock or ETF")
    ABROAD = "abroad", _("Traded outside the US and Taiwan")
    AMBIGUOUS = "ambiguous", _("Fits more than one listing; give the full code")
    QUANTITY = "quantity", _("The quantity is not a usable number")
    SEPARATOR = "separator", _("Unclear whether the mark in a number is for decimals or thousands")
    LOTS = "lots", _("Board lots apply only to Taiwan; give the number of shares")
    MISALIGNED = "misaligned", _("The cells do not line up with the header; check the commas")
    UNCLEAR = "unclear", _("Not understood; write it like “2330 1000 @ 580”")


class Note(models.TextChoices):
    """What the reader should check about a holding that was read."""

    ZEROS = "zeros", _("The code's leading zeros were restored.")
    LOOKALIKE = "lookalike", _("A fund has the same code with 00 in front; check the name.")
    OTHER_NAME = "other_name", _("The name given belongs to another listing; the code was used.")
    MERGED = "merged", _("Several rows were added together.")
    NO_QUANTITY = "no_quantity", _("A row for it has no quantity.")
    PER_SHARE = "per_share", _("The cost was read as a price per share.")
    TOTAL_COST = "total_cost", _("The cost was read as a total and divided by the quantity.")
    UNCHECKED_COST = (
        "unchecked_cost",
        _("The cost was taken as a price per share; there are no prices yet to check it by."),
    )
    AMBIGUOUS_COST = (
        "ambiguous_cost",
        _("The cost is ambiguous, per share or in total, and was left out."),
    )
    BAD_COST = "bad_cost", _("The cost is not a usable number and was left out.")
    PART_COST = "part_cost", _("Only some of its rows have a cost, so the cost was left out.")
    CURRENCY = "currency", _("The cost is in another currency and was left out.")


class CostIs(models.TextChoices):
    PER_SHARE = "per_share", _("The price per share")
    TOTAL = "total", _("The total paid")


class RowError(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Place(Value):
    """Where a row stands, and enough of it for the reader to recognise."""

    line: int
    sheet: str = ""
    text: str


class Skipped(Value):
    place: Place
    reason: Reason


class Entry(Value):
    """One row that names an instrument. With several `listings`, the reader must choose."""

    place: Place
    listings: tuple[Listing, ...]
    # In shares; negative for a sale or a short position.
    quantity: Decimal | None = None
    cost: Decimal | None = None
    # Called only "cost": per share or in total. Beside it, `cost` is the likelier reading.
    bare_cost: Decimal | None = None
    market_price: Decimal | None = None
    # A negative quantity is a sale only where the same account has bought.
    account: str = ""
    notes: tuple[Note, ...] = ()


class Reading(Value):
    entries: tuple[Entry, ...]
    skipped: tuple[Skipped, ...]
    # The lowest and highest stored price of each symbol that has a bare cost.
    price_ranges: dict[str, tuple[Decimal, Decimal]] = {}


class Answers(Value):
    """What the reader has settled in the preview."""

    # The chosen symbol for each ambiguous text.
    symbols: dict[str, str] = {}
    cost_is: CostIs | None = None


class Position(Value):
    listing: Listing
    quantity: Decimal | None
    cost: Decimal | None
    notes: tuple[Note, ...] = ()


class Statement(Value):
    """What a file says that its owner holds."""

    positions: tuple[Position, ...]
    skipped: tuple[Skipped, ...]
