"""Kill commands and the server with SIGKILL at random moments, and see that nothing is lost.

After each kill `bulgu check` must pass, all that was acknowledged must be there, and the same command must
end as it does when left alone. Commands are forked from this process, which has loaded all that they need, so
that the kills fall into their work and not into Python's start.
"""

import argparse
import importlib
import io
import itertools
import json
import multiprocessing
import os
import random
import signal
import socket
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from app import cli
from app.cli.options import open_catalog
from app.index import draft
from app.search.searcher import Searcher, SearchOptions
from app.search.warming import warm_kernels
from app.store import blobs, tables
from app.study.history import read_history
from app.study.study import Study
from benchmarks.postgres import throwaway_postgres

WORDS = [
    "".join(parts) for parts in itertools.product("bçdgkmsşty", "aeıiouü", "lnrz", ["", "lar", "da", "ın"])
]
TOPICS = 3
CLIENTS = 4
NORMALIZERS = "--normalizer none --normalizer prefix4"
COMMANDS = {
    "first import": f"import c old.jsonl {NORMALIZERS}",
    "import": "import c new.jsonl",
    "merge": "merge c",
    "added normalizer": "index c --normalizer prefix3 --normalizer successor",
}
JOBS = [*COMMANDS, "server"]

_SEGMENT_TOKENS = {"merge": 12_000}
_USUAL_SEGMENT_TOKENS = 3000  # So that a short job makes many commits.


class State(NamedTuple):
    texts: dict[str, str]
    judgments: Counter[tuple[str, str, int | None]]
    hits: dict[str, list[tuple[str, float]]]
    """By normalizer."""
    commits: int


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="shared evenly by the jobs and the databases")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    draw, numbers = random.Random(arguments.seed), itertools.count()
    draft.BATCH_BYTES, blobs.GRACE_SECONDS = 4000, 0  # Without grace, kills fall into sweeps too.
    with tempfile.TemporaryDirectory() as folder, throwaway_postgres() as postgres:
        os.chdir(folder)
        databases: dict[str, Callable[[], str]] = {
            "SQLite": lambda: f"sqlite:///{folder}/{next(numbers)}.db",
            "Postgres": lambda: postgres.new_database(f"crash{next(numbers)}"),
        }
        token = prepare(draw, databases["SQLite"]())
        # The numbers of jobs and of databases have no common factor, so this comes to every pair in turn.
        turns = zip(itertools.cycle(JOBS), itertools.cycle(databases))
        cases = Counter(itertools.islice(turns, arguments.kills))
        print(
            "| Job | Database | Kills | Before any commit | Between commits | After the last |\n|"
            + " --- |" * 6
        )
        for (job, kind), kills in cases.items():
            stages = campaign(job, databases[kind], token, kills, draw)
            print(f"| {job} | {kind} | {kills} | {stages[0]} | {stages[1]} | {stages[2]} |", flush=True)


def prepare(draw: random.Random, url: str) -> str:
    """Write the files, and the backup that the jobs start from. Return an assessor's token."""
    for name, ids in ("old", range(300)), ("new", range(200, 500)):
        lines = (json.dumps({"id": f"d{one}", "text": " ".join(draw.choices(WORDS, k=80))}) for one in ids)
        Path(f"{name}.jsonl").write_text("\n".join(lines))
    Path("topics.tsv").write_text("".join(f"{n}\t{WORDS[4 * n]}\n" for n in range(1, TOPICS + 1)), "utf-8")
    Path("qrels.txt").write_text("".join(f"1 0 d{number} 1\n" for number in range(0, 300, 7)))
    os.environ["BULGU_DATABASE_URL"], draft.SEGMENT_TOKENS = url, _USUAL_SEGMENT_TOKENS
    sys.stdin = io.StringIO("a long enough password")
    for command in (
        COMMANDS["first import"],
        "delete c d3 d100 d150",
        "users add judge",
        "study add-topics c topics.tsv",
        "study add-qrels c qrels.txt",
        "study pool c --add",
        "study assign c judge",
    ):
        bulgu(command)
    token = bulgu("tokens create judge").strip()
    bulgu("backup start.backup")
    warm_kernels()
    importlib.import_module("app.web.server")
    return token


