from django.urls import include, path

from marketdaily.console.site import site
from marketdaily.operations.health import health

urlpatterns = [
    path("admin/", site.urls),
    path("health/", health, name="health"),
    path("health/schedule/", health, {"needs_schedule": True}, name="schedule_health"),
    path("accounts/", include("portfolios.accounts.urls")),
    path("", include("portfolios.urls")),
    path("", include("reports.urls")),
]
