"""Two servers and a worker on one database, and the things that can happen to them."""

import os
import signal
import socket
import time
from contextlib import ExitStack, contextmanager, suppress

import redis
import requests

from ringside.store.redis.locks import LIFE_SECONDS
from tests.support.processes import Redis, Server, Worker, running_postgres


@contextmanager
def paused(process):
    os.killpg(process.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(process.process.pid, signal.SIGCONT)


@contextmanager
def stopped(process):
    process.stop()
    try:
        yield
    finally:
        process.start()


class Cluster(ExitStack):
    """On PostgreSQL and Redis, or on the SQLite file that is given."""

    def __init__(self, random, sqlite=None):
        super().__init__()
        self._random, self._sqlite = random, sqlite
        self.faults = [self.kill_server, self.kill_worker, self.rolling_restart, self.watch_without_reading]
        if not sqlite:
            self.faults += [self.pause_server, self.flush_redis, self.freeze_redis, self.stop_redis]
            self.faults += [self.restart_postgres, self.start_without_postgres, self.start_without_redis]

    def start(self):
        settings = {"RINGSIDE_RATE_LIMITS": "off", "RINGSIDE_DATABASE_URL": f"sqlite:///{self._sqlite}"}
        if not self._sqlite:
            self.postgres, self.redis = self.enter_context(running_postgres()), self.enter_context(Redis())
            settings |= {
                "RINGSIDE_DATABASE_URL": self.postgres.new_database(),
                "RINGSIDE_REDIS_URL": self.redis.url,
            }
        self.servers = [self.enter_context(Server(settings)) for _ in range(2)]
        self.worker = self.enter_context(Worker(settings))

    def tracebacks(self):
        logs = "".join(process.output() for process in (*self.servers, self.worker))
        return [line for line in logs.splitlines() if "Traceback" in line]

    def kill_server(self):
        server = self._random.choice(self.servers)
        server.kill()
        server.start()

    def kill_worker(self):
        self.worker.kill()
        self.worker.start()

    def pause_server(self):
        with paused(self._random.choice(self.servers)):
            time.sleep(LIFE_SECONDS + 1)

    def rolling_restart(self):
        for server in self.servers:
            server.stop()
            server.start()

    def watch_without_reading(self):
        server = self._random.choice(self.servers)
        with suppress(requests.RequestException, LookupError):
            game = requests.get(f"{server.url}/api/v1/games?status=playing", timeout=5).json()["items"][0]
            watcher = self.enter_context(socket.socket())
            watcher.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
            watcher.connect(("127.0.0.1", server.port))
            watcher.sendall(f"GET /api/v1/games/{game['id']}/stream HTTP/1.0\r\n\r\n".encode())

    def flush_redis(self):
        with redis.Redis.from_url(self.redis.url) as client:
            client.flushall()

    def freeze_redis(self):
        with paused(self.redis):
            time.sleep(2)

    def stop_redis(self):
        with stopped(self.redis):
            time.sleep(1)

    def restart_postgres(self):
        with stopped(self.postgres):
            time.sleep(0.3)

    def start_without_postgres(self):
        with stopped(self.postgres):
            self.kill_server()

    def start_without_redis(self):
        with stopped(self.redis):
            self.kill_server()
