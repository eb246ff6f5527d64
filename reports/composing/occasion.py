"""What is the same for every reader of an edition: its name, its marks and its notices."""

import calendar
import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from markets import calendars
from markets.facts import IndexMove, MarketContext
from markets.models import Edition
from markets.terms import Market
from reports import links
from reports.editions.timing import GRACE
from reports.templatetags.figures import day, weekday


@dataclass(frozen=True)
class Masthead:
    """What the edition's row alone can say."""

    edition: Edition

    @cached_property
    def context(self) -> MarketContext:
        return self.edition.market_context

    @property
    def market(self) -> Market:
        return Market(self.edition.market)

    @property
    def title(self) -> str:
        if self.market == Market.US:
            return _("US evening report")
        if self.is_review:
            return _("The week in review")
        return _("The week ahead") if self.shows_week else _("Taiwan morning report")

    @property
    def is_review(self) -> bool:
        return self.edition.date.weekday() == calendar.SATURDAY

    @property
    def shows_week(self) -> bool:
        is_monday = self.edition.date.weekday() == calendar.MONDAY
        return self.market == Market.TW and (self.is_review or is_monday)

    @property
    def index_moves(self) -> list[tuple[IndexMove, Decimal | None]]:
        """Return each index with the change that this edition is about."""
        return [
            (index, index.change_5_pct if self.shows_week else index.change_1_pct)
            for index in self.context.moves
        ]

    @property
    def index_date(self) -> dt.date | None:
        """Return the date of the indices' closes, when they all have the same."""
        dates = {index.as_of for index in self.context.moves}
        return dates.pop() if len(dates) == 1 else None

    @property
    def marks(self) -> list[tuple[str, str]]:
        """Return each reason why this is no ordinary mail: a tag, and what it means."""
        marks = []
        if self.edition.simulated or settings.SIMULATED:
            marks.append((_("Simulated"), _("Not real. Do not trade on it.")))
        if self.edition.mode == Edition.Mode.REPLAY:
            meaning = _("A past date, run again with today's holdings. Its calls are not current.")
            marks.append((_("Replay"), meaning))
        if self.edition.mode == Edition.Mode.PREVIEW:
            marks.append((_("Preview"), _("Made on request, outside the schedule.")))
        return marks

    @property
    def heading(self) -> str:
        tags = "".join(f"[{tag}] " for tag, _meaning in self.marks)
        return f"{tags}{self.title} {day(self.edition.date)}"


@dataclass(frozen=True)
class Occasion(Masthead):
    # The market's first session on or after the edition's date.
    session: dt.date
    opens_at: dt.datetime
    links_until: dt.date

    @classmethod
    def of(cls, edition: Edition) -> "Occasion":
        market = Market(edition.market)
        session = calendars.next_session(market, edition.date - dt.timedelta(days=1))
        return cls(edition, session, calendars.opens_at(market, session), links.last_day())

    @property
    def is_closed(self) -> bool:
        return self.session != self.edition.date

    @property
    def session_note(self) -> str:
        values = {"market": self.market.label, "day": weekday(self.session)}
        if self.is_review:
            note = _("No trading today, so no new calls. The next session is on %(day)s.")
        elif self.is_closed:
            note = _(
                "The %(market)s market is closed today, so there are no calls for it. "
                "The next session is on %(day)s."
            )
        elif self.shows_week:
            note = _(
                "These closes are from before the weekend. "
                "News since then can make prices open well away from them."
            )
        else:
            return ""
        return note % values

    def late_note(self, now: dt.datetime) -> str:
        if not self.edition.is_live or now <= self.edition.send_at + GRACE:
            return ""
        note = _("This report is late: it was due at %(time)s Taipei time.")
        if not self.is_closed and now < self.opens_at:
            note = _(
                "This report is late: it was due at %(time)s Taipei time. "
                "The market had not opened when it was sent."
            )
        elif not self.is_closed:
            note = _(
                "This report is late: it was due at %(time)s Taipei time. "
                "The market has opened since, and prices have moved."
            )
        return note % {"time": f"{timezone.localtime(self.edition.send_at):%H:%M}"}
