"""Long work. Each server runs its own jobs one at a time, and any server can tell of them or cancel them."""

import json
import logging
import queue
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, Literal

import sqlalchemy as sa

from app.errors import NotFoundError, StorageError, ThrottledError
from app.index.catalog import Catalog
from app.store import tables
from app.study.study import Study
from app.web.failures import Failure
from app.web.worker import Worker

MAX_WAITING = 10
SILENT_SECONDS = 60
"""A job whose server has given no sign for so long was cut off with it."""

Kind = Literal["pool", "experiment", "lab", "run", "qrels", "freeze", "import", "index"]
State = Literal["waiting", "running", "done", "failed"]
Work = Callable[..., Any]
"""A module's function, or a `partial` of one. It is called with `study` and `progress`."""

_JOBS = tables.jobs.c
_UNFINISHED = _JOBS.state.in_(["waiting", "running"])
_REMEMBERED_SECONDS = 24 * 3600
_IDLE_SECONDS = 300
"""The worker then ends, and gives its caches back."""
_REPORT_SECONDS, _POLL_SECONDS = 0.5, 0.02
_CANCELLED = Failure(HTTPStatus.CONFLICT, "the work was cancelled")
_DIED = Failure(HTTPStatus.INTERNAL_SERVER_ERROR, "the work was cut off, perhaps for lack of memory")


@dataclass(frozen=True)
class Job:
    id: str
    kind: Kind
    collection_id: int
    state: State = "waiting"
    progress: tuple[str, int, int] = ("Starting", 0, 1)
    result: Any = None
    """As it reads in JSON."""
    failure: Failure | None = None

    @property
    def has_ended(self) -> bool:
        return self.state in ("done", "failed")


class Jobs:
    def __init__(self, catalog: Catalog) -> None:
        self._settings, self._database = catalog.settings, catalog.database
        self._waiting: queue.SimpleQueue[tuple[str, str, Work]] = queue.SimpleQueue()
        self._own: set[str] = set()
        self._worker: Worker | None = None
        threading.Thread(target=self._run_all, daemon=True).start()

    def start(self, kind: Kind, study: Study, work: Work) -> Job:
        if len(self._own) > MAX_WAITING:
            raise ThrottledError("too much work is waiting; try again when some of it is done")
        job = Job(secrets.token_hex(8), kind, study.id)
        row = {
            "id": job.id,
            "kind": kind,
            "state": job.state,
            "progress": json.dumps(job.progress),
            "outcome": "",
        }
        with self._database.write() as connection:
            connection.execute(
                tables.jobs.delete().where(_JOBS.seen_at < int(time.time()) - _REMEMBERED_SECONDS)
            )
            study.insert(connection, tables.jobs, [row | {"seen_at": int(time.time())}])
        self._own.add(job.id)
        self._waiting.put((job.id, study.name, work))
        return job

    def find(self, study: Study, job_id: str, wait: float = 0) -> Job:
        """Waits so many seconds for its end."""
        deadline = time.monotonic() + wait
        while found := self._select(study.own(tables.jobs, id=job_id)):
            if found[0].has_ended or time.monotonic() >= deadline:
                return found[0]
            time.sleep(_POLL_SECONDS)
        raise NotFoundError("there is no such job; a job is kept for a day")

    def unfinished(self, collection_id: int) -> list[Job]:
        found = self._select(_UNFINISHED & (_JOBS.collection_id == collection_id))
        return [job for job in found if not job.has_ended]

    def cancel(self, job: Job) -> None:
        """Its server stops it at its next report."""
        self._update([job.id], state="failed", outcome=_CANCELLED.encoded().decode())

    def close(self) -> None:
        with suppress(StorageError):
            self._update(list(self._own), state="failed", outcome=_CANCELLED.encoded().decode())
        self._stop_worker()

    def _select(self, condition: sa.ColumnElement[bool]) -> list[Job]:
        with self._database.read() as connection:
            return list(map(_job, connection.execute(sa.select(tables.jobs).where(condition))))

    def _update(self, ids: list[str], **values: object) -> bool:
        """Whether any of these jobs was still unfinished. An ended one never changes."""
        update = tables.jobs.update().where(_JOBS.id.in_(ids), _UNFINISHED)
        with self._database.write() as connection:
            return bool(connection.execute(update.values(seen_at=int(time.time()), **values)).rowcount)

    def _stop_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.kill()

    def _run_all(self) -> None:
        while True:
            try:
                job_id, collection, work = self._waiting.get(timeout=_IDLE_SECONDS)
            except queue.Empty:
                self._stop_worker()
                continue
            try:
                if self._update([job_id], state="running"):
                    state, outcome = self._run(job_id, collection, work)
                    self._update([job_id], state=state, outcome=outcome.decode())
            except StorageError as error:  # The job then falls silent.
                logging.getLogger("uvicorn.error").error("%s", error)
                self._stop_worker()
            self._own.discard(job_id)

    def _run(self, job_id: str, collection: str, work: Work) -> tuple[State, bytes]:
        if not (self._worker and self._worker.process.is_alive()):
            self._worker = Worker(self._settings)
        pipe, progress, due = self._worker.pipe, Job.progress, time.monotonic() + _REPORT_SECONDS / 2
        with suppress(EOFError, OSError):
            pipe.send((collection, work))
            while True:
                if pipe.poll(max(due - time.monotonic(), 0)):
                    if (message := pipe.recv())[0] != "progress":
                        return message  # type: ignore[no-any-return]
                    progress = message[1]
                if time.monotonic() >= due:
                    if not self._update([job_id], progress=json.dumps(progress)):
                        break  # It was cancelled.
                    if others := list(self._own - {job_id}):
                        self._update(others)
                    due = time.monotonic() + _REPORT_SECONDS
        self._stop_worker()
        return "failed", _DIED.encoded()


def _job(row: Any) -> Job:
    known = row.id, row.kind, row.collection_id
    progress = tuple(json.loads(row.progress))
    if row.state == "done":
        return Job(*known, "done", progress, json.loads(row.outcome))
    if row.state == "failed" or row.seen_at < time.time() - SILENT_SECONDS:
        return Job(*known, "failed", progress, failure=Failure.decoded(row.outcome) if row.outcome else _DIED)
    return Job(*known, row.state, progress)
