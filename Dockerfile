FROM python:3.12-slim-trixie

# pg_dump and psql, for backups. Trixie's are version 17, as is the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src \
    && useradd --system --home-dir /data marketdaily \
    && install --directory --owner marketdaily --mode 700 /data

USER marketdaily
WORKDIR /data
ENV MARKETDAILY_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["marketdaily", "serve", "--host", "0.0.0.0"]
