from django.urls import path, re_path

from portfolios.views import front, holdings, imports, settings

SYMBOL = r"(?P<symbol>[^/\x00]{1,16})"

app_name = "portfolios"

urlpatterns = [
    path("", front.home, name="home"),
    path("language/", front.switch_language, name="language"),
    path("holdings/search/", holdings.search, name="search"),
    re_path(rf"^holdings/edit/{SYMBOL}/$", holdings.edit, name="holding"),
    re_path(rf"^holdings/remove/{SYMBOL}/$", holdings.remove, name="remove_holding"),
    path("settings/", settings.edit, name="settings"),
    path("settings/resubscribe/", settings.resubscribe, name="resubscribe"),
    path("settings/delete/", settings.delete_account, name="delete"),
    path("import/", imports.start, name="import"),
    path("import/<int:pk>/", imports.preview, name="import_preview"),
    path("import/<int:pk>/undo/", imports.undo, name="import_undo"),
]
