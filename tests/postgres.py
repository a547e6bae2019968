"""A real PostgreSQL of the tests' own, on loopback, which asks for passwords."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests import needs

PASSWORD = "felt-and-brass"


class Postgres:
    def __init__(self, folder, settings):
        self._folder, self._settings = folder, settings
        self._names = (f"pit_{number}" for number in itertools.count(1))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
        options = ["-Upostgres", "-Ascram-sha-256", "--pwfile=password", "-EUTF8", "--no-locale"]
        initdb = self._spawn("initdb", "--no-sync", *options)
        assert initdb.wait() == 0, (folder / "log").read_text()

    def _spawn(self, program, *options):
        with (self._folder / "log").open("a") as log:
            return subprocess.Popen(
                [needs.program(program), "-D", "data", *options],
                cwd=self._folder,
                user=self._user,
                stdout=log,
                stderr=log,
            )

    def url(self, database="postgres", role="postgres", password=PASSWORD):
        return f"postgresql://{role}:{password}@127.0.0.1:{self.port}/{database}"

    def start(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self._server = self._spawn("postgres", *options, *(f"--{s}" for s in self._settings))
        deadline_s = time.monotonic() + 60
        while True:
            try:
                return psycopg.connect(self.url()).close()
            except psycopg.OperationalError:
                starting = self._server.poll() is None and time.monotonic() < deadline_s
                assert starting, (self._folder / "log").read_text()
                time.sleep(0.05)

    def stop(self, *, crash=False):
        self._server.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self._server.wait()

    def new_database(self, options=""):
        name = next(self._names)
        sql(self.url(), f"CREATE DATABASE {name} {options}")
        return name


def sql(url, statement, values=None):
    with psycopg.connect(url, autocommit=True) as db:
        cursor = db.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def postgres(*settings):
    with tempfile.TemporaryDirectory(prefix="jumpbar-postgres-") as folder:
        server = Postgres(Path(folder), settings)
        server.start()
        try:
            yield server
        finally:
            server.stop(crash=True)
