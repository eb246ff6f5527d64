from django.urls import path

from portfolios.views import front

app_name = "portfolios"

urlpatterns = [
    path("", front.home, name="home"),
    path("language/", front.switch_language, name="language"),
]
