"""One server process, asked over loopback."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from benchmarks.speed.bench import COLLECTION, WARM_ROUNDS, Bench, Row

_CLIENTS = 4
_NEW_DOCUMENTS = 100
_PAGES, _API = f"/collections/{COLLECTION}", f"/api/v1/collections/{COLLECTION}"


class Server(NamedTuple):
    port: int
    process: subprocess.Popen[bytes]

    def get(self, paths: Sequence[str]) -> bytes:
        """Over one connection. Returns the last answer."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            for path in paths:
                connection.request("GET", path)
                body = (response := connection.getresponse()).read()
                if response.status != 200:
                    sys.exit(f"{path}: {response.status}")
        return body

    def seconds(self, paths: Sequence[str], clients: int = 1) -> float:
        started = time.perf_counter()
        with ThreadPoolExecutor(clients) as threads:
            list(threads.map(self.get, (paths[at::clients] for at in range(clients))))
        return time.perf_counter() - started

    @property
    def peak_megabytes(self) -> float:
        """On Linux."""
        return (
            int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0])
            * 1024
            / 1e6
        )


@contextmanager
def _serving(bench: Bench, *, peer: bool = False) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    theirs = "benchmarks.speed.tantivy_peer", "serve", str(port), str(bench.scratch / "tantivy")
    command = [sys.executable, "-m", *(theirs if peer else ("app", "serve", f"--port={port}"))]
    environment = os.environ | {"BULGU_DATABASE_URL": bench.url()}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            server, is_up = Server(port, process), False
            while not is_up and process.poll() is None:
                time.sleep(0.1)
                with suppress(ConnectionError):
                    is_up = bool(server.get([f"{_API}/search?q=bulgu"]))
            yield server
        finally:
            process.terminate()


def requests_a_second(bench: Bench) -> Iterator[Row]:
    paths = [f"{_API}/search?normalizer=snowball&stop_words=keep&q={quote(text)}" for text in bench.texts]
    with _serving(bench) as ours, _serving(bench, peer=True) as theirs:
        first, *rounds = (
            [len(paths) / one.seconds(paths, _CLIENTS) for one in (ours, theirs)]
            for _ in range(1 + WARM_ROUNDS)
        )
        warm = [sorted(rates)[WARM_ROUNDS // 2] for rates in zip(*rounds, strict=True)]
        yield Row("Requests with 10 snippets", warm[0], "/s", warm[1], must=2)
        yield Row("The same, the first pass", first[0], "/s", first[1])


def pages(bench: Bench) -> Iterator[Row]:
    first, query = quote(bench.snapshot().ids[0]), quote("film festivali")
    with _serving(bench) as server:
        results = [f"{_PAGES}?q={quote(text)}" for text in bench.texts]
        yield Row(
            "The results page, from empty caches, mean", server.seconds(results) / len(results) * 1000, "ms"
        )
        server.seconds(
            [f"{_API}/search?normalizer=snowball&q={quote(text)}" for text in bench.texts], _CLIENTS
        )
        yield Row("The server's peak memory", server.peak_megabytes, "MB", must=1500)
        others = [
            "",
            "/documents",
            f"/documents/{first}",
            "/stats",
            f"/similar?id={first}",
            f"/compare?q={query}",
        ]
        others += [
            f"/why?id={first}&q={query}",
            f"/words?text={query}",
            f"?q={query}&page=5000",
            "?q=NOT+film&sort=newest",
        ]
        times = {path: server.seconds([_PAGES + path]) * 1000 for path in others}
        slowest = max(times, key=times.__getitem__)
        yield Row(f"The slowest of the other pages, `{slowest.partition('&')[0]}`", times[slowest], "ms")


def new_documents(bench: Bench) -> Iterator[Row]:
    """From starting `bulgu import` until the server's default search finds them. They are deleted again."""
    file, ids = bench.scratch / "new.jsonl", [f"new-{number}" for number in range(_NEW_DOCUMENTS)]
    mark = f"{time.time_ns():x}".translate(str.maketrans("0123456789", "ghjklmnprs"))[::-1]
    with bench.documents.open(encoding="utf-8") as lines:
        new = (
            json.loads(line) | {"_id": one, "title": mark}
            for one, line in zip(ids, islice(lines, len(ids)), strict=True)
        )
        file.write_text("".join(json.dumps(one) + "\n" for one in new))
    with _serving(bench) as server:
        started = time.perf_counter()
        bench.bulgu("import", COLLECTION, file)
        if json.loads(server.get([f"{_API}/search?q={mark}"]))["total"] < len(ids):
            sys.exit("the new documents were not found")
        yield Row(
            f"{len(ids)} new documents, until a server finds them", time.perf_counter() - started, "s", must=3
        )
    yield Row("`bulgu delete` of them", bench.bulgu("delete", COLLECTION, *ids)[0], "s")
