from council.models.calls import Call
from council.models.verdicts import SeatAnswer, Verdict

__all__ = ["Call", "SeatAnswer", "Verdict"]
