from celery import shared_task


@shared_task(name="markets.sync")
def sync_markets() -> None:
    from markets.sync import sync  # Its clients are slow to import, and few commands need them.

    sync()
