from django.urls import include, path

from marketdaily.console.site import site

urlpatterns = [
    path("admin/", site.urls),
    path("accounts/", include("portfolios.accounts.urls")),
    path("", include("portfolios.urls")),
    path("", include("reports.urls")),
]
