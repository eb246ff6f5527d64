"""The subject and the first screen: what matters to one reader, in the active language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from markets.terms import Action, Market
from reports.composing.entries import Entry, FollowedSplit, Held
from reports.composing.highlights import Highlight, Rank, move_headline, short_name
from reports.composing.money import ZERO, Total, Weight
from reports.composing.occasion import Occasion
from reports.composing.phrases import listing, sentences
from reports.templatetags.figures import day, money, number, signed_pct
from reports.templatetags.mail import one_line

MOST_HIGHLIGHTS = 6
MOST_NAMED = 3
SUBJECT_LENGTH = 150


def weight_name(weight: Weight) -> str:
    return " + ".join(sorted(short_name(entry.facts) for entry in weight.entries))


def concentration(weights: Iterable[Weight], holdings: Iterable[Held]) -> list[Highlight]:
    is_partial = any(held.quantity and held.value is None for held in holdings)
    scope = _("Only holdings with a current price count.") if is_partial else ""
    return [
        Highlight(
            Rank.CONCENTRATION,
            _("%(name)s is %(share)s of your portfolio")
            % {"name": weight_name(weight), "share": f"{number(weight.pct, 0)}%"},
            sentences(
                _("These are listings of one company.") if len(weight.entries) > 1 else "", scope
            ),
        )
        for weight in weights
        if weight.is_concentrated
    ]


def pick(found: Sequence[Highlight], bunched: Sequence[Highlight]) -> tuple[list[Highlight], int]:
    """Return the most pressing and the heaviest concentration, and how many more were found."""
    pressing = sorted(found, key=lambda each: each.rank)[: MOST_HIGHLIGHTS - len(bunched[:1])]
    shown = sorted([*pressing, *bunched[:1]], key=lambda each: each.rank)
    return shown, len(found) - len(pressing)


def calls_tally(holdings: Iterable[Held], language: str) -> str:
    """Count the calls, and name the holdings of a few to buy or sell."""
    called = defaultdict(list)
    for held in holdings:
        called[held.entry.action_in(language)].append(held.entry.facts)
    parts = []
    for action in (Action.SELL, Action.BUY, Action.HOLD, Action.WAIT):
        values = {"action": action.label, "count": len(called[action])}
        if action in (Action.SELL, Action.BUY) and 0 < len(called[action]) <= MOST_NAMED:
            names = listing([short_name(facts) for facts in called[action]])
            parts.append(_("%(count)s %(action)s (%(names)s)") % {**values, "names": names})
        elif called[action]:
            parts.append(_("%(count)s %(action)s") % values)
    return listing(parts)


def without_call(holdings: Iterable[Held], language: str) -> str:
    """Count the holdings that trade today and have no call, so that silence is not read as calm."""
    trading = (held.entry for held in holdings if held.entry.facts.trades_on_edition_date)
    count = sum(entry.action_in(language) is None for entry in trading if entry.cards)
    if not count:
        return ""
    return ngettext(
        "%(count)s holding has no call this time. Its card says why.",
        "%(count)s holdings have no call this time. Their cards say why.",
        count,
    ) % {"count": count}


def by_move(holdings: Iterable[Held]) -> list[Entry]:
    """Return the worst first. An ex-dividend drop is no fall, and is left out."""
    entries = (held.entry for held in holdings if not held.entry.dividend)
    moved = (entry for entry in entries if entry.change_pct is not None)
    return sorted(moved, key=lambda entry: entry.change_pct or 0)


def best_and_worst(entries: Sequence[Entry]) -> str:
    if len(entries) < 2 or entries[0].change_pct == entries[-1].change_pct:
        return ""
    worst, best = (
        f"{short_name(entry.facts)} {signed_pct(entry.change_pct or ZERO)}"
        for entry in (entries[0], entries[-1])
    )
    return _("Best: %(best)s. Worst: %(worst)s.") % {"best": best, "worst": worst}


def biggest_move(entries: Sequence[Entry]) -> str:
    biggest = max(entries, key=lambda entry: abs(entry.change_pct or ZERO), default=None)
    return move_headline(biggest) if biggest else ""


def subject(occasion: Occasion, news: str, totals: Sequence[Total]) -> str:
    topics = [_("Market closed") if occasion.is_closed and not occasion.is_review else "", news]
    for total in totals[:1]:
        values = {"market": total.market.label, "change": signed_pct(total.change_pct)}
        topics.append(_("Your %(market)s holdings %(change)s") % values)
    line = _(": ").join(filter(None, [occasion.heading, " · ".join(filter(None, topics))]))
    return one_line(line, SUBJECT_LENGTH)


def total_period(total: Total, *, over_week: bool) -> str:
    period = _("Five sessions to %(day)s") if over_week else _("Session of %(day)s")
    return period % {"day": day(total.as_of)}


def total_detail(total: Total) -> str:
    parts = [_("Value %(amount)s") % {"amount": money(total.value, total.market)}]
    if total.gain is not None:
        gain = (
            _("%(amount)s on the costs you gave")
            if total.gain_is_partial
            else _("%(amount)s on cost")
        )
        parts.append(gain % {"amount": money(total.gain, total.market, signed=True)})
    if total.dividends:
        note = _("the move includes an ex-dividend drop of %(amount)s, which holders receive")
        parts.append(note % {"amount": money(total.dividends, total.market)})
    if total.left_out:
        note = ngettext(
            "leaves out %(count)s holding with no current price",
            "leaves out %(count)s holdings with no current price",
            total.left_out,
        )
        parts.append(note % {"count": total.left_out})
    return " · ".join(parts)


class PositionWording:
    """Words a holding's line. Built once per language, as a look-up costs more than the rest."""

    def __init__(self) -> None:
        self.one_share = _("You hold 1 share")
        self.shares = _("You hold %(quantity)s shares")
        self.gain = _("%(amount)s on cost")

    def __call__(self, held: Held) -> str:
        parts = []
        if held.quantity == 1:
            parts.append(self.one_share)
        elif held.quantity is not None:
            parts.append(self.shares % {"quantity": number(held.quantity, 8)})
        if (value := held.value) is not None:
            parts.append(money(value, Market(held.entry.facts.market)))
        if (gain := held.gain_pct) is not None:
            parts.append(self.gain % {"amount": signed_pct(gain)})
        return " · ".join(parts)


def split_note(split: FollowedSplit) -> str:
    return _(
        "%(name)s: on %(day)s each share became %(ratio)s. "
        "We restated your quantity and cost to match; the change is no gain or loss."
    ) % {
        "name": short_name(split.entry.facts),
        "day": day(split.date),
        "ratio": number(split.new_per_old, 4),
    }
