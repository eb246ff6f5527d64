"""Reading a whole file or paste."""

from collections.abc import Iterator
from itertools import islice

from django.db.models import Max, Min
from django.utils.translation import gettext as _

from markets.models import Bar
from markets.symbols import Directory
from portfolios.importing import files, rows, tables, typed
from portfolios.importing.sheets import MAX_LINES, MAX_ROWS, Sheet, check_rows
from portfolios.importing.values import Entry, Note, Reading, RefusedError, Skipped
from portfolios.importing.watchlists import split_words

# Bounds the look-ups for text without a header, in which every word may be a code.
MAX_TYPED_WORDS = 6 * MAX_ROWS
MAX_TYPED_CHARACTERS = 50 * MAX_ROWS


def read(data: bytes) -> Reading:
    """Read a file against the stored directory and prices, or raise RefusedError."""
    directory = Directory.load()
    reading = read_with(directory, data)
    if not directory:
        raise RefusedError(
            _("The list of stocks has not been loaded yet. Try again in a few minutes.")
        )
    unsure = {each.id for e in reading.entries if e.bare_cost is not None for each in e.listings}
    ranges = (
        Bar.objects.filter(instrument__in=unsure)
        .values_list("instrument__symbol")
        .annotate(lowest=Min("low"), highest=Max("high"))
    )
    price_ranges = {symbol: (lowest, highest) for symbol, lowest, highest in ranges}
    return reading.model_copy(update={"price_ranges": price_ranges})


def read_with(directory: Directory, data: bytes) -> Reading:
    sheets = files.read_sheets(data)
    check_rows(sum(len(sheet.rows) for sheet in sheets), limit=MAX_LINES)
    results = list(islice(_results(sheets, directory), MAX_ROWS + 1))
    check_rows(len(results))
    if not results:
        raise RefusedError(
            _(
                "No holdings were found. "
                "A table needs a header such as “Symbol, Shares, Average cost”."
            )
        )
    entries = [result for result in results if isinstance(result, Entry)]
    skipped = [result for result in results if isinstance(result, Skipped)]
    if not any(Note.ZEROS in entry.notes for entry in entries):
        entries = [_as_written(entry) for entry in entries]
    return Reading(entries=tuple(entries), skipped=tuple(skipped))


def _results(sheets: list[Sheet], directory: Directory) -> Iterator[Entry | Skipped]:
    found = [
        table for sheet in sheets if sheet.delimiter != "" for table in tables.find_tables(sheet)
    ]
    if not found:
        yield from _typed(sheets, directory)
        return
    if not (of_holdings := tables.of_holdings(found)):
        raise RefusedError(_("This is a history of trades. Export your current positions instead."))
    for table in of_holdings:
        yield from rows.read_table(table, directory)


def _typed(sheets: list[Sheet], directory: Directory) -> Iterator[Entry | Skipped]:
    lines = [(s.title, row.line, "\t".join(row.cells)) for s in sheets for row in s.rows]
    whole = " ".join(text for *_place, text in lines)
    if len(whole) > MAX_TYPED_CHARACTERS or len(split_words(whole)) > MAX_TYPED_WORDS:
        raise RefusedError(
            _("This is too long to read without a header. Put one in the first row.")
        )
    for title, line, text in lines:
        yield from typed.read_line(text, line, directory, sheet=title)


def _as_written(entry: Entry) -> Entry:
    """Where no other code has lost its zeros, 6208 is 6208 and not 006208."""
    first = entry.listings[0]
    if (
        len(entry.listings) > 1
        and entry.place.text.startswith(first.symbol)
        and first.symbol.isdigit()
    ):
        return entry.model_copy(update={"listings": (first,), "notes": (Note.LOOKALIKE,)})
    return entry
