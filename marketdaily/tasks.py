from celery import shared_task

from marketdaily.operations import health, pruning


@shared_task(name="marketdaily.heartbeat")
def heartbeat() -> None:
    health.record_heartbeat()


@shared_task(name="marketdaily.checkup")
def checkup() -> None:
    from marketdaily.operations import doctor  # Loads every feed and vendor client.

    doctor.checkup()


@shared_task(name="marketdaily.prune")
def prune() -> None:
    pruning.prune()
