# Web, worker and beat on Postgres and Redis. docs/operating.md has the steps.
x-app: &app
  build: .
  init: true
  restart: unless-stopped
  # The secret key, roster and the settings that `setup` writes.
  volumes: ["home:/data"]
  environment:
    DATABASE_URL: postgres://marketdaily:${POSTGRES_PASSWORD:?put one in .env}@postgres/marketdaily
    REDIS_URL: redis://redis:6379/0
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *app
    command: marketdaily serve --web-only --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      start_period: 60s

  worker:
    <<: *app
    command: celery --app marketdaily.celery worker
    stop_grace_period: 60s

  beat:
    <<: *app
    command: celery --app marketdaily.celery beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: marketdaily
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username marketdaily
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # Progress is in the database, so the queue needs no disk.
    command: [redis-server, --save, ""]

volumes:
  home:
  postgres:
