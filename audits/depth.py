"""Whether a run's reasons say enough, taken together."""

from collections.abc import Sequence
from statistics import median

from audits.markup import plain_text
from audits.models import DepthReading
from markets.facts import Frozen
from markets.terms import Language

State = DepthReading.State

# The same content takes about twice as many characters in English.
MIN_LENGTH: dict[str, int] = {Language.ZH_HANT: 80, Language.EN: 160}
# A run with fewer reasons is held to the fixed rule, but not to the baseline, nor does it join it.
MIN_REASONS = 3
# Good runs differ by almost a factor of two, so only a fall below this share of usual is one.
FALL = 0.6


class Baseline(Frozen):
    length: float
    facts: float


class Depth(Frozen):
    state: DepthReading.State
    reasons: int
    median_length: float
    median_facts: float

    @property
    def is_shallow(self) -> bool:
        return self.state in (State.COLLAPSE, State.FALL)


def is_thin(reason: str, language: str) -> bool:
    return len(plain_text(reason)) < MIN_LENGTH[language]


def judge(reasons: Sequence[str], language: str, baseline: Baseline | None = None) -> Depth:
    # Imported here, as its lexicons would slow every command's start.
    from audits.reading.prose import Prose

    texts = [plain_text(reason) for reason in reasons]
    if not texts:
        return Depth(state=State.FEW, reasons=0, median_length=0, median_facts=0)
    length = median(map(len, texts))
    facts = median(Prose(text).facts_cited for text in texts)
    if length < MIN_LENGTH[language]:
        state = State.COLLAPSE
    elif len(texts) < MIN_REASONS:
        state = State.FEW
    elif baseline and (length < baseline.length * FALL or facts < baseline.facts * FALL):
        state = State.FALL
    else:
        state = State.GOOD
    return Depth(state=state, reasons=len(texts), median_length=length, median_facts=facts)
