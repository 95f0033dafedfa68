"""The process in which a server's long work runs, so that it takes no turns at the server's GIL."""

import multiprocessing
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

import msgspec

from app.errors import BulguError
from app.index.catalog import Catalog
from app.interpreter import tune_interpreter
from app.settings import Settings
from app.study.study import Study
from app.web.failures import describe

_SECONDS_BETWEEN_REPORTS = 0.1


class Worker:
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
    tune_interpreter()
    catalog = Catalog(settings)
    ending: tuple[str, bytes]
    with suppress(EOFError, ConnectionError):
        while True:
            collection, work = pipe.recv()
            progress = Reporter(pipe.send)
            try:
                ending = (
                    "done",
                    msgspec.json.encode(work(study=Study.open(catalog, collection), progress=progress)),
                )
            except Exception as error:
                if not isinstance(error, BulguError | ConnectionError):
                    traceback.print_exc()
                ending = "failed", describe(error).encoded()
            with progress.sending:
                pipe.send(ending)
