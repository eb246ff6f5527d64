import tempfile

from allauth.core import ratelimit
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from portfolios.access import SubscriberRequest
from reports.export import write_export


@never_cache
@login_required
@require_POST
def export(request: SubscriberRequest) -> HttpResponseBase:
    refusal: HttpResponseBase | None = ratelimit.consume_or_429(request, action="export")
    if refusal:
        return refusal
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it.
    write_export(request.user, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="marketdaily-export.zip")
