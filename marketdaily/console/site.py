"""The admin site. It holds only what is registered here, and none of the libraries' own models."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST
from unfold.sites import UnfoldAdminSite

from audits.models import Finding
from marketdaily.console import views
from marketdaily.console.admins import evidence, flags, markets, people, runs
from markets.models import Closure, CorporateAction, Disagreement, Edition, Flag, Instrument
from portfolios.models import Invitation, Subscriber
from reports.models import Report


class ConsoleSite(UnfoldAdminSite):  # type: ignore[misc]
    def index(self, request: HttpRequest, extra_context: Any = None) -> HttpResponseBase:
        return views.today_page(request, self)

    def extra_urls(self) -> list[URLPattern]:
        guarded, here = self.admin_view, {"site": self}
        return [
            *(
                path(f"{name}/", guarded(views.trend_page), here | {"name": name}, name)
                for name in ["disagreement", "seats", "quality"]
            ),
            path("calibration/", guarded(views.calibration_page), here, "calibration"),
            path("calibration/<int:pk>/", guarded(views.table_page), here, "calibration_table"),
            path(
                "breakers/<int:pk>/reset/",
                guarded(require_POST(views.reset_breaker)),
                name="reset_breaker",
            ),
        ]


site = ConsoleSite()
site.disable_action("delete_selected")
site.register(Flag, flags.FlagAdmin)
site.register(Edition, runs.RunAdmin)
site.register(Subscriber, people.SubscriberAdmin)
site.register(Invitation, people.InvitationAdmin)
site.register(Report, evidence.ReportAdmin)
site.register(Finding, evidence.FindingAdmin)
site.register(LogEntry, evidence.HistoryAdmin)
site.register(Instrument, markets.InstrumentAdmin)
site.register(CorporateAction, markets.CorporateActionAdmin)
site.register(Closure, markets.ClosureAdmin)
site.register(Disagreement, markets.DisagreementAdmin)
