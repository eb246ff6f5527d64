from council.models import SeatAnswer
from council.verdicts import count_vote


def make_verdict(sheet, leans=("buy", "buy", "hold"), **fields):
    """Store a seat's row for each lean, None being an absence, and the verdict that they give."""
    opinion = {
        "model": "test-model",
        "conviction": 3,
        "thesis": "收盤105元，站在月線之上。",
        "key_risk": "跌破月線則轉弱。",
    }
    answers = SeatAnswer.objects.bulk_create(
        SeatAnswer(
            sheet=sheet,
            seat=f"seat-{number}",
            at=sheet.edition.started_at,
            **({"lean": lean, **opinion} if lean else {"absence": "unavailable"}),
        )
        for number, lean in enumerate(leans, 1)
    )
    verdict = count_vote(sheet, answers)
    for name, value in fields.items():
        setattr(verdict, name, value)
    verdict.save()
    return verdict
