from council.models.calls import CalibrationTable, Call, Outcome, Source, Summary
from council.models.usage import Account, Breaker, ModelCall
from council.models.verdicts import SeatAnswer, Verdict

__all__ = [
    "Account",
    "Breaker",
    "CalibrationTable",
    "Call",
    "ModelCall",
    "Outcome",
    "SeatAnswer",
    "Source",
    "Summary",
    "Verdict",
]
