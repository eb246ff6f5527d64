"""Real processes on the test database: `serve` by itself, or workers and beat on Redis."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import pytest
from django.db import connection

from tests.needs import program
from tests.ports import free_port

ROOT = Path(__file__).resolve().parents[2]
SPEED = 5
PATIENCE = 120


class Stage:
    def __init__(self, home, environment, *, on_redis):
        self.home = home
        self.on_redis = on_redis
        self.processes = []
        self.workers = []
        self.line = DatabaseLine() if connection.vendor == "postgresql" else None
        self.environment = os.environ | environment
        self.environment |= {
            "DJANGO_SETTINGS_MODULE": "tests.drills.settings",
            "MARKETDAILY_HOME": str(home),
            "MARKETDAILY_SIMULATED": "true",
            "DATABASE_URL": self.line.url if self.line else f"sqlite:///{_database()['NAME']}",
        }
        if on_redis:
            self.redis_port = free_port()
            self.environment["REDIS_URL"] = f"redis://127.0.0.1:{self.redis_port}/0"

    def start(self, moment, *, workers=1, beats=1):
        self.environment["DRILL_CLOCK"] = json.dumps([moment.isoformat(), time.time(), SPEED])
        if self.on_redis:
            self.start_redis()
            for _ in range(beats):
                self._celery("beat")
        for _ in range(workers):
            self.start_worker()

    def start_worker(self):
        if self.on_redis:
            worker = self._celery("worker", "--hostname", f"worker{len(self.processes)}")
        else:
            worker = self._spawn(sys.executable, "manage.py", "serve", "--port", str(free_port()))
        self.workers.append(worker)

    def kill_workers(self):
        while self.workers:
            _kill(self.workers.pop())

    def start_redis(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.redis_port), "--save", ""]
        self.redis = self._spawn(program("redis-server"), *options)

    def kill_redis(self):
        _kill(self.redis)

    def wait_for(self, condition):
        give_up = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > give_up:
                pytest.fail(f"It never happened. The processes said:\n{self.log()[-6000:]}")
            time.sleep(0.05)

    def log(self):
        return (self.home / "processes.log").read_text()

    def stop(self):
        for process in self.processes:
            _kill(process)
        if self.line:
            self.line.close()

    def _celery(self, *arguments):
        return self._spawn(sys.executable, "-m", "celery", "-A", "marketdaily.celery", *arguments)

    def _spawn(self, *command):
        with (self.home / "processes.log").open("a") as log:
            process = subprocess.Popen(
                command, cwd=ROOT, env=self.environment, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process


class DatabaseLine:
    """A loopback relay to Postgres that can be cut, as a restart or a broken network would."""

    def __init__(self):
        database = _database()
        self.target = (database["HOST"], int(database["PORT"] or 5432))
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.sockets = []
        self.is_cut = False
        login = f"{quote(database['USER'])}:{quote(database['PASSWORD'])}"
        self.url = (
            f"postgres://{login}@127.0.0.1:{self.listener.getsockname()[1]}/{database['NAME']}"
        )
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, seconds):
        self.is_cut = True
        while self.sockets:
            _hang_up(self.sockets.pop())
        time.sleep(seconds)
        self.is_cut = False

    def close(self):
        _hang_up(self.listener)
        self.cut(0)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                if self.is_cut:
                    client.close()
                    continue
                server = socket.create_connection(self.target)
                self.sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    ends[1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=_relay, args=ends, daemon=True).start()


def _relay(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()


def _database():
    return connection.settings_dict


def _kill(process):
    process.kill()
    process.wait()
