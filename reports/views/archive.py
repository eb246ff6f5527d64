"""A subscriber's own reports: past ones as they were sent, and one made now."""

from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from markets import symbols
from markets.models import Instrument
from markets.terms import Market
from portfolios.access import SubscriberRequest
from reports import archive, links
from reports.composing import on_demand
from reports.models import Report
from reports.storage import unpack
from reports.views.doors import has_token, refuse, unlisted

PAGE_SIZE = 20
# A mail has inline styles, and needs nothing else.
MAIL_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class ArchiveForm(forms.Form):
    symbol = forms.CharField(
        label=_("Code or name"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"list": "held", "autocomplete": "off"}),
    )
    date = forms.DateField(
        label=_("On or before"), required=False, widget=forms.DateInput({"type": "date"})
    )

    def clean_symbol(self) -> Instrument | None:
        if not (text := self.cleaned_data["symbol"]):
            return None
        match symbols.resolve(text):
            case symbols.Found(instrument=instrument):
                return instrument
            case symbols.Ambiguous(choices=choices):
                listed = " / ".join(str(choice) for choice in choices)
                raise forms.ValidationError(_("Enter the code of one: %(all)s") % {"all": listed})
        raise forms.ValidationError(_("No listed instrument has this code or name."))


@require_safe
@never_cache
@login_required
def my_reports(request: SubscriberRequest) -> HttpResponse:
    form = ArchiveForm(request.GET)
    reports = archive.reports_of(request.user) if form.is_valid() else Report.objects.none()
    if instrument := form.cleaned_data.get("symbol"):
        reports = reports.filter(archive.naming(instrument.symbol))
    if date := form.cleaned_data.get("date"):
        reports = reports.filter(edition__date__lte=date)
    rows = reports.select_related("edition").defer("body", "symbols", "edition__context")
    paginator = Paginator(rows.order_by("-edition__date", "-edition__market", "-pk"), PAGE_SIZE)
    page = paginator.get_page(request.GET.get("page"))
    context = {
        "form": form,
        "page": page,
        "instrument": instrument,
        "with_evidence": archive.editions_covering(instrument, page) if instrument else (),
        "held": Instrument.objects.filter(holdings__subscriber=request.user).order_by("symbol"),
    }
    return render(request, "reports/archive.html", context)


@require_safe
@never_cache
def web_copy(request: HttpRequest, key: UUID) -> HttpResponse:
    report = Report.objects.exclude(subject="").filter(key=key).first()
    is_owner = report is not None and report.subscriber_id == request.user.pk
    if report is None or not (is_owner or has_token(request)):
        return refuse(request)
    mail, as_text = unpack(report), request.GET.get("part") == "text"
    part = mail.text if as_text else mail.html
    if not is_owner:
        # A token only reads, and expires. The unsubscribe link writes, and does not.
        part = links.without_unsubscribe(part)
    if as_text:
        return unlisted(HttpResponse(part, content_type="text/plain; charset=utf-8"))
    headers = {"Content-Security-Policy": MAIL_POLICY, "Referrer-Policy": "no-referrer"}
    return unlisted(HttpResponse(part, headers=headers))


@require_safe
@never_cache
@login_required
def report_now(request: SubscriberRequest) -> HttpResponse:
    held = set(request.user.holdings.values_list("instrument__market", flat=True))
    asked = [market for market in Market if market == request.GET.get("market")]
    edition = on_demand.latest_edition(asked or [m for m in Market if m in held] or list(Market))
    context = {
        "edition": edition,
        "other_market": Market(edition.market).other,
        "report": on_demand.report_html(request.user, edition),
    }
    return render(request, "reports/now.html", context)
