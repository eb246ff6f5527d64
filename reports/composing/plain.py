"""The mail that leaves when the proper one fails: every holding, and as little else as can be."""

import datetime as dt

from django.template.loader import render_to_string

from reports import links
from reports.composing.assembly import Draft
from reports.composing.entries import Entry, Reader
from reports.composing.highlights import display_name
from reports.composing.occasion import Occasion
from reports.composing.press import BLANK_LINE, finish_text
from reports.storage import Mail


def plain_draft(occasion: Occasion, reader: Reader, *, now: dt.datetime) -> Draft:
    entries = sorted(
        (held.entry for held in reader.holdings),
        key=lambda entry: (entry.facts.market != occasion.market, entry.facts.symbol),
    )
    context = {
        "occasion": occasion,
        "language": reader.language,
        "late_note": occasion.late_note(now),
        "rows": [_row(occasion, entry, reader.language) for entry in entries],
        "unsubscribe_url": reader.unsubscribe_url,
        "blank": BLANK_LINE,
    }
    text = finish_text(render_to_string("mail/plain.txt", context).encode()).decode()
    mail = Mail(occasion.heading, render_to_string("mail/plain.html", context), text)
    return Draft(mail, frozenset(entry.facts.symbol for entry in entries))


def _row(occasion: Occasion, entry: Entry, language: str) -> dict[str, object]:
    path = links.evidence_path(occasion.edition.pk, entry.facts.symbol)
    url = links.signed_url(path, until=occasion.links_until, lang=language)
    return {
        "facts": entry.facts,
        "name": display_name(entry.facts),
        "action": entry.action_in(language),
        "label": entry.label_in(language),
        "caution": entry.caution_in(language),
        "url": url if entry.has_sheet else "",
    }
