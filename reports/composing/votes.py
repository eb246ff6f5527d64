"""What a card says about the seats, the judge and the writer behind its call."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from council.terms import Absence
from markets.gates import in_frame
from markets.languages import active_language
from markets.terms import Action, Basis, Gate
from reports.composing.entries import Entry
from reports.composing.phrases import Prose, judge_texts, listing, sentences
from reports.models import Card

GLYPHS = {Action.BUY: "▲", Action.HOLD: "●", Action.WAIT: "■", Action.SELL: "▼"}
CLASSES = {Action.BUY: "up", Action.HOLD: "m-hold", Action.WAIT: "m-wait", Action.SELL: "down"}


class Tally(NamedTuple):
    label: str
    seats: int
    glyphs: str
    css_class: str


@dataclass(frozen=True)
class VoteWording:
    entry: Entry
    card: Card

    @cached_property
    def has_council(self) -> bool:
        return self.card.basis in (Basis.FULL, Basis.PARTIAL)

    @cached_property
    def counts(self) -> str:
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
        if self.entry.verdict is None:
            return ""
        notes = [self._missing(), self._outside_frame(), self._tie()]
        if not self.has_council:
            notes.append(_("The council gave no verdict: this is one model's view."))
        elif not self.entry.verdict.judge_model and self.card.author == Card.Author.VOTE:
            notes.append(_("No judge answered."))
        elif not self.entry.verdict.judge_model:
            notes.append(_("No judge answered: the vote and the strongest usable thesis stand in."))
        if self.card.author == Card.Author.SEAT:
            notes.append(_("The reason is one model's thesis, used in place of the writer's."))
        elif self.card.author == Card.Author.VOTE:
            notes.append(_("No usable text was written in English, so code worded the reason."))
        return sentences(*notes)

    def _missing(self) -> str:
        if self.card.basis != Basis.PARTIAL:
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
        structure, leans = self.entry.facts.structure, {vote.lean for vote in self.entry.votes}
        if structure is None:
            return ""
        note = _("Votes to %(action)s go against the trend, and do not count toward the call.")
        against = (lean for lean in Action if lean in leans and not in_frame(lean, structure))
        return next((note % {"action": lean.label} for lean in against), "")

    def _tie(self) -> str:
        structure = self.entry.facts.structure
        if self.card.action != Action.WAIT or structure is None:
            return ""
        leans = (Action(vote.lean) for vote in self.entry.votes if vote.lean)
        counts = sorted(Counter(lean for lean in leans if in_frame(lean, structure)).values())
        return _("A tied vote gives Wait.") if len(counts) > 1 and counts[-1] == counts[-2] else ""

    @cached_property
    def why_wait(self) -> str:
        verdict = self.entry.verdict
        if verdict is None or self.card.action != Action.WAIT:
            return ""
        if verdict.gate:
            return _("A rule turned this call into Wait: %(gate)s") % {
                "gate": Gate(verdict.gate).label
            }
        return _("The judge turned this call into Wait.") if verdict.wait_reason else ""

    @cached_property
    def judge(self) -> list[Prose]:
        return judge_texts(self.entry.judge.get(active_language(), {}))
