"""Loading a folder of CSV files: `instruments.csv`, `actions.csv` and one of bars per symbol."""

import csv
import datetime as dt
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from io import StringIO
from itertools import zip_longest
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from django.db import transaction
from pydantic import Field, StringConstraints, ValidationError, model_validator

from markets.facts import Frozen
from markets.kinds import classify, link_home_shares
from markets.models import CorporateAction, Instrument
from markets.prices import BarRow, store_actions, store_bars
from markets.terms import Kind, Market

SOURCE = "file"

Symbol = Annotated[str, Field(pattern=r"^[A-Z0-9][A-Z0-9.\-]{0,15}$")]
Price = Annotated[Decimal, Field(ge=Decimal("0.0001"), lt=10**10)]
Day = Annotated[dt.date, Field(ge=dt.date(1950, 1, 1), lt=dt.date(2200, 1, 1))]
Line = TypeVar("Line", bound=Frozen)


class BadFileError(Exception):
    """Its message names the file, and the line where there is one."""


class InstrumentLine(Frozen):
    symbol: Symbol
    market: Market
    exchange: Annotated[str, StringConstraints(max_length=16, to_upper=True)]
    name: str = Field(max_length=255)
    name_zh: str = Field("", max_length=255)
    kind: Literal["stock", "etf", "index", "fx"]
    sector: str = Field("", max_length=64)
    split_adjusted: bool

    @model_validator(mode="after")
    def code_keeps_its_zeros(self) -> Self:
        lacks_zeros = len(self.symbol) < 4 or (self.kind == "etf" and self.symbol[0] != "0")
        if self.market == Market.TW and self.symbol.isdecimal() and lacks_zeros:
            raise ValueError(f"{self.symbol} has lost its leading zeros, as in a spreadsheet")
        return self

    def listing_kind(self) -> Kind:
        if self.kind in (Kind.INDEX, Kind.FX):
            return Kind(self.kind)
        names = f"{self.name} {self.name_zh}"
        return classify(self.symbol, self.market, names, is_fund=self.kind == "etf")


class ActionLine(Frozen):
    symbol: Symbol
    date: Day
    kind: CorporateAction.Type
    value: Price


class BarLine(Frozen):
    date: Day
    open: Price
    high: Price
    low: Price
    close: Price
    volume: int = Field(ge=0, lt=2**63)

    @model_validator(mode="after")
    def range_holds_open_and_close(self) -> Self:
        if not (self.low <= self.open <= self.high and self.low <= self.close <= self.high):
            raise ValueError("open and close must lie between low and high")
        return self


@dataclass(frozen=True)
class Loaded:
    instruments: int
    bars: int
    actions: int
    # What belongs to no listed instrument.
    skipped: list[str]


@transaction.atomic
def load_folder(
    folder: Path,
    *,
    progress: Callable[[list[InstrumentLine]], Iterable[InstrumentLine]] = iter,
) -> Loaded:
    """Store the whole folder, or nothing if any of it is bad."""
    listings = _read(folder / "instruments.csv", InstrumentLine, key=lambda line: line.symbol)
    bars = sum(_load_instrument(folder, listing) for listing in progress(listings))
    link_home_shares()
    actions, strangers = _load_actions(folder / "actions.csv")
    known = {"instruments", "actions", *(listing.symbol for listing in listings)}
    skipped = [path.name for path in sorted(folder.glob("*.csv")) if path.stem not in known]
    skipped += [f"the actions of {symbol}" for symbol in sorted(strangers)]
    return Loaded(len(listings), bars, actions, skipped)


def _load_instrument(folder: Path, listing: InstrumentLine) -> int:
    """Store a listing and its bars. One without a file of bars only joins the directory."""
    path = folder / f"{listing.symbol}.csv"
    lines = _read(path, BarLine, key=lambda line: line.date) if path.exists() else []
    # A blank cell wipes no name that the directory has.
    fields = listing.model_dump(exclude={"symbol", "split_adjusted"}, exclude_defaults=True)
    fields["kind"] = listing.listing_kind()
    if lines:
        fields["history"] = Instrument.History.READY
    instrument, _ = Instrument.objects.update_or_create(symbol=listing.symbol, defaults=fields)
    through = max(line.date for line in lines) if lines and listing.split_adjusted else None
    store_bars(
        BarRow(instrument.pk, **vars(line), source=SOURCE, adjusted_through=through)
        for line in lines
    )
    return len(lines)


def _load_actions(path: Path) -> tuple[int, set[str]]:
    """Return how many were stored, and the symbols that no instrument has."""
    identity = attrgetter("symbol", "date", "kind")
    lines = _read(path, ActionLine, key=identity) if path.exists() else []
    ids = dict(Instrument.objects.values_list("symbol", "pk"))
    actions = [
        CorporateAction(
            instrument_id=ids[line.symbol], source=SOURCE, **line.model_dump(exclude={"symbol"})
        )
        for line in lines
        if line.symbol in ids
    ]
    store_actions(actions)
    return len(actions), {line.symbol for line in lines} - ids.keys()


def _read(path: Path, model: type[Line], *, key: Callable[[Line], Hashable]) -> list[Line]:
    try:
        rows = csv.reader(StringIO(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise BadFileError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BadFileError(f"{path}: not UTF-8 text") from error
    lines: dict[Hashable, Line] = {}
    try:
        filled = filter(any, ([cell.strip() for cell in row] for row in rows))
        header = _header(next(filled, []), model)
        for row in filled:
            if any(row[len(header) :]):
                raise ValueError("more cells than the header has")
            line = model.model_validate(dict(zip_longest(header, row, fillvalue="")))
            if lines.setdefault(key(line), line) is not line:
                raise ValueError("repeats an earlier line")
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"].removeprefix("Value error, ")])
        raise BadFileError(f"{path}, line {rows.line_num}: {cause}") from error
    except (ValueError, csv.Error) as error:
        raise BadFileError(f"{path}, line {max(rows.line_num, 1)}: {error}") from error
    return list(lines.values())


def _header(cells: list[str], model: type[Line]) -> list[str]:
    names = [cell.lower() for cell in cells]
    required = (name for name, field in model.model_fields.items() if field.is_required())
    if missing := [name for name in required if name not in names]:
        raise ValueError(f"no column named {', '.join(missing)}")
    if repeated := [name for name in model.model_fields if names.count(name) > 1]:
        raise ValueError(f"more than one column named {', '.join(repeated)}")
    return names
