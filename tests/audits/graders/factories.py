from audits.graders.samples import Sample
from audits.graders.scores import Axis, Graded, Scores
from tests.factories import FRIDAY, make_facts, taipei

SONNET, OPUS = "claude-sonnet-5-5", "claude-opus-5-5"
# Their mean is 4.14.
LONE_SCORES = [5, 4, 4, 4, 4, 4, 4]


def make_sample(symbol="9901", language="en", **fields):
    defaults = {
        "basis": "partial",
        "action": "buy",
        "leans": ("buy", "buy", "hold"),
        "roster_size": 9,
        "reason": "It closed at <b>105</b>, above its 20-day average.",
        "risk": "A close under 99 ends the trend.",
    }
    return Sample(facts=make_facts(symbol), language=language, **defaults | fields)


def graded(name, scores=LONE_SCORES, model=None):
    values = Scores(**dict(zip(Axis.values, scores, strict=True)))
    return Graded(grader=name, model=model or f"{name}-1", at=taipei(FRIDAY, 7), scores=values)
