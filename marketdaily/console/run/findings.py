"""What the audit found in a run, with each rejected draft beside what was sent."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from audits.markup import plain_text
from audits.models import Finding
from marketdaily.console.blocks import Block, Cell, Partial, Table
from marketdaily.console.rendering import paginate
from markets.models import Edition
from reports.models import Card

DRAFTS = 20
CARD_TEXTS = ("reason", "risk", "case_to_buy", "case_to_sell")


@dataclass(frozen=True)
class Comparison:
    """One draft. Every text in it is plain, and the template escapes it."""

    findings: list[Finding]
    card: Card | None

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def was_rejected(self) -> bool:
        return any(
            each.severity == Finding.Severity.HIGH and not each.shadow for each in self.findings
        )

    @property
    def is_about_card(self) -> bool:
        return self.first.role in ("", *CARD_TEXTS)

    @property
    def sent(self) -> str:
        texts = {role: getattr(self.card, role, "") for role in CARD_TEXTS}
        return "\n".join(f"{role}: {plain_text(text)}" for role, text in texts.items() if text)


def severity(level: str, shadow: bool) -> Cell:
    label = Finding.Severity(level).label
    if shadow:
        return Cell(label, tone="plain", detail=_("In shadow"))
    return Cell(label, tone={"high": "bad", "low": "warn"}.get(level, "info"))


def compare(findings: Iterable[Finding]) -> list[Comparison]:
    drafts = defaultdict(list)
    for each in findings:
        drafts[each.sheet_id, each.language, each.attempt, each.draft].append(each)
    found = Card.objects.filter(sheet__in={key[0] for key in drafts})
    cards = {(card.sheet_id, card.language): card for card in found}
    return [Comparison(each, cards.get(key[:2])) for key, each in drafts.items()]  # type: ignore[arg-type]


def with_instrument(findings: QuerySet[Finding]) -> QuerySet[Finding]:
    return findings.select_related("sheet__instrument").defer("sheet__data")


def blocks(request: HttpRequest, edition: Edition) -> list[Block]:
    rejected = Finding.objects.blocking().filter(edition=edition, sheet__isnull=False)
    ordered = with_instrument(rejected).order_by("sheet", "language", "attempt", "pk")
    page = paginate(request, ordered, DRAFTS)
    drafts = {"title": _("Rejected drafts"), "comparisons": compare(page), "page": page}
    return [_by_check(edition), Partial("admin/console/blocks/drafts.html", drafts)]


def _by_check(edition: Edition) -> Table:
    counts = edition.findings.values_list("name", "severity", "shadow").annotate(count=Count("pk"))
    every = reverse("admin:audits_finding_changelist")
    rows = [
        [
            Cell(name, link=f"{every}?{urlencode({'edition': edition.pk, 'name': name})}"),
            severity(level, shadow),
            count,
        ]
        for name, level, shadow, count in counts.order_by("severity", "-count", "name")
    ]
    columns = [_("Check or repair"), _("Severity"), _("Findings")]
    return Table(
        "by-check", _("Findings by check"), columns, rows, empty=_("The audit found nothing.")
    )
