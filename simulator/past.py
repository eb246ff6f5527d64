"""What the simulated models would have said in a past edition, as rows."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from random import Random

from django.conf import settings

from audits.graders import panels
from audits.graders.roster import MILLION, graders
from audits.models import Grade, Panel
from council.models import ModelCall, SeatAnswer
from council.prompts import describe
from council.roster import Roster
from council.terms import Absence, Outcome, Role
from council.verdicts import count_vote
from markets.models import Edition, Sheet
from markets.terms import Basis
from reports.models import Card, Transcript
from simulator.graders import REMARK, impression
from simulator.vendors import temperaments
from simulator.vendors.answering import ANSWER_TOKENS
from simulator.vendors.prose import Pen
from simulator.vendors.reading import read_blocks

# Per seat: why it is away, and for what share of the instruments.
Absences = Mapping[str, tuple[Absence, float]]

# Per seat: the chance of a bad day, and what that looks like.
FLAKY = {
    "openrouter": (0.14, Absence.UNAVAILABLE, 1.0),
    "groq": (0.1, Absence.QUOTA, 0.4),
    "local": (0.08, Absence.BAD_ANSWER, 0.2),
}
TOKENS_A_BLOCK = 240


def absences(seats: Sequence[str], to_go: int, dice: Random) -> Absences:
    """`to_go` counts the editions after this one. The last two of a history have every seat."""
    if to_go % 83 == 41:
        return dict.fromkeys(seats, (Absence.UNAVAILABLE, 1.0))
    if to_go % 59 == 17:
        return {seat: (Absence.QUOTA, 1.0) for seat in seats if seat != "local"}
    return {
        seat: (absence, share)
        for seat, (chance, absence, share) in FLAKY.items()
        if dice.random() < chance and to_go >= 2
    }


class Debate:
    """One instrument's seats, verdict and texts, unsaved."""

    def __init__(self, sheet: Sheet, roster: Roster, away: Absences, dice: Random) -> None:
        self.sheet, self.roster, self.dice = sheet, roster, dice
        self.language = settings.COUNCIL_LANGUAGE
        (self.block,) = read_blocks(describe(sheet.facts, self.language)).values()
        pen = Pen(self.block, self.language, dice)
        self.answers = [self._answer(seat, away, pen) for seat in roster.seats]
        self.verdict = count_vote(sheet, self.answers)
        votes = [f"{each.lean} {each.conviction}:" for each in self.answers if each.lean]
        text = "\n".join([self.block.text, f"call: {self.verdict.action}", *votes])
        self.block = replace(self.block, text=text)
        if self.verdict.dissent is not None:
            judge = Pen(self.block, self.language, dice)
            self.verdict.judge_model = roster.models[roster.judges[0]].id
            self.verdict.agreement, self.verdict.disagreement = (
                judge.agreement(),
                judge.disagreement(),
            )

    def _answer(self, seat: str, away: Absences, pen: Pen) -> SeatAnswer:
        at = self.sheet.edition.started_at + dt.timedelta(seconds=self.dice.uniform(20, 130))
        answer = SeatAnswer(sheet=self.sheet, seat=seat, at=at)
        if seat in away and self.dice.random() < away[seat][1]:
            answer.absence = away[seat][0]
            return answer
        answer.model = self.roster.models[seat].id
        answer.lean, answer.conviction = temperaments.lean(answer.model, self.block, self.dice)
        answer.thesis, answer.key_risk = pen.thesis(answer.lean), pen.key_risk(answer.lean)
        return answer

    def transcript(self) -> Transcript:
        seats = {
            each.seat: {"thesis": each.thesis, "key_risk": each.key_risk}
            for each in self.answers
            if each.lean
        }
        texts = {name: getattr(self.verdict, name) for name in ("agreement", "disagreement")}
        judge = texts if self.verdict.judge_model else {}
        return Transcript(sheet=self.sheet, language=self.language, seats=seats, judge=judge)

    def card(self, language: str) -> Card:
        pen, is_split = Pen(self.block, language, self.dice), self.verdict.dissent == 2
        return Card(
            sheet=self.sheet,
            language=language,
            basis=self.verdict.basis,
            action=self.verdict.action,
            author=Card.Author.WRITER,
            model=self.roster.models[self.roster.writers[0]].id,
            reason=pen.reason(),
            risk=pen.risk(),
            case_to_buy=pen.case("buy") if is_split else "",
            case_to_sell=pen.case("sell") if is_split else "",
        )


def bare_card(sheet: Sheet, language: str) -> Card:
    basis = Basis.NO_DATA if sheet.facts.gap else Basis.RULES_ONLY
    return Card(sheet=sheet, language=language, basis=basis, author=Card.Author.RULES)


def store_usage(edition: Edition, roster: Roster, debates: Sequence[Debate]) -> None:
    """Enter in the ledger the batches that these answers would have taken."""
    work = [
        (Role.SEAT, seat, sum(bool(each.answers[place].lean) for each in debates))
        for place, seat in enumerate(roster.seats)
    ]
    work.append((Role.JUDGE, roster.judges[0], sum(bool(e.verdict.judge_model) for e in debates)))
    work.append((Role.WRITER, roster.writers[0], 2 * sum(bool(e.verdict.action) for e in debates)))
    calls = []
    for role, name, count in work:
        model = roster.models[name]
        for done in range(0, count, model.batch):
            size = min(model.batch, count - done)
            tokens = size * TOKENS_A_BLOCK, size * ANSWER_TOKENS[role]
            cost = sum(each * float(price) for each, price in zip(tokens, model.price, strict=True))
            calls.append(_call(edition, role, model.vendor, model.id, tokens, cost / MILLION))
    ModelCall.objects.bulk_create(calls)


def store_grades(edition: Edition, reasons: Sequence[str], dice: Random) -> None:
    names = [grader.name for grader in graders()]
    panel = Panel.objects.create(edition=edition, roster=names, size=len(names))
    for grader in graders():
        tokens = dice.randint(4_000, 6_000), dice.randint(900, 2_200)
        call = _call(edition, Role.GRADER, "anthropic", grader.model, tokens, grader.cost(*tokens))
        call.save()
        Grade.objects.create(
            panel=panel,
            grader=grader.name,
            model=grader.model,
            at=edition.send_at + dt.timedelta(minutes=1),
            scores=impression(reasons, dice),
            remark=REMARK,
            cost=call.cost,
        )
    panels.close(panel)


def _call(
    edition: Edition,
    role: Role,
    vendor: str,
    model: str,
    tokens: tuple[int, int],
    cost: float | Decimal,
) -> ModelCall:
    return ModelCall(
        edition=edition,
        role=role,
        vendor=vendor,
        model=model,
        started_at=edition.started_at,
        finished_at=edition.started_at + dt.timedelta(seconds=20),
        tokens_in=tokens[0],
        tokens_out=tokens[1],
        cost=Decimal(f"{cost:.6f}"),
        outcome=Outcome.OK,
    )
