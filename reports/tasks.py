from celery import shared_task

from markets.models import Edition
from reports import alerts
from reports.editions import grading, schedule, steps, watchdog


@shared_task(name="reports.tick")
def tick() -> None:
    for edition_id in schedule.tick():
        advance.delay(edition_id)


@shared_task(name="reports.advance")
def advance(edition_id: int) -> None:
    if steps.advance(edition_id):
        alerts.send_due()
        grading.grade(Edition.objects.get(pk=edition_id))


@shared_task(name="reports.watch")
def watch() -> None:
    watchdog.watch()
    alerts.send_due()
