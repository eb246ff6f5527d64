from celery import shared_task


@shared_task(name="council.calibrate")
def calibrate() -> None:
    # Pandas is slow to import, and a worker imports every tasks module as it starts.
    from council.calibration import upkeep

    upkeep.calibrate()
