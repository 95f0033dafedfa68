"""Long work, one job at a time, in a process of its own: it takes no turns at the server's GIL.

Jobs are known to this server only. What they store is in the database, and one that was cut off can be
started again.
"""

import multiprocessing
import queue
import secrets
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from multiprocessing.connection import Connection
from typing import Any, Literal

from app.errors import BulguError, NotFoundError, ThrottledError
from app.index.catalog import Catalog
from app.settings import Settings
from app.study.study import Study
from app.web.failures import Failure, describe

MAX_WAITING = 10

Kind = Literal["pool", "experiment", "lab", "run", "qrels", "freeze"]
State = Literal["waiting", "running", "done", "failed"]
Work = Callable[..., Any]
"""A module's function, or a `partial` of one. It is called with `study` and `progress`."""

_REMEMBERED = 100
_IDLE_SECONDS = 300
"""The process then ends, and gives its caches back."""
_SECONDS_BETWEEN_REPORTS = 0.1
_CANCELLED = Failure(HTTPStatus.CONFLICT, "the work was cancelled")
_DIED = Failure(HTTPStatus.INTERNAL_SERVER_ERROR, "the work was cut off, perhaps for lack of memory")


@dataclass
class Job:
    kind: Kind
    collection_id: int
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: State = "waiting"
    progress: tuple[str, int, int] = ("Starting", 0, 1)
    result: Any = None
    failure: Failure | None = None
    ended: threading.Event = field(default_factory=threading.Event)


class Jobs:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._jobs: dict[str, Job] = {}
        self._waiting: queue.SimpleQueue[tuple[Job, str, Work]] = queue.SimpleQueue()
        self._changing = threading.RLock()
        self._worker: _Worker | None = None
        threading.Thread(target=self._run_all, daemon=True).start()

    def start(self, kind: Kind, study: Study, work: Work) -> Job:
        job = Job(kind, study.id)
        with self._changing:
            if sum(one.state == "waiting" for one in self._jobs.values()) >= MAX_WAITING:
                raise ThrottledError("too much work is waiting; try again when some of it is done")
            for old in [one for one in self._jobs.values() if one.ended.is_set()][:-_REMEMBERED]:
                del self._jobs[old.id]
            self._jobs[job.id] = job
        self._waiting.put((job, study.name, work))
        return job

    def find(self, study: Study, job_id: str) -> Job:
        if (job := self._jobs.get(job_id)) and job.collection_id == study.id:
            return job
        raise NotFoundError("there is no such job; the server may have been restarted")

    def unfinished(self, collection_id: int) -> list[Job]:
        with self._changing:
            return [
                j for j in self._jobs.values() if j.collection_id == collection_id and not j.ended.is_set()
            ]

    def cancel(self, job: Job) -> None:
        with self._changing:
            if job.state == "running":
                self._stop_worker()
            self._end(job, _CANCELLED)

    def close(self) -> None:
        with self._changing:
            for job in self._jobs.values():
                self._end(job, _CANCELLED)
            self._stop_worker()

    def _stop_worker(self) -> None:
        with self._changing:
            if self._worker:
                self._worker.kill()
            self._worker = None

    def _run_all(self) -> None:
        while True:
            try:
                self._run(*self._waiting.get(timeout=_IDLE_SECONDS))
            except queue.Empty:
                self._stop_worker()

    def _run(self, job: Job, collection: str, work: Work) -> None:
        try:
            with self._changing:
                if job.ended.is_set():
                    return
                if not (self._worker and self._worker.process.is_alive()):
                    self._worker = _Worker(self._settings)
                pipe, job.state = self._worker.pipe, "running"
            pipe.send((collection, work))
            while (message := pipe.recv())[0] == "progress":
                job.progress = message[1]
            self._end(job, message[1])
        except (EOFError, OSError):
            self._stop_worker()
            self._end(job, _DIED)

    def _end(self, job: Job, outcome: object) -> None:
        with self._changing:
            if job.ended.is_set():
                return
            if isinstance(outcome, Failure):
                job.failure, job.state = outcome, "failed"
            else:
                job.result, job.state = outcome, "done"
            job.ended.set()


class _Worker:
    def __init__(self, settings: Settings) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, its_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(settings, its_end))
        self.process.start()
        its_end.close()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()


class Reporter:
    """A `Progress` that passes on the start of each task, and after that a report now and then."""

    def __init__(self, send: Callable[[object], None]) -> None:
        self.sending = threading.Lock()
        self._send, self._task, self._sent_at = send, "", 0.0

    def __call__(self, task: str, done: int, total: int) -> None:
        with self.sending:
            is_due = time.monotonic() - self._sent_at >= _SECONDS_BETWEEN_REPORTS
            # A task that is first heard of at its end, such as a wait for a free lock, is no news.
            if is_due if task == self._task else done < total:
                self._task, self._sent_at = task, time.monotonic()
                self._send(("progress", (task, done, total)))


def _serve(settings: Settings, pipe: Connection) -> None:
    """The worker's life. It ends with the server's end of the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    catalog = Catalog(settings)
    with suppress(EOFError, ConnectionError):
        while True:
            collection, work = pipe.recv()
            progress = Reporter(pipe.send)
            try:
                outcome = work(study=Study.open(catalog, collection), progress=progress)
            except Exception as error:
                if not isinstance(error, BulguError | ConnectionError):
                    traceback.print_exc()
                outcome = describe(error)
            with progress.sending:
                pipe.send(("ended", outcome))
