"""Fifty clients search, judge and import for ten minutes. Exits with 1 on any error, loss or growing memory.

python -m benchmarks.soak CORPUS_DIR [MINUTES]

CORPUS_DIR is as benchmarks.scale_corpus writes it. BULGU_DATABASE_URL may name an empty database to use.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import httpx

from app.accounts.credentials import create_token
from app.accounts.users import insert_user
from app.formats.document import Document
from app.formats.topics import Topic
from app.index.catalog import Catalog
from app.index.checking import check_collection
from app.index.importing import import_documents
from app.settings import Settings
from app.study.pooling import PoolPlan, pool
from app.study.qrels import assessors_grades
from app.study.study import Study
from app.study.team import assign
from app.study.topics import add_topics

SEARCHERS, JUDGES, IMPORTERS = 36, 12, 2
DOCUMENTS, TOPICS, POOL_DEPTH = 20_000, 120, 100
MOST_GROWTH = 1.1
"""Of the memory in the last third of the time, over that in the middle third."""

_API = "/api/v1/collections/news"
_PAUSE_SECONDS, _IMPORT_PAUSE_SECONDS = 0.5, 10
_REPLACED_IDS = 500


@dataclass
class Soak:
    url: str
    queries: list[str]
    articles: list[dict[str, str]]
    until: float
    counts: Counter[str] = field(default_factory=Counter)
    grades: dict[tuple[int, str, str], int] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)

    def run(self, step: Callable[..., None], number: int, token: str | None) -> None:
        headers, draw = {"Authorization": f"Bearer {token}"} if token else {}, random.Random(number)
        with httpx.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False) as client:
            while time.monotonic() < self.until:
                try:
                    step(client, draw, number)
                    self.counts[step.__name__] += 1
                except httpx.HTTPError as error:
                    self.counts[f"error: {error!r:.80}"] += 1
                time.sleep(draw.uniform(0, 2 * _PAUSE_SECONDS))

    def search(self, client: httpx.Client, draw: random.Random, _: int) -> None:
        path = draw.choice([f"{_API}/search", f"{_API}/complete", "/collections/news"])
        client.get(path, params={"q": draw.choice(self.queries)}).raise_for_status()

    def judge(self, client: httpx.Client, draw: random.Random, user: int) -> None:
        for task in client.get(f"{_API}/tasks").raise_for_status().json()["tasks"][:1]:
            card = task["card"]
            verdict = {"topic": card["topic"]["id"], "document": card["document"], "grade": draw.randrange(4)}
            client.post(f"{_API}/judgments", json=verdict).raise_for_status()
            self.grades[user, verdict["topic"], verdict["document"]] = verdict["grade"]

    def import_(self, client: httpx.Client, draw: random.Random, number: int) -> None:
        ids = [f"new-{number}-{one}" for one in draw.sample(range(_REPLACED_IDS), 50)]
        documents = [
            {"id": one, "title": f"{draw.random()}", "text": draw.choice(self.articles)["text"]}
            for one in ids
        ]
        client.post(f"{_API}/documents", json=documents).raise_for_status()
        self.titles |= {one["id"]: one["title"] for one in documents}
        time.sleep(_IMPORT_PAUSE_SECONDS)


def set_up(catalog: Catalog, articles: list[dict[str, str]], queries: list[str]) -> dict[int, str]:
    """Returns each user's token. The first is an admin."""
    import_documents(
        catalog, "news", lambda _: (Document(one["_id"], one["title"], one["text"]) for one in articles)
    )
    with catalog.database.write() as connection:
        users = [
            insert_user(connection, f"user{n}", "assessor" if n else "admin", "none")
            for n in range(1 + JUDGES)
        ]
    study = Study.open(catalog, "news")
    add_topics(study, [Topic(str(number), text) for number, text in enumerate(queries[:TOPICS], 1)])
    pool(study, PoolPlan(["lemma"], ["bm25"], depth=POOL_DEPTH), add=True)
    assign(study, [user.name for user in users[1:]], overlap=1)
    return {user.id: create_token(catalog.database, user, "", False, None) for user in users}


def count_losses(catalog: Catalog, soak: Soak) -> int:
    study = Study.open(catalog, "news")
    with catalog.database.read() as connection:
        stored = assessors_grades(connection, study)
    titles = {one.id: one.title for one in study.snapshot.all_documents()}
    lost = [
        stored.get((topic, document), {}).get(user) != grade
        for (user, topic, document), grade in soak.grades.items()
    ]
    return sum(lost) + sum(titles.get(one) != title for one, title in soak.titles.items())


def _megabytes(process: subprocess.Popen[Any]) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) * 1024 / 1e6


def main(corpus: Path, minutes: float, scratch: str) -> int:
    os.environ.setdefault("BULGU_DATABASE_URL", f"sqlite:///{scratch}/bulgu.db")
    catalog = Catalog(Settings.from_environment())
    with (corpus / "docs.jsonl").open(encoding="utf-8") as lines:
        articles = list(map(json.loads, islice(lines, DOCUMENTS)))
    queries = [line.split("\t")[1] for line in (corpus / "queries.tsv").read_text("utf-8").splitlines()]
    (_, admin), *judges = set_up(catalog, articles, queries).items()
    command = [sys.executable, "-m", "app", "serve", "--port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        soak = Soak(
            re.findall(r"http://[^/]+", server.stderr.readline())[0],
            queries,
            articles,
            time.monotonic() + 60 * minutes,
        )
        clients = [(soak.search, number, None) for number in range(SEARCHERS)]
        memory = []
        with ThreadPoolExecutor(SEARCHERS + JUDGES + IMPORTERS + 1) as threads:
            log = threads.submit(server.stderr.read)
            every = [
                *clients,
                *((soak.judge, *one) for one in judges),
                *((soak.import_, n, admin) for n in range(IMPORTERS)),
            ]
            running = [threads.submit(soak.run, *one) for one in every]
            while not all(one.done() for one in running):
                memory.append(_megabytes(server))
                time.sleep(1)
            server.terminate()
    for one in running:
        one.result()
    thirds = [max(memory[n * len(memory) // 3 : (n + 1) * len(memory) // 3]) for n in range(3)]
    losses, faults = count_losses(catalog, soak), check_collection(catalog, "news")
    print(
        dict(soak.counts),
        f"{len(soak.grades):,} judgments; {losses} lost; faults: {faults or 'none'}",
        log.result(),
        sep="\n",
    )
    print("Peak megabytes in each third of the time:", *(f"{one:.0f}" for one in thirds))
    has_errors = any(kind.startswith("error") for kind in soak.counts)
    return int(bool(has_errors or losses or faults or log.result() or thirds[2] > MOST_GROWTH * thirds[1]))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(sys.argv[1]), float([*sys.argv, "10"][2]), folder))
