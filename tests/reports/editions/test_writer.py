from datetime import timedelta
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync

from council.models import Call
from council.questions import Unanswered
from markets import clock
from reports.editions.briefs import Brief
from reports.editions.writer import write
from reports.models import Transcript
from tests.council.factories import make_verdict
from tests.factories import make_edition, make_sheet


def writers_notes(leans, **facts):
    """Return the notes that the writer gets, with no judge, when each seat argues its lean."""
    verdict = make_verdict(make_sheet(make_edition(), "9901", **facts), leans)
    seats = {voice.seat: {"thesis": f"For {voice.lean}."} for voice in verdict.attendance.voices}
    brief = Brief(verdict, Transcript(seats=seats, judge={}), Call(), "en")
    lines = []

    async def ask_chain(question, **options):
        lines.extend(question.items["9901"].splitlines())
        return {"9901": Unanswered("quota")}

    deadline = clock.now() + timedelta(minutes=1)
    async_to_sync(write)(SimpleNamespace(ask_chain=ask_chain), [brief], deadline=deadline)
    return [line for line in lines if line.startswith(("call:", "thesis:"))]


@pytest.mark.parametrize(
    ("leans", "gates", "notes"),
    [
        (["buy", "hold", "hold"], {}, ["call: hold", "thesis: For hold."]),
        (["buy", "buy"], {"buy": "overbought"}, ["call: wait", "thesis: For buy."]),
        (["sell", "hold", "buy"], {}, ["call: wait", "thesis: For hold."]),
    ],
)
def test_without_a_judge_the_writer_gets_a_thesis_inside_the_frame(db, leans, gates, notes):
    assert writers_notes(leans, gates=gates) == notes
