"""One reader's report, joined from the edition's forms."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from markets.terms import Action
from portfolios.models import Subscriber
from reports.composing import money, summary
from reports.composing.entries import Entry, Held, Reader
from reports.composing.forms import Forms
from reports.composing.highlights import Rank
from reports.composing.phrases import listing
from reports.composing.press import Piece, finish_text, join, words
from reports.storage import Mail
from reports.templatetags import figures

# Gmail clips near 102 KB. The promise is 90 KB, with room for the line ends that SMTP adds.
HTML_BYTES = 87_000
MOST_WEIGHTS = 5
# A full card is seldom larger.
FULL_CARD_BYTES = 6000


@dataclass(frozen=True)
class Draft:
    mail: Mail
    symbols: frozenset[str]
    fragments: tuple[bytes, ...] = ()


class Assembly:
    """Build and use it with the reader's language active."""

    def __init__(
        self, forms: Forms, reader: Reader, featured: Sequence[Entry], *, now: dt.datetime
    ) -> None:
        self.forms, self.occasion, self.reader, self.now = forms, forms.occasion, reader, now
        market = self.occasion.market
        holdings = sorted(reader.holdings, key=self._importance)
        self.own = [held for held in holdings if held.entry.facts.market == market]
        self.others = [held for held in holdings if held.entry.facts.market != market]
        self.opening = self.own or [Held(entry) for entry in featured]
        totals = (money.total(holdings, each) for each in (market, market.other))
        self.totals = [total for total in totals if total]
        self.weights = money.weights(holdings, money.twd_per_usd(self.occasion.context))
        found = [each for held in self.own + self.others for each in forms.highlights(held.entry)]
        self.highlights, self.unshown = summary.pick(
            found, summary.concentration(self.weights, holdings)
        )
        self.calls = summary.calls_tally(self.own, reader.language)
        self.uncalled = summary.without_call(self.own, reader.language)
        self.moved = summary.by_move(self.own or self.others)

    def draft(self, *, web_url: str) -> Draft:
        # A concentration is the same every day, so it never makes the subject.
        news = [each.headline for each in self.highlights if each.rank != Rank.CONCENTRATION]
        lead, *rest = news or [summary.biggest_move(self.moved)]
        subject = summary.subject(self.occasion, lead, self.totals)
        preheader = " · ".join(rest[:3]) or self.calls or summary.best_and_worst(self.moved)
        document = self.forms.document()
        head = {"title": words(subject), "preheader": words(preheader)}
        room = HTML_BYTES - len(document.fill(**head, body=Piece()).html)
        whole = document.fill(**head, body=self.body(web_url=web_url, room=room))
        return Draft(
            Mail(subject, whole.html.decode(), finish_text(whole.text).decode()),
            frozenset(held.entry.facts.symbol for held in self.opening + self.others),
            tuple(form.fixed_bytes for form in dict.fromkeys(whole.forms)),
        )

    def body(self, *, web_url: str = "", room: int = HTML_BYTES) -> Piece:
        forms, is_simple = self.forms, self.reader.depth == Subscriber.Depth.SIMPLE
        frame = forms("body", has_web_copy=bool(web_url))
        slots = {
            "web_url": words(web_url),
            "unsubscribe_url": words(self.reader.unsubscribe_url),
            "notices": self._notices(),
            "summary": self._summary(),
            "market": Piece() if is_simple else forms("market").fill(),
            "others": self._others(),
        }
        room -= len(frame.fill(**slots, opening=Piece()).html)
        return frame.fill(**slots, opening=self._opening(room))

    def _importance(self, held: Held) -> tuple[Rank, bool, Decimal, str]:
        found = self.forms.highlights(held.entry)
        is_trade = held.entry.action_in(self.reader.language) in (Action.BUY, Action.SELL)
        rank = found[0].rank if found else Rank.NOTHING
        if is_trade:
            rank = min(rank, Rank.FIRST_CALL)
        return rank, not is_trade, -(held.value or money.ZERO), held.entry.facts.symbol

    def _notices(self) -> Piece:
        notes = [self.occasion.late_note(self.now) if not self.forms.on_site else ""]
        notes += [summary.split_note(split) for split in self.reader.splits]
        return join(self.forms("notice").fill(text=words(note)) for note in notes if note)

    def _summary(self) -> Piece:
        forms = self.forms
        if not self.reader.holdings:
            return forms("welcome").fill()
        lines = [
            forms("highlight", has_detail=bool(each.detail)).fill(
                headline=words(each.headline), detail=words(each.detail)
            )
            for each in self.highlights
        ]
        if self.unshown:
            more = _("And %(count)s more, less pressing.") % {"count": self.unshown}
            lines.append(forms("note").fill(text=words(more)))
        if not lines and not self.uncalled:
            quiet = _("Nothing stands out in your holdings this time.")
            lines.append(forms("note").fill(text=words(quiet)))
        return forms("summary").fill(
            totals=join(self._total(total) for total in self.totals),
            highlights=join(lines),
            notes=join(forms("note").fill(text=words(note)) for note in self._notes()),
        )

    def _total(self, total: money.Total) -> Piece:
        form = self.forms("total", market=total.market, direction=figures.direction(total.change))
        return form.fill(
            period=words(summary.total_period(total, over_week=self.occasion.is_review)),
            amount=words(figures.money(total.change, total.market, signed=True)),
            percent=words(figures.move(total.change_pct)),
            detail=words(summary.total_detail(total)),
        )

    def _notes(self) -> Iterator[str]:
        if self.calls:
            yield _("Calls on your holdings: %(calls)s.") % {"calls": self.calls}
        if self.uncalled:
            yield self.uncalled
        if extremes := summary.best_and_worst(self.moved):
            yield extremes
        if self.reader.depth != Subscriber.Depth.DEEP:
            return
        if heaviest := self.weights[:MOST_WEIGHTS]:
            parts = [f"{summary.weight_name(w)} {figures.number(w.pct, 0)}%" for w in heaviest]
            yield _("Largest positions: %(weights)s.") % {"weights": listing(parts)}
        if loss := money.loss_at_stops(self.own, self.reader.language):
            note = _("A fall to every stop below a close would cost you %(amount)s.")
            yield note % {"amount": figures.money(loss, self.occasion.market)}

    def _position(self, held: Held) -> Piece:
        line = self.forms.position(held)
        return self.forms("position").fill(text=words(line)) if line else Piece()

    def _full(self, held: Held) -> Piece:
        card = self.forms.full_card(held.entry, self.reader.depth)
        return card.fill(position=self._position(held))

    def _compact(self, held: Held) -> Piece:
        return self.forms.compact_card(held.entry).fill(position=self._position(held))

    def _others(self) -> Piece:
        if not self.others:
            return Piece()
        heading = self.forms("heading", market=self.occasion.market.other, is_other=True).fill()
        return join([heading, self.forms("list").fill(cards=join(map(self._compact, self.others)))])

    def _opening(self, room: int) -> Piece:
        if not self.opening:
            return Piece()
        heading = self.forms(
            "heading", market=self.occasion.market, is_featured=not self.own
        ).fill()
        # Most portfolios fit whole, and then no compact card need be rendered.
        if len(self.opening) * FULL_CARD_BYTES < room:
            whole = join([heading, *map(self._full, self.opening)])
            if len(whole.html) <= room:
                return whole
        return join([heading, self._rationed(room - len(heading.html))])

    def _rationed(self, room: int) -> Piece:
        """Give full cards to as many as there is room for, the most important first."""
        overflow = self.forms("list", is_overflow=True)
        compact = [self._compact(held) for held in self.opening]
        room -= len(overflow.fill(cards=join(compact)).html)
        full = []
        for held, short in zip(self.opening, compact, strict=True):
            card = self._full(held)
            room -= len(card.html) - len(short.html)
            if room < 0:
                break
            full.append(card)
        rest = compact[len(full) :]
        return join([*full, overflow.fill(cards=join(rest)) if rest else Piece()])
