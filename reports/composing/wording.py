"""A card's sentences in the active language, which its HTML, text and web forms share."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from audits.markup import plain_text
from council.terms import Absence
from markets.facts import FactSheet, Levels
from markets.gates import in_frame
from markets.terms import Action, Basis, Gap, Gate, Language, Structure
from reports import labels
from reports.composing import confidence, highlights
from reports.composing.entries import Entry
from reports.models import Card
from reports.templatetags.figures import day, full_date, price, signed_pct, weekday

GLYPHS = {Action.BUY: "▲", Action.HOLD: "●", Action.WAIT: "■", Action.SELL: "▼"}
CLASSES = {Action.BUY: "up", Action.HOLD: "m-hold", Action.WAIT: "m-wait", Action.SELL: "down"}


class Prose(NamedTuple):
    label: str
    html: SafeString
    text: str


class Tally(NamedTuple):
    label: str
    seats: int
    glyphs: str
    css_class: str


def prose(label: str, audited: str) -> Prose:
    """Take a model's text, which the audit has reduced to safe markup."""
    return Prose(label, mark_safe(audited), plain_text(audited))


def listing(items: list[str]) -> str:
    return _(", ").join(items)


def sentences(*parts: str) -> str:
    return ("" if get_language() == Language.ZH_HANT else " ").join(filter(None, parts))


@dataclass(frozen=True)
class CardWording:
    entry: Entry

    @property
    def facts(self) -> FactSheet:
        return self.entry.facts

    @cached_property
    def card(self) -> Card | None:
        return self.entry.cards.get(get_language())

    @cached_property
    def name(self) -> str:
        return highlights.display_name(self.facts)

    @cached_property
    def action(self) -> Action | None:
        return self.entry.action_in(get_language())

    @property
    def action_class(self) -> str:
        return CLASSES[self.action] if self.action else ""

    @property
    def action_glyph(self) -> str:
        return GLYPHS[self.action] if self.action else ""

    @cached_property
    def basis(self) -> Basis:
        return self.entry.basis_in(get_language())

    @cached_property
    def label(self) -> str:
        return self.entry.label_in(get_language())

    @property
    def has_council(self) -> bool:
        return self.basis in (Basis.FULL, Basis.PARTIAL)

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
        return f"{_('Last session') if over_week else _('5 sessions')} {signed_pct(change)}"

    @property
    def levels(self) -> Levels | None:
        return self.facts.levels.get(self.action) if self.action else None

    @cached_property
    def caution(self) -> str:
        return self.entry.caution_in(get_language())

    @cached_property
    def standing_call(self) -> str:
        """Return the last call, where the calendar is the only reason that there is no new one."""
        earlier = self.entry.earlier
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

    @property
    def previous_call(self) -> str:
        earlier = self.entry.earlier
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

    @property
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
        return _("No model gave a usable opinion, so there is no call and there are no levels.")

    @property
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
        notes = (self.caution, self.why_wait, *self._events(), highlights.dividend_note(self.facts))
        return [note for note in notes if note]

    def _events(self) -> Iterator[str]:
        facts, context = self.facts, self.facts.context
        if context.earnings and highlights.is_near(context.earnings, facts):
            warning = _("Earnings are due on %(day)s, and the price can jump past any level.")
            yield warning % {"day": weekday(context.earnings.date)}
        if context.ex_dividend and highlights.is_near(context.ex_dividend, facts):
            warning = _("It goes ex-dividend on %(day)s, when the price drops by the dividend.")
            yield warning % {"day": weekday(context.ex_dividend.date)}

    @property
    def why_wait(self) -> str:
        verdict = self.entry.verdict
        if verdict is None or self.action != Action.WAIT:
            return ""
        if verdict.gate:
            return _("A rule turned this call into Wait: %(gate)s") % {
                "gate": Gate(verdict.gate).label
            }
        return _("The judge turned this call into Wait.") if verdict.wait_reason else ""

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
        if self.action and self.has_council:
            outcome = _("The seats voted: %(votes)s.") % {"votes": self.votes}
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
            _("ex-dividend") if facts.dividend_paid else "",
            self.gap,
        ]
        return " · ".join(filter(None, parts))

    @property
    def is_closed(self) -> bool:
        return not self.facts.trades_on_edition_date

    @property
    def votes(self) -> str:
        return listing([f"{each.label} {each.seats}" for each in self.tally])

    @cached_property
    def tally(self) -> list[Tally]:
        if not self.has_council:
            return []
        leans = Counter(vote.lean for vote in self.entry.votes)
        tally = [
            Tally(str(lean.label), leans[lean], GLYPHS[lean] * leans[lean], CLASSES[lean])
            for lean in Action
        ]
        tally.append(Tally(_("Absent"), leans[""], "○" * leans[""], "m-soft"))
        return [each for each in tally if each.seats]

    @cached_property
    def footing(self) -> str:
        """Return what a reader must know about who made this call and who wrote its text."""
        if self.card is None or self.entry.verdict is None or not self.action:
            return ""
        notes = [self._missing(), self._outside_frame()]
        if not self.has_council:
            notes.append(_("The council gave no verdict: this is one model's view."))
        elif not self.entry.verdict.judge_model:
            notes.append(_("No judge answered, so the strongest seat's thesis stood in for one."))
        if self.card.author == Card.Author.SEAT:
            notes.append(_("The reason is one model's thesis, used in place of the writer's."))
        elif self.card.author == Card.Author.VOTE:
            notes.append(_("No usable text was written in English, so code worded the reason."))
        return sentences(*notes)

    def _missing(self) -> str:
        if self.basis != Basis.PARTIAL:
            return ""
        seats: dict[str, list[str]] = {}
        for vote in self.entry.votes:
            if vote.absence:
                seats.setdefault(vote.absence, []).append(vote.seat)
        groups = [
            _("%(seats)s (%(reason)s)")
            % {"seats": listing(names), "reason": Absence(absence).label}
            for absence, names in seats.items()
        ]
        return _("Missing: %(seats)s.") % {"seats": _("; ").join(groups)}

    def _outside_frame(self) -> str:
        structure, leans = self.facts.structure, {vote.lean for vote in self.entry.votes}
        if structure is None:
            return ""
        note = _("Votes to %(action)s go against the trend, and do not count toward the call.")
        against = (lean for lean in Action if lean in leans and not in_frame(lean, structure))
        return next((note % {"action": lean.label} for lean in against), "")

    @property
    def judge(self) -> list[Prose]:
        return judge_texts(self.entry.judge.get(get_language(), {})) if self.action else []

    @property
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


def judge_texts(audited: Mapping[str, str]) -> list[Prose]:
    parts = {
        "agreement": _("Where the seats agree"),
        "disagreement": _("Where they differ"),
        "wait_reason": _("Why the judge chose to wait"),
    }
    return [prose(label, audited[key]) for key, label in parts.items() if audited.get(key)]
