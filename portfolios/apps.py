from django.apps import AppConfig
from django.db.models.signals import post_delete


class PortfoliosConfig(AppConfig):
    name = "portfolios"

    def ready(self) -> None:
        from portfolios.deletions import note_deletion  # It needs the models loaded.

        post_delete.connect(note_deletion, sender=self.get_model("Subscriber"))
