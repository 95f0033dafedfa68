"""A throwaway Postgres server, reached by a socket in its own folder."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")

_USER = "postgres" if os.geteuid() == 0 else None  # initdb refuses root.


@dataclass(frozen=True)
class Postgres:
    folder: str

    def new_database(self, name: str) -> str:
        """Its URL."""
        with psycopg.connect(
            host=self.folder, user="bulgu", dbname="postgres", autocommit=True
        ) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://bulgu@/{name}?host={self.folder}"

    def start(self) -> None:
        options = f"-k {self.folder} -h '' -c fsync=off"
        self.run("pg_ctl", "start", "-w", "-l", f"{self.folder}/log", "-o", options)

    def stop(self) -> None:
        """As in a crash."""
        self.run("pg_ctl", "stop", "-m", "immediate")

    def run(self, program: str, *arguments: str) -> None:
        command = [str(Path(INITDB or "initdb").with_name(program)), "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=_USER, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def throwaway_postgres(parent: str = "/tmp") -> Iterator[Postgres]:
    """A socket's path must be short, which the usual temporary folder's may not be."""
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        if _USER:
            shutil.chown(folder, _USER)
        server = Postgres(folder)
        server.run("initdb", "--username=bulgu", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        server.start()
        try:
            yield server
        finally:
            server.stop()
