from django.urls import path

from portfolios.views import front, holdings, imports, settings

app_name = "portfolios"

urlpatterns = [
    path("", front.home, name="home"),
    path("language/", front.switch_language, name="language"),
    path("holdings/search/", holdings.search, name="search"),
    path("holdings/edit/<str:symbol>/", holdings.edit, name="holding"),
    path("holdings/remove/<str:symbol>/", holdings.remove, name="remove_holding"),
    path("settings/", settings.edit, name="settings"),
    path("settings/resubscribe/", settings.resubscribe, name="resubscribe"),
    path("settings/delete/", settings.delete_account, name="delete"),
    path("import/", imports.start, name="import"),
    path("import/<int:pk>/", imports.preview, name="import_preview"),
    path("import/<int:pk>/undo/", imports.undo, name="import_undo"),
]