def campaign(
    job: str, new_database: Callable[[], str], token: str, kills: int, draw: random.Random
) -> Counter[int]:
    """How many kills came before the job's first commit, between two, and after its last."""
    draft.SEGMENT_TOKENS = _SEGMENT_TOKENS.get(job, _USUAL_SEGMENT_TOKENS)

    def start_anew() -> State:
        os.environ["BULGU_DATABASE_URL"] = new_database()
        if job == "first import":  # Which makes the schema too.
            return State({}, Counter(), {}, 0)
        bulgu("restore start.backup")
        return read_state()

    def work(kill_after: float | None) -> Run:
        return judge(token, kill_after) if job == "server" else run_command(COMMANDS[job], kill_after)

    before = start_anew()
    seconds, goal = work(None).seconds, read_state()
    stages = Counter[int]()
    while stages.total() < kills:
        start_anew()
        moment = draw.uniform(0, seconds)
        if not (run := work(moment)).was_killed:
            seconds = min(seconds, 1.1 * run.seconds)
            continue
        where = f"{job}, killed after {moment:.3f} s"
        bulgu("check")
        left = read_state()
        require(before.judgments + run.acknowledged <= left.judgments, f"{where}: a judgment is lost")
        require(before.texts.keys() <= left.texts.keys(), f"{where}: a document is lost")
        known = before.texts.items() | goal.texts.items()
        require(left.texts.items() <= known, f"{where}: a document is altered, or back from deletion")
        work(None)
        bulgu("check")
        require(read_state()[:3] == goal[:3], f"{where}: running it again ends differently")
        stages[(left.commits > before.commits) + (left.commits >= goal.commits)] += 1
    return stages


class Run(NamedTuple):
    seconds: float
    was_killed: bool
    acknowledged: Counter[tuple[str, str, int | None]]


def run_command(command: str, kill_after: float | None) -> Run:
    with forked(command) as process:
        started = time.monotonic()
        process.join(kill_after)
    require(process.exitcode in (0, -signal.SIGKILL), f"bulgu {command} failed")
    return Run(time.monotonic() - started, process.exitcode != 0, Counter())


def judge(token: str, kill_after: float | None) -> Run:
    """Clients send a verdict for every task, each with a key by which the server knows it again."""
    with open_catalog() as catalog:
        study = Study.open(catalog, "c")
        pairs = study.rows(study.select(tables.tasks, "topic document"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    acknowledged = []
    client = httpx.Client(
        base_url=f"http://127.0.0.1:{port}/api/v1/collections/c",
        headers={"Authorization": f"Bearer {token}"},
        timeout=60,
        trust_env=False,
    )

    def send(topic: str, document: str) -> None:
        verdict = {"topic": topic, "document": document, "grade": int(document[1:]) % 2}
        with suppress(httpx.TransportError):
            client.post("judgments", json=verdict | {"request": f"{topic} {document}"}).raise_for_status()
            acknowledged.append((topic, document, int(document[1:]) % 2))

    with ThreadPoolExecutor(CLIENTS) as threads, forked(f"serve --port {port}") as server:
        while not answers(client):
            require(server.is_alive(), "the server did not start")
            time.sleep(0.01)
        started = time.monotonic()
        sending = [threads.submit(send, *pair) for pair in pairs]
        unfinished = wait(sending, kill_after).not_done
        seconds = time.monotonic() - started
    client.close()
    for one in sending:
        one.result()
    require(bool(unfinished) or len(acknowledged) == len(pairs) > 0, "the server dropped a request")
    return Run(seconds, bool(unfinished), Counter(acknowledged))


def answers(client: httpx.Client) -> bool:
    try:
        return client.get("tasks").raise_for_status().is_success
    except httpx.TransportError:
        return False


@contextmanager
def forked(command: str) -> Iterator[BaseProcess]:
    """It is killed when the block ends."""
    process = multiprocessing.get_context("fork").Process(target=bulgu, args=(command,))
    process.start()
    try:
        yield process
    finally:
        process.kill()
        process.join()


def bulgu(command: str) -> str:
    """Its standard output."""
    out, err = io.StringIO(), io.StringIO()
    status: Any = None
    try:
        with redirect_stdout(out), redirect_stderr(err):
            cli.main(command.split())
    except SystemExit as ending:
        status = ending.code
    require(status == 0, f"bulgu {command}: {out.getvalue()}{err.getvalue()}")
    return out.getvalue()


def read_state() -> State:
    with open_catalog() as catalog:
        if not catalog.find("c"):
            return State({}, Counter(), {}, 0)
        study = Study.open(catalog, "c")
        snapshot, history = study.snapshot, read_history(study)
        query = f'{" ".join(WORDS[::97])} "{WORDS[0]} {WORDS[1]}" {WORDS[50][:2]}*'
        hits = {
            name: [
                (hit.id, hit.score) for hit in Searcher(snapshot, SearchOptions(name)).search(query, 50).hits
            ]
            for name in snapshot.collection.manifest.normalizers
        }
        return State(
            {document.id: document.text for document in snapshot.all_documents()},
            Counter((one.topic, one.document, one.grade) for one in history),
            hits,
            snapshot.collection.generation + len(history),
        )


def require(condition: bool, fault: str) -> None:
    if not condition:
        sys.exit(fault)


if __name__ == "__main__":
    main()
