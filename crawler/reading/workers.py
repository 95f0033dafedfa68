"""Reading on the other cores. A page that hangs or crashes a parser costs one process, and not the crawl."""

import asyncio
import os
import pickle
import signal
import struct
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from crawler.outcomes import Outcome
from crawler.reading.reader import Reader, Reading

COUNT = min(os.cpu_count() or 1, 4)
SECONDS_FOR_A_PAGE = 60

_NICENESS = 10  # Or each page that is handed over would push the fetching process off its core.
_LENGTH = struct.Struct("<Q")
_START = "import sys; sys.path[:] = sys.argv[1:]; from crawler.reading.workers import serve; serve()"


class Workers:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._all: set[Process] = set()
        # The last to finish is the next to work, so a slow crawl starts only one.
        self._idle: asyncio.LifoQueue[Process | None] = asyncio.LifoQueue()
        for _ in range(COUNT):
            self._idle.put_nowait(None)

    async def read(self, url: str, body: bytes, content_type: str, robots_headers: list[str]) -> Reading:
        process = await self._idle.get()
        try:
            process = process or await self._start()
            assert process.stdin
            assert process.stdout
            async with asyncio.timeout(SECONDS_FOR_A_PAGE):
                process.stdin.write(_framed((self._reader, url, body, content_type, robots_headers)))
                (length,) = _LENGTH.unpack(await process.stdout.readexactly(_LENGTH.size))
                reading: Reading = pickle.loads(await process.stdout.readexactly(length))
                return reading
        except (TimeoutError, asyncio.IncompleteReadError):
            assert process
            await self._stop(process)
            process = None
            return Reading(Outcome.UNREADABLE, "the parser hung or crashed")
        finally:
            self._idle.put_nowait(process)

    async def close(self) -> None:
        for process in list(self._all):
            await self._stop(process)

    async def _start(self) -> Process:
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        # In a session of its own, it gets no Ctrl-C. It ends when its input does.
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-c",
            _START,
            *sys.path,
            stdin=PIPE,
            stdout=PIPE,
            env=environment,
            start_new_session=True,
        )
        self._all.add(process)
        return process

    async def _stop(self, process: Process) -> None:
        self._all.remove(process)
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


def serve() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.nice(_NICENESS)
    questions, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while len(head := questions.read(_LENGTH.size)) == _LENGTH.size:
        (length,) = _LENGTH.unpack(head)
        if len(question := questions.read(length)) < length:
            return
        reader, *page = pickle.loads(question)
        try:
            reading = reader.read(*page)
        except Exception as error:
            reading = Reading(Outcome.UNREADABLE, repr(error))
        answers.write(_framed(reading))
        answers.flush()


def _framed(value: object) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return _LENGTH.pack(len(data)) + data
