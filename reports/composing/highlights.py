"""What is worth a reader's first ten seconds about one instrument, in the active language."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from django.utils.translation import gettext as _

from markets.facts import DatedEvent, FactSheet
from markets.languages import active_language
from markets.terms import Action, Basis, Gap, Language, Market
from reports.composing.entries import Entry
from reports.templatetags.figures import day, price, signed_pct, weekday
from reports.templatetags.mail import one_line

NEAR = dt.timedelta(days=7)
# A move of this many ATRs in one session, or twice as many in five, is news.
LARGE_MOVE_ATRS = 1.5
NAME_LENGTH = 64
SHORT_NAME_LENGTH = 24


class Rank(IntEnum):
    """The most pressing first."""

    STOP = auto()
    CHANGED_CALL = auto()
    TARGET = auto()
    EVENT = auto()
    LARGE_MOVE = auto()
    FIRST_CALL = auto()
    DIVIDEND_DROP = auto()
    GAP = auto()
    CONCENTRATION = auto()
    AVERAGE = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Highlight:
    rank: Rank
    # Short enough for a subject.
    headline: str
    detail: str = ""


def display_name(facts: FactSheet) -> str:
    return one_line(facts.name_in(active_language()), NAME_LENGTH)


def short_name(facts: FactSheet) -> str:
    """Return what people call it: a US stock's ticker, or a Taiwan stock's name."""
    if facts.market == Market.US:
        return facts.symbol
    name = display_name(facts)
    if len(name) > SHORT_NAME_LENGTH:
        return facts.symbol
    if active_language() == Language.ZH_HANT and facts.name_zh:
        return name
    return f"{name} {facts.symbol}".strip()


def is_near(event: DatedEvent, facts: FactSheet) -> bool:
    return facts.edition_date <= event.date <= facts.edition_date + NEAR


def highlights(entry: Entry) -> tuple[Highlight, ...]:
    facts, name = entry.facts, short_name(entry.facts)
    found = [*_events(facts, name)]
    if facts.gap in (Gap.STALE, Gap.DELISTED, Gap.UNEXPLAINED_MOVE):
        headline = _("%(name)s has no reliable price") % {"name": name}
        found.append(Highlight(Rank.GAP, headline, str(facts.gap.label)))
    elif entry.is_priced:
        found += [*_changed_call(entry, name), *_crossed_levels(entry, name)]
        found += [*_move(entry, name), *(() if entry.is_abroad else _crossed_average(facts, name))]
    return tuple(sorted(found, key=lambda each: each.rank))


def _changed_call(entry: Entry, name: str) -> Iterator[Highlight]:
    language = active_language()
    earlier, basis = entry.earlier.get(language), entry.basis_in(language)
    if (action := entry.action_in(language)) is None:
        return
    values = {"name": name, "action": action.label}
    if basis == Basis.SINGLE:
        # A subject has room for the headline alone, and must not pass one view off as a verdict.
        values["action"] = _("%(action)s (one model only)") % values
    footing = entry.label_in(language) if basis == Basis.PARTIAL else ""
    if earlier is None and action in (Action.BUY, Action.SELL):
        yield Highlight(Rank.FIRST_CALL, _("%(name)s has a %(action)s call") % values, footing)
    elif earlier and action != earlier.action:
        was = {"day": day(earlier.date), "action": earlier.action.label}
        detail = " · ".join(filter(None, [_("It was %(action)s on %(day)s") % was, footing]))
        yield Highlight(Rank.CHANGED_CALL, _("%(name)s is now %(action)s") % values, detail)


def _crossed_levels(entry: Entry, name: str) -> Iterator[Highlight]:
    facts, earlier = entry.facts, entry.earlier.get(active_language())
    # Only levels set on the close before this one are both news and sure to be in today's shares.
    if not earlier or not earlier.levels or earlier.close != facts.previous_close:
        return
    if facts.close is None or facts.as_of is None or facts.as_of < earlier.date:
        return
    sign = -1 if earlier.action == Action.SELL else 1
    with_dividend = facts.close + (facts.dividend_paid or 0)
    for rank, level, side, headline in (
        (Rank.STOP, earlier.levels.stop, -sign, _("%(name)s crossed its stop")),
        (Rank.TARGET, earlier.levels.target, sign, _("%(name)s reached its target")),
    ):
        if min(side * (facts.close - level), side * (with_dividend - level)) >= 0:
            detail = _("It closed at %(close)s; the %(action)s call of %(day)s set %(level)s.") % {
                "close": price(facts.close, facts.market),
                "level": price(level, facts.market),
                "action": earlier.action.label,
                "day": day(earlier.date),
            }
            yield Highlight(rank, headline % {"name": name}, detail)


def _events(facts: FactSheet, name: str) -> Iterator[Highlight]:
    for event, headline in (
        (facts.context.earnings, _("%(name)s reports earnings on %(day)s")),
        (facts.context.ex_dividend, _("%(name)s goes ex-dividend on %(day)s")),
    ):
        if event and is_near(event, facts):
            yield Highlight(Rank.EVENT, headline % {"name": name, "day": weekday(event.date)})


def dividend_note(entry: Entry) -> str:
    facts = entry.facts
    if not entry.dividend or facts.as_of is None:
        return ""
    if entry.over_week:
        note = _("The week's change includes a dividend of %(amount)s a share, paid to holders.")
    else:
        note = _(
            "The change on %(day)s includes a dividend of %(amount)s a share, "
            "which holders receive."
        )
    return note % {"day": day(facts.as_of), "amount": price(entry.dividend, facts.market)}


def move_headline(entry: Entry) -> str:
    facts = entry.facts
    if entry.change_pct is None or facts.as_of is None:
        return ""
    headline = (
        _("%(name)s moved %(change)s in five sessions")
        if entry.over_week
        else _("%(name)s moved %(change)s on %(day)s")
    )
    change = signed_pct(entry.change_pct)
    return headline % {"name": short_name(facts), "change": change, "day": day(facts.as_of)}


def _move(entry: Entry, name: str) -> Iterator[Highlight]:
    facts, atrs = entry.facts, LARGE_MOVE_ATRS * (2 if entry.over_week else 1)
    if entry.dividend:
        headline = _("%(name)s went ex-dividend") % {"name": name}
        yield Highlight(Rank.DIVIDEND_DROP, headline, dividend_note(entry))
    elif entry.change and facts.atr14 and abs(entry.change) / facts.atr14 >= atrs:
        yield Highlight(Rank.LARGE_MOVE, move_headline(entry))


def _crossed_average(facts: FactSheet, name: str) -> Iterator[Highlight]:
    before, now, average = facts.previous_close, facts.close, facts.ma50
    if before is None or now is None or average is None or facts.dividend_paid:
        return
    if before < average < now:
        headline = _("%(name)s rose above MA50")
    elif before > average > now:
        headline = _("%(name)s fell below MA50")
    else:
        return
    values = {"close": price(now, facts.market), "average": price(average, facts.market)}
    detail = _("It closed at %(close)s; MA50 is %(average)s.") % values
    yield Highlight(Rank.AVERAGE, headline % {"name": name}, detail)
