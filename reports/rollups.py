"""Counting an edition once, when it ends."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations

from django.db.models import Count

from council.models import SeatAnswer, Verdict
from markets.models import Edition
from markets.terms import Basis
from reports.models import Card, Rollup
from reports.models.rollups import Counts


def roll_up(edition: Edition) -> None:
    """Store the edition's counts, in place of any earlier ones."""
    data = count(edition).model_dump(mode="json")
    Rollup.objects.update_or_create(edition=edition, defaults={"data": data})


def count(edition: Edition) -> Counts:
    verdicts = Verdict.objects.filter(sheet__edition=edition).values_list("basis", "dissent")
    answers = SeatAnswer.objects.filter(sheet__edition=edition)
    attendance: dict[str, Counter[str]] = defaultdict(Counter)
    leans: dict[int, dict[str, str]] = defaultdict(dict)
    for sheet, seat, lean, absence in answers.values_list("sheet", "seat", "lean", "absence"):
        attendance[seat][absence] += 1
        if lean:
            leans[sheet][seat] = lean
    output = count_output(edition)
    return Counts(
        bases=Counter(basis for basis, _ in verdicts),
        dissent=Counter(dissent for _, dissent in verdicts if dissent is not None),
        cards=output.cards,
        attendance={seat: dict(counts) for seat, counts in attendance.items()},
        pairs=compare_pairs(leans.values()),
        reports=output.reports,
    )


def count_output(edition: Edition) -> Counts:
    """Count the cards and reports alone, which is quick enough for a page."""
    reports = dict(edition.reports.values_list("state").annotate(Count("pk")))
    return Counts(cards=_lowest_bases(edition), reports=reports)


def compare_pairs(votes: Iterable[Mapping[str, str]]) -> list[tuple[str, str, int, int]]:
    """Count, for each two seats, the votes in which they agreed and in which both took part."""
    agreed: Counter[tuple[str, str]] = Counter()
    met: Counter[tuple[str, str]] = Counter()
    for leans in votes:
        for one, other in combinations(sorted(leans), 2):
            met[one, other] += 1
            agreed[one, other] += leans[one] == leans[other]
    return [(*pair, agreed[pair], times) for pair, times in met.items()]


def _lowest_bases(edition: Edition) -> Counter[str]:
    cards = Card.objects.filter(sheet__edition=edition).values_list("sheet", "basis")
    strongest_first = sorted(cards, key=lambda card: Basis.values.index(card[1]))
    return Counter(dict(strongest_first).values())
