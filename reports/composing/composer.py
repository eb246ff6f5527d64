"""From an edition's cards and its subscribers' holdings to audited, stored mail."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from django.utils import translation

from audits import findings
from audits.models import Finding
from audits.review import Auditor
from audits.values import Fault, ReportDraft, Severity
from markets import clock
from markets.flags import raise_flag
from markets.models import Edition
from portfolios.models import SplitNotice, Subscriber
from reports import links
from reports.composing.assembly import Assembly, Draft
from reports.composing.entries import Entry, Reader
from reports.composing.forms import Forms
from reports.composing.loading import Entries, load_readers
from reports.composing.occasion import Occasion
from reports.composing.plain import plain_draft
from reports.models import Report
from reports.storage import Mail, Shelf, by_digest, pack

logger = logging.getLogger(__name__)


class Composer:
    """Keeps what an edition's reports share. Build one per worker and edition."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self._entries = Entries(edition)
        self._forms: dict[tuple[str, str], Forms] = {}
        self._auditor = Auditor()
        self._shelf = Shelf()

    def compose(self, reports: Sequence[Report]) -> list[Mail]:
        """Fill each report's `FIELDS`, for the caller to save in the same transaction."""
        readers = load_readers([report.subscriber_id for report in reports], self._entries)
        shared: dict[str, dict[bytes, bytes]] = defaultdict(dict)
        mails, found, told, has_plain = [], [], [], False
        for report in reports:
            reader = readers[report.subscriber_id]
            web_url = links.signed_url(
                links.report_path(report.key), until=self._occasion.links_until
            )
            draft, faults = self._draft(reader, web_url=web_url)
            if any(fault.blocks for fault in faults):
                has_plain = True
            else:
                told += [split.notice_id for split in reader.splits]
            found += findings.build(
                self.edition, faults, language=reader.language, subscriber_id=reader.subscriber_id
            )
            fragments = by_digest(draft.fragments)
            shared[reader.language] |= fragments
            report.subject = draft.mail.subject
            report.symbols = f" {' '.join(sorted(draft.symbols))} "
            report.body = pack(draft.mail, fragments)
            mails.append(draft.mail)
        for language in sorted(shared):
            self._shelf.keep(shared[language], language)
        Finding.objects.bulk_create(found)
        if has_plain:
            message = "Some reports failed their audit and left in the plain form."
            raise_flag("plain_reports", message, edition=self.edition)
        if self.edition.is_live:
            SplitNotice.objects.filter(pk__in=told).update(told=True)
        return mails

    def preview(self, subscriber: Subscriber) -> Mail:
        """Return what this subscriber would get now, and store nothing."""
        reader = load_readers([subscriber.pk], self._entries)[subscriber.pk]
        return self._draft(reader, web_url="")[0].mail

    def _draft(self, reader: Reader, *, web_url: str) -> tuple[Draft, tuple[Fault, ...]]:
        occasion, featured, now = self._occasion, self._featured, clock.now()
        with translation.override(reader.language):
            try:
                assembly = Assembly(self._forms_of(reader), reader, featured, now=now)
                draft = assembly.draft(web_url=web_url)
            except Exception as error:
                # Whatever broke, the reader still gets every holding and the admin a finding.
                logger.exception("A report could not be assembled")
                detail = f"Assembly raised {type(error).__name__}."
                faults: tuple[Fault, ...] = (
                    Fault(check="assembly", severity=Severity.HIGH, detail=detail, crashed=True),
                )
            else:
                faults = self._audit(draft, reader)
                if not any(fault.blocks for fault in faults):
                    return draft, faults
            return plain_draft(occasion, reader, now=now), faults

    def _audit(self, draft: Draft, reader: Reader) -> tuple[Fault, ...]:
        # Worked out afresh, so that a card which the assembly drops is missed.
        entries = [held.entry for held in reader.holdings]
        if not any(entry.facts.market == self.edition.market for entry in entries):
            entries += self._featured
        review = self._auditor.review_report(
            ReportDraft(
                html=draft.mail.html,
                text=draft.mail.text,
                subject=draft.mail.subject,
                symbols=frozenset(entry.facts.symbol for entry in entries),
                unsubscribe_url=reader.unsubscribe_url,
            )
        )
        return review.faults

    def _forms_of(self, reader: Reader) -> Forms:
        variant = (reader.language, reader.colours)
        if variant not in self._forms:
            self._forms[variant] = Forms(self._occasion, *variant, on_site=False)
        return self._forms[variant]

    @cached_property
    def _occasion(self) -> Occasion:
        return Occasion.of(self.edition)

    @cached_property
    def _featured(self) -> list[Entry]:
        return self._entries.featured()
