from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from markets.models import Sheet
from portfolios.models import Subscriber
from reports import archive, evidence
from reports.composing.forms import card_context
from reports.composing.loading import Entries
from reports.composing.occasion import Masthead
from reports.composing.phrases import judge_texts
from reports.composing.readings import readings
from reports.composing.wording import CardWording
from reports.models import Transcript
from reports.views.doors import has_token, refuse, speak, unlisted

CHART_SESSIONS = 120


@require_safe
@never_cache
def evidence_page(request: HttpRequest, edition_id: int, symbol: str) -> HttpResponse:
    # Imported here, as it brings in pandas.
    from markets.charts import chart_series

    speak(request, request.GET.get("lang"))
    sheets = Sheet.objects.select_related("edition", "instrument")
    sheet = sheets.filter(edition=edition_id, instrument__symbol=symbol).first()
    if sheet is None or not (has_token(request) or archive.may_see_evidence(request.user, sheet)):
        return refuse(request)
    edition, instrument = sheet.edition, sheet.instrument
    entry = Entries(edition).load([instrument])[instrument.pk]
    transcript = Transcript.objects.filter(sheet=sheet).first()
    series = chart_series([instrument], known_at=edition.known_at, sessions=CHART_SESSIONS)
    card = CardWording(entry)
    context = {
        **card_context(card, Subscriber.Depth.STANDARD),
        "headlines": entry.facts.context.headlines,
        "masthead": Masthead(edition),
        "is_green_up": request.GET.get("colours") == Subscriber.Colours.GREEN_UP,
        "series": series.get(symbol),
        "fact_sheet": readings(entry.facts),
        "verdict": entry.verdict,
        "transcript": transcript,
        "opinions": evidence.opinions(sheet, entry.verdict, transcript),
        "judge": judge_texts(transcript.judge) if transcript else [],
        "calls": evidence.calls_up_to(sheet, with_own=card.action is not None),
    }
    return unlisted(render(request, "reports/evidence.html", context))
