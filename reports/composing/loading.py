"""From rows to entries and readers, in a number of queries that does not depend on how many."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.conf import settings
from django.db.models import F, FilteredRelation, Q, QuerySet

from council.models import Call, SeatAnswer, Verdict
from markets.facts import FactSheet
from markets.models import Edition, Instrument, Sheet
from markets.terms import Gap, Language
from portfolios.models import Holding, SplitNotice, Subscriber
from portfolios.splits import position_on, splits_by_instrument
from reports.composing.entries import EarlierCall, Entry, FollowedSplit, Held, Reader, Vote
from reports.models import Card, Transcript

# A call looks five sessions ahead; this spans them and the Lunar New Year's closure.
CALL_STANDS = dt.timedelta(days=14)
PUBLISHED = (Edition.State.SENDING, Edition.State.DONE)
WITH_CARDS = (Edition.State.READY, *PUBLISHED)


class Entries:
    """An edition's entries by instrument id, each read from the database when first wanted."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self._known: dict[int, Entry] = {}

    def get(self, ids: Collection[int]) -> dict[int, Entry]:
        if wanted := set(ids) - self._known.keys():
            self._known.update(self.load(list(Instrument.objects.filter(pk__in=wanted))))
        return {key: self._known[key] for key in ids}

    def featured(self) -> list[Entry]:
        symbols = settings.FEATURED_SYMBOLS[self.edition.market]
        ids = Instrument.objects.filter(symbol__in=symbols).values_list("pk", flat=True)
        entries = [each for each in self.get(list(ids)).values() if each.facts.close is not None]
        return sorted(entries, key=lambda entry: symbols.index(entry.facts.symbol))

    def load(self, instruments: list[Instrument]) -> dict[int, Entry]:
        stored = _stored_entries(self.edition, instruments)
        missing = [instrument for instrument in instruments if instrument.pk not in stored]
        splits = splits_by_instrument([instrument.pk for instrument in missing])
        return stored | {
            instrument.pk: Entry(
                facts, _issuer(instrument), has_sheet=False, splits=splits[instrument.pk]
            )
            for instrument, facts in zip(missing, self.stand_ins(missing), strict=True)
        }

    def stand_ins(self, instruments: list[Instrument]) -> list[FactSheet]:
        """Return what can be said of instruments that the edition has no fact sheet for."""
        return [
            FactSheet(
                symbol=instrument.symbol,
                market=instrument.market,
                name=instrument.name,
                name_zh=instrument.name_zh,
                kind=instrument.kind,
                edition_date=self.edition.date,
                gap=Gap.LOADING if instrument.history == Instrument.History.LOADING else None,
            )
            for instrument in instruments
        ]


def _issuer(instrument: Instrument) -> int:
    return instrument.home_share_id or instrument.pk


def _stored_entries(edition: Edition, instruments: list[Instrument]) -> dict[int, Entry]:
    sheets = Sheet.objects.filter(edition=edition.pk, instrument__in=instruments)
    by_instrument = {sheet.instrument_id: sheet for sheet in sheets}
    ids = [sheet.pk for sheet in by_instrument.values()]
    cards: dict[int, dict[str, Card]] = defaultdict(dict)
    for card in Card.objects.filter(sheet__in=ids):
        cards[card.sheet_id][card.language] = card
    votes = defaultdict(list)
    answers = SeatAnswer.objects.filter(sheet__in=ids).order_by("seat")
    for sheet_id, *vote in answers.values_list("sheet", "seat", "lean", "absence"):
        votes[sheet_id].append(Vote(*vote))
    verdicts = {each.sheet_id: each for each in Verdict.objects.filter(sheet__in=ids)}
    calls = {
        each.sheet_id: each for each in Call.objects.filter(sheet__in=ids).prefetch_related("table")
    }
    transcripts = Transcript.objects.filter(sheet__in=ids).values_list("sheet", "language", "judge")
    judges = {sheet_id: {language: texts} for sheet_id, language, texts in transcripts}
    earlier = _earlier_calls(edition, by_instrument)
    splits = splits_by_instrument(by_instrument)
    return {
        instrument.pk: Entry(
            facts=sheet.facts,
            issuer=_issuer(instrument),
            is_abroad=instrument.market != edition.market,
            cards=_in_every_language(cards[sheet.pk]),
            verdict=verdicts.get(sheet.pk),
            call=calls.get(sheet.pk),
            votes=tuple(votes[sheet.pk]),
            judge=judges.get(sheet.pk, {}),
            earlier=earlier[instrument.pk],
            splits=splits[instrument.pk],
        )
        for instrument in instruments
        if (sheet := by_instrument.get(instrument.pk))
    }


