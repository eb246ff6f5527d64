from django.urls import path

from reports.views import export, holdings

app_name = "reports"

urlpatterns = [
    path("holdings/", holdings.holdings, name="holdings"),
    path("settings/export/", export.export, name="export"),
]
