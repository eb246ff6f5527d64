"""A run's seats against its instruments: each lean, or the reason for its absence."""

from collections import defaultdict

from django import forms
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from council.models import SeatAnswer, Verdict
from council.terms import Absence
from marketdaily.console.blocks import Cell, Table
from marketdaily.console.rendering import paginate
from marketdaily.console.wording import action_cell
from markets.models import Edition
from markets.terms import Action, Basis
from reports.links import evidence_path

ROWS = 30
SHOWN = {"split": Q(dissent=2), "short": ~Q(basis=Basis.FULL)}


class GridForm(forms.Form):
    show = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[
            ("", _("Every verdict")),
            ("split", _("Dissent 2")),
            ("short", _("Seats missing")),
        ],
    )
    q = forms.CharField(
        label=_("Instrument"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": _("Code or name")}),
    )

    def narrow(self, verdicts: QuerySet[Verdict]) -> QuerySet[Verdict]:
        self.full_clean()
        if text := self.cleaned_data.get("q"):
            names = [
                f"sheet__instrument__{name}__icontains" for name in ("symbol", "name", "name_zh")
            ]
            verdicts = verdicts.filter(Q(*((name, text) for name in names), _connector=Q.OR))
        return verdicts.filter(SHOWN.get(self.cleaned_data.get("show", ""), Q()))


def _verdict(verdict: Verdict) -> Cell | None:
    moved_by = _("gate") if verdict.gate else _("judge") if verdict.wait_reason else ""
    return action_cell(
        verdict.action, f"{verdict.answered}/{verdict.roster_size} {moved_by}".strip()
    )


def table(request: HttpRequest, edition: Edition, form: GridForm) -> Table:
    verdicts = form.narrow(Verdict.objects.filter(sheet__edition=edition))
    verdicts = verdicts.select_related("sheet__instrument").defer("sheet__data")
    order = F("dissent").desc(nulls_last=True), "sheet__instrument__symbol"
    page = paginate(request, verdicts.order_by(*order), ROWS)
    cells = {action: action_cell(action) for action in Action.values}
    cells |= {each: Cell(str(each.label), tone="absent") for each in Absence}
    answers: dict[int, dict[str, Cell | None]] = defaultdict(dict)
    stored = SeatAnswer.objects.filter(sheet__in=[verdict.sheet_id for verdict in page])
    for sheet, seat, lean, absence in stored.values_list("sheet", "seat", "lean", "absence"):
        answers[sheet][seat] = cells[lean or absence]
    rows = []
    for verdict in page:
        instrument = verdict.sheet.instrument
        link = evidence_path(edition.pk, instrument.symbol)
        rows.append(
            [
                Cell(instrument.symbol, link=link, detail=instrument.display_name),
                _verdict(verdict),
                verdict.dissent,
                *map(answers[verdict.sheet_id].get, edition.roster),
            ]
        )
    return Table(
        "grid",
        _("Seats by instrument"),
        [_("Instrument"), _("Verdict"), _("Dissent"), *edition.roster],
        rows,
        note=_(
            "Raw leans, before the frame and the gates. "
            "Under the verdict: the seats that answered, and what moved it to wait."
        ),
        empty=_("There is no verdict to show."),
        limit=ROWS,
        page=page,
    )