def _in_every_language(cards: dict[str, Card]) -> dict[str, Card]:
    """Give a language that nobody read when the cards were written the call, worded by code."""
    if not cards:
        return cards
    card = next(iter(cards.values()))
    author = Card.Author.VOTE if card.action else Card.Author.RULES
    return {
        language: cards.get(language)
        or Card(basis=card.basis, action=card.action, author=author, withheld=card.withheld)
        for language in Language.values
    }


def editions_before(edition: Edition) -> QuerySet[Edition]:
    """Return the editions whose calls this one's readers were given before it.

    A replay follows earlier replays too, and no real edition follows a simulated one.
    """
    modes = {Edition.Mode.LIVE.value, edition.mode} - {Edition.Mode.PREVIEW.value}
    earlier = Edition.objects.filter(
        mode__in=modes, state__in=PUBLISHED, known_at__lt=edition.known_at
    ).exclude(market=edition.market, date__gte=edition.date)
    return earlier if edition.simulated else earlier.filter(simulated=False)


def _earlier_calls(
    edition: Edition, instrument_ids: Iterable[int]
) -> defaultdict[int, dict[str, EarlierCall]]:
    recent = editions_before(edition).filter(date__gte=edition.date - CALL_STANDS)
    calls = Call.objects.filter(sheet__edition__in=recent, sheet__instrument__in=instrument_ids)
    stopped = FilteredRelation("sheet__cards", condition=Q(sheet__cards__withheld=True))
    calls = calls.annotate(stopped=stopped).order_by("sheet__edition__known_at")
    languages = Language.values
    latest = {
        (instrument, language): pk
        for instrument, pk, withheld_in in calls.values_list(
            "sheet__instrument", "pk", "stopped__language"
        )
        for language in languages
        if language != withheld_in
    }
    rows = Call.objects.filter(pk__in=set(latest.values())).values(
        "pk",
        "action",
        "roster_size",
        "dissent",
        facts=F("sheet__data"),
        edition_id=F("sheet__edition"),
        date=F("sheet__edition__date"),
        basis=F("sheet__verdict__basis"),
        answered=F("sheet__verdict__answered"),
    )
    by_id = {
        row["pk"]: EarlierCall.model_validate(
            {
                **row,
                "close": row["facts"]["close"],
                "levels": row["facts"]["levels"].get(row["action"]),
            }
        )
        for row in rows
    }
    found: defaultdict[int, dict[str, EarlierCall]] = defaultdict(dict)
    for (instrument, language), pk in latest.items():
        found[instrument][language] = by_id[pk]
    return found


def load_readers(subscriber_ids: Collection[int], entries: Entries) -> Mapping[int, Reader]:
    holdings = list(Holding.objects.filter(subscriber__in=subscriber_ids))
    known = entries.get({holding.instrument_id for holding in holdings})
    held = defaultdict(list)
    for holding in holdings:
        entry = known[holding.instrument_id]
        priced_on = entry.facts.as_of or holding.stated_on
        position = position_on(holding, priced_on, entry.splits)
        held[holding.subscriber_id].append(Held(entry, *position))

    followed = defaultdict(list)
    notices = SplitNotice.objects.filter(
        holding__subscriber__in=subscriber_ids, told=False, split__date__lte=entries.edition.date
    )
    for notice in notices.select_related("holding", "split").order_by("split__date", "pk"):
        if entry_of_notice := known.get(notice.split.instrument_id):
            split = FollowedSplit(notice.pk, entry_of_notice, notice.split.date, notice.split.value)
            followed[notice.holding.subscriber_id].append(split)

    subscribers = Subscriber.objects.filter(pk__in=subscriber_ids)
    return {
        pk: Reader(pk, language, depth, colours, tuple(held[pk]), tuple(followed[pk]))
        for pk, language, depth, colours in subscribers.values_list(
            "pk", "language", "depth", "colours"
        )
    }
