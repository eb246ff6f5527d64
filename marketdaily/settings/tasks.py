"""Celery: the queue, the worker and beat's schedule. Times are Taipei's."""

from celery.schedules import crontab

from marketdaily.settings.environment import env

REDIS_URL = env.str("REDIS_URL", "")

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = {} if REDIS_URL else {"polling_interval": 0.1}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TIMEZONE = "Asia/Taipei"

# The work waits on networks, and an edition in progress must leave a thread free for the tick.
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 8
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False

# Progress is in the database, so beat keeps no state and a missed tick is made up by the next.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": schedule, "options": {"expires": expires}}
    for task, schedule, expires in [
        ("reports.tick", crontab(), 55),
        ("reports.watch", crontab(), 55),
        ("markets.sync", crontab(), 55),
        ("council.calibrate", crontab(minute="5,35"), 1500),
        ("marketdaily.heartbeat", crontab(), 55),
        ("marketdaily.checkup", crontab(hour="4,17", minute="0"), 3600),
        ("marketdaily.prune", crontab(hour="2", minute="20"), 3600),
    ]
}
