from django.urls import path, register_converter

from reports.converters import DateConverter, RowIdConverter, SymbolConverter
from reports.delivery import bounces
from reports.views import archive, editions, evidence, export, holdings, track_record, unsubscribe

register_converter(DateConverter, "date")
register_converter(RowIdConverter, "row")
register_converter(SymbolConverter, "symbol")

app_name = "reports"

urlpatterns = [
    path("track-record/", track_record.track_record, name="track_record"),
    path("holdings/", holdings.holdings, name="holdings"),
    path("settings/export/", export.export, name="export"),
    path("reports/", archive.my_reports, name="archive"),
    path("reports/now/", archive.report_now, name="now"),
    path("reports/<uuid:key>/", archive.web_copy, name="report"),
    path("editions/", editions.editions, name="editions"),
    path("editions/feed/", editions.feed, name="feed"),
    path("editions/<slug:market>/<date:date>/", editions.edition, name="edition"),
    path("evidence/<row:edition_id>/<symbol:symbol>/", evidence.evidence_page, name="evidence"),
    path("unsubscribe/<str:token>/", unsubscribe.unsubscribe, name="unsubscribe"),
    path("webhooks/mail/", bounces.webhook, name="mail_webhook"),
]
