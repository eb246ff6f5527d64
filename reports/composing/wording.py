"""A card's sentences in the active language, which its HTML, text and web forms share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from markets.facts import FactSheet, Levels
from markets.languages import active_language
from markets.terms import Action, Gap, Gate, Structure
from reports import labels
from reports.composing import confidence, highlights
from reports.composing.entries import EarlierCall, Entry
from reports.composing.phrases import Prose, prose, sentences
from reports.composing.votes import CLASSES, GLYPHS, VoteWording
from reports.models import Card
from reports.templatetags.figures import day, full_date, price, signed_pct, weekday


@dataclass(frozen=True)
class CardWording:
    entry: Entry

    @cached_property
    def facts(self) -> FactSheet:
        return self.entry.facts

    @cached_property
    def card(self) -> Card | None:
        return self.entry.cards.get(active_language())

    @cached_property
    def name(self) -> str:
        return highlights.display_name(self.facts)

    @cached_property
    def action(self) -> Action | None:
        return self.entry.action_in(active_language())

    @cached_property
    def action_class(self) -> str:
        return CLASSES[self.action] if self.action else ""

    @cached_property
    def action_glyph(self) -> str:
        return GLYPHS[self.action] if self.action else ""

    @cached_property
    def label(self) -> str:
        return self.entry.label_in(active_language())

    @cached_property
    def date(self) -> str:
        if self.facts.as_of is None:
            return ""
        return day(self.facts.as_of) if self.entry.is_priced else full_date(self.facts.as_of)

    @cached_property
    def close_date(self) -> str:
        return _("Close of %(day)s") % {"day": self.date}

    @cached_property
    def other_change(self) -> str:
        """Return the move over the period that the edition is not about."""
        facts, over_week = self.facts, self.entry.over_week
        change = facts.change_1_pct if over_week else facts.change_5_pct
        if change is None or not self.entry.is_priced:
            return ""
        period = _("Last session") if over_week else _("5 sessions")
        return f"{period} {signed_pct(change)}"

    @cached_property
    def levels(self) -> Levels | None:
        return self.facts.levels.get(self.action) if self.action else None

    @cached_property
    def caution(self) -> str:
        return self.entry.caution_in(active_language())

    @cached_property
    def earlier(self) -> EarlierCall | None:
        return self.entry.earlier.get(active_language())

    @cached_property
    def is_withdrawn(self) -> bool:
        """Say whether its buy was taken back, for a fall that was learnt after the analysis."""
        card, verdict = self.card, self.entry.verdict
        was_buy = verdict is not None and verdict.action == Action.BUY
        return was_buy and card is not None and not (card.action or card.withheld)

    @cached_property
    def standing_call(self) -> str:
        """Return the last call, where the calendar is the only reason that there is no new one."""
        earlier = self.earlier
        if earlier is None or self.facts.gap or not (self.entry.is_abroad or self.is_closed):
            return ""
        call = _("Call of %(day)s: %(action)s")
        parts = [
            call % {"day": day(earlier.date), "action": earlier.action.label},
            labels.basis_label(
                earlier.basis, answered=earlier.answered, roster_size=earlier.roster_size
            ),
            _("split, use caution") if earlier.dissent == labels.SPLIT else "",
        ]
        return " · ".join(filter(None, parts))

    @cached_property
    def previous_call(self) -> str:
        earlier = self.earlier
        if earlier is None or not self.action:
            return ""
        values = {"day": day(earlier.date), "action": earlier.action.label}
        return _("Previous call: %(action)s on %(day)s") % values

    @cached_property
    def gap(self) -> str:
        if self.facts.gap:
            return str(Gap(self.facts.gap).label)
        if self.facts.close is None:
            return _("It was added after this edition was prepared.")
        return ""

    @cached_property
    def why_no_call(self) -> str:
        if self.action:
            return ""
        if self.gap:
            return _("%(gap)s So there is no call.") % {"gap": self.gap}
        if self.entry.is_abroad:
            return _("Calls on it are made before its own market opens.")
        if self.is_closed:
            return _("The market is closed, so there is no new call.")
        if self.card is None:
            return _("The council has not looked at it yet, so there is no call.")
        if self.card.withheld:
            return _(
                "The models' text failed our checks and was withheld. "
                "Code built this card, with no call and no levels."
            )
        if self.is_withdrawn:
            return _(
                "The market's fall became known only after the analysis, so its call was withdrawn."
            )
        return _("No model gave a usable opinion, so there is no call and there are no levels.")

    @cached_property
    def structure(self) -> str:
        facts = self.facts
        if facts.structure is None or facts.ma20 is None or facts.ma50 is None:
            return ""
        sentence = {
            Structure.UP: _("The close is above MA20 (%(ma20)s), which is above MA50 (%(ma50)s)."),
            Structure.DOWN: _(
                "The close is below MA20 (%(ma20)s), which is below MA50 (%(ma50)s)."
            ),
            Structure.RANGE: _("The close, MA20 (%(ma20)s) and MA50 (%(ma50)s) show no trend."),
        }[facts.structure]
        averages = {"ma20": facts.ma20, "ma50": facts.ma50}
        return sentence % {key: price(value, facts.market) for key, value in averages.items()}

    @cached_property
    def warnings(self) -> list[str]:
        why_wait = self.vote.why_wait if self.vote else ""
        notes = (self.caution, why_wait, *self._events(), *self._dividends())
        return [note for note in notes if note]

    def _dividends(self) -> Iterator[str]:
        yield highlights.dividend_note(self.entry)
        verdict = self.entry.verdict
        is_named = self.action and verdict and verdict.gate == Gate.DIVIDEND_DROP
        if self.facts.gates.get(Action.SELL) == Gate.DIVIDEND_DROP and not is_named:
            yield _("The trend looks down only because dividends were paid out of the price.")

    def _events(self) -> Iterator[str]:
        facts, context = self.facts, self.facts.context
        if context.earnings and facts.earnings_soon:
            warning = _("Earnings are due on %(day)s, and the price can jump past any level.")
            yield warning % {"day": weekday(context.earnings.date)}
        if context.ex_dividend and highlights.is_near(context.ex_dividend, facts):
            warning = _("It goes ex-dividend on %(day)s, when the price drops by the dividend.")
            yield warning % {"day": weekday(context.ex_dividend.date)}

    @cached_property
    def texts(self) -> list[Prose]:
        if self.card is None:
            return []
        texts = (
            ("", self.card.reason),
            (_("Key risk"), self.card.risk),
            (_("The case to buy"), self.card.case_to_buy),
            (_("The case to sell"), self.card.case_to_sell),
        )
        return [prose(label, text) for label, text in texts if text]

    @cached_property
    def code_reason(self) -> str:
        """Return the reason of a card that has no model's text in this language."""
        if self.gap or (self.card and self.card.reason):
            return ""
        if self.vote and self.vote.has_council:
            outcome = _("The seats voted: %(votes)s.") % {"votes": self.vote.counts}
        elif self.action:
            outcome = _("One model's view gives this call.")
        else:
            outcome = "" if self.card and self.card.withheld else self.why_no_call
        return sentences(self.structure, outcome)

    @cached_property
    def brief(self) -> str:
        """Return the one line under a compact card's name."""
        facts = self.facts
        parts = [
            self.standing_call or self.label,
            str(facts.structure.label) if facts.structure else "",
            _("split, use caution") if self.caution else "",
            _("text withheld") if self.card and self.card.withheld else "",
            _("call withdrawn") if self.is_withdrawn else "",
            _("ex-dividend") if self.entry.dividend else "",
            _("earnings soon") if facts.earnings_soon else "",
            self.gap,
        ]
        return " · ".join(filter(None, parts))

    @cached_property
    def is_closed(self) -> bool:
        return not self.facts.trades_on_edition_date

    @cached_property
    def for_holders(self) -> str:
        if self.action is None:
            return ""
        return {
            Action.BUY: _(
                "Keep it. Add only near the entry, and leave if it closes under the stop."
            ),
            Action.HOLD: _("Keep it without adding, and think again if it closes under the stop."),
            Action.WAIT: _("No reason to add or to rush out. The levels are only for reference."),
            Action.SELL: _(
                "Consider trimming near the entry. A close above the stop voids the call."
            ),
        }[self.action]

    @cached_property
    def confidence(self) -> confidence.Confidence | None:
        return confidence.describe(self.entry.call) if self.action and self.entry.call else None

    @cached_property
    def vote(self) -> VoteWording | None:
        return VoteWording(self.entry, self.card) if self.card and self.action else None
