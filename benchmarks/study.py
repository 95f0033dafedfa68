"""Time a study of SET's size through a real server. Exits with 1 if it misses a target.

python -m benchmarks.study CORPUS_DIR

CORPUS_DIR is as for benchmarks.speed. Its import, under the four default normalizers, is kept there for the
next run. The grades are random: they only give the measures something to do.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import numpy as np

from app.accounts.credentials import create_token, start_login
from app.accounts.users import add_user
from app.cli.options import open_catalog
from app.cli.output import print_table
from benchmarks.processes import run_process

TOPICS = 110
REPORT_SECONDS = 10
JUDGMENT_MILLISECONDS = 50
JUDGMENTS = 300

API = "/api/v1/collections/news"
PAGE = "/collections/news/judge"


class Team:
    """One admin, who also judges, with a cookie and a token."""

    def __init__(self, url: str) -> None:
        with open_catalog() as catalog:
            user = add_user(catalog.database, "admin", "admin", os.urandom(16).hex())
            cookies = {"bulgu": start_login(catalog.database, user)}
            headers = {"Authorization": f"Bearer {create_token(catalog.database, user, '', False, None)}"}
        self.client = httpx.Client(
            base_url=url, cookies=cookies, headers=headers, timeout=600, trust_env=False
        )
        self.grades = random.Random(1)

    def ask(self, method: str, path: str, body: object = None) -> Any:
        response = self.client.request(method, API + path, json=body).raise_for_status()
        answer = response.json()
        while response.status_code == 202 and answer["state"] != "done":
            if (answer := self.ask("GET", f"/jobs/{answer['id']}?wait=60"))["error"]:
                sys.exit(answer["error"]["message"])
        return answer["result"] if response.status_code == 202 else answer

    def report(self) -> None:
        number = self.ask("POST", "/experiments", {})["id"]
        self.client.get(f"/collections/news/study/experiments/{number}").raise_for_status()

    def replace_worker(self) -> None:
        """Cancelling a job ends the worker, with the caches that pooling has filled."""
        job = self.client.post(f"{API}/experiments", json={}).json()["id"]
        self.ask("GET", f"/jobs/{job}?wait=0.2")
        self.client.delete(f"{API}/jobs/{job}").raise_for_status()

    def download(self) -> None:
        self.client.get(f"{API}/experiments/1/files/all.zip").raise_for_status()

    def judge_by_api(self) -> Iterator[None]:
        work = self.ask("GET", "/tasks")
        while work["tasks"]:
            card = work["tasks"][0]["card"]
            verdict = {
                "topic": card["topic"]["id"],
                "document": card["document"],
                "grade": self.grades.randrange(4),
            }
            yield
            work = self.ask("POST", "/judgments", verdict)

    def judge_by_page(self) -> Iterator[None]:
        """Without JavaScript, which would show the next document at once."""
        page = self.client.get(PAGE)
        while True:
            hidden = re.findall(
                r'type="hidden" name="(\w+)" value="(.*?)"', page.text.partition('id="undo"')[0]
            )
            form = dict(hidden) | {"verdict": str(self.grades.randrange(4))}
            yield
            page = self.client.post(PAGE, data=form, follow_redirects=True).raise_for_status()


@contextmanager
def serving() -> Iterator[str]:
    command = [sys.executable, "-m", "app", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        try:
            yield re.findall(r"http://[^/]+", server.stderr.readline())[0]
        finally:
            server.terminate()


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def milliseconds(judging: Iterator[None], beside: Callable[[], object] | None = None) -> list[float]:
    """The median, the 95th percentile and the longest of some judgments, or of all while other work lasts."""
    other = threading.Thread(target=beside)
    other.start()
    next(judging)
    times: list[float] = []
    while other.is_alive() if beside else len(times) < JUDGMENTS:
        times.append(1000 * seconds(lambda: next(judging)))
        time.sleep(0.02)
    return [float(one) for one in np.percentile(times, [50, 95, 100])]


def measure(team: Team, corpus: Path) -> bool:
    queries = [line.split("\t") for line in (corpus / "queries.tsv").read_text("utf-8").splitlines()]
    for _, text in random.Random(1).sample(queries, TOPICS):
        team.ask("POST", "/topics", {"title": text})
    team.ask("POST", "/assignments", {"assessors": ["admin"]})
    pooling = seconds(lambda: team.ask("POST", "/pool?add=true", {}))
    waits = {"API": milliseconds(team.judge_by_api()), "page": milliseconds(team.judge_by_page())}
    importing = partial(run_process, "app", "import", "more", corpus / "docs.jsonl", "--normalizer=prefix5")
    waits["page, during an import"] = milliseconds(team.judge_by_page(), importing)
    for _ in team.judge_by_api():
        pass
    judged = team.ask("GET", "/study")["judged"]
    team.replace_worker()
    reports = {
        "report in the pages, by a new worker": seconds(team.report),
        "report in the pages, again": seconds(team.report),
        "report by bulgu experiment": run_process("app", "experiment", "news", "--table", "systems")[0],
    }
    systems = team.ask("POST", "/pool?add=true", {"depth": 40})["systems"]
    waits["page, during an experiment"] = milliseconds(team.judge_by_page(), team.report)
    waits["page, during a download of all runs"] = milliseconds(team.judge_by_page(), team.download)

    print(f"{TOPICS} topics, {len(systems)} systems, {judged:,} judgments.\n")
    works = {"pool at depth 20": pooling} | reports
    print_table(["work", "seconds"], ([name, f"{value:.1f}"] for name, value in works.items()), 1)
    rows = ([name, *(f"{value:.1f}" for value in values)] for name, values in waits.items())
    print()
    print_table(["save, and get the next (ms)", "median", "p95", "longest"], rows, 1)
    return (
        max(reports.values()) < REPORT_SECONDS
        and max(waits["API"][1], waits["page"][1]) < JUDGMENT_MILLISECONDS
    )


def main(corpus: Path) -> int:
    if not (imported := corpus / "news.db").exists():
        os.environ["BULGU_DATABASE_URL"] = f"sqlite:///{corpus}/unfinished.db"
        run_process("app", "import", "news", corpus / "docs.jsonl")
        (corpus / "unfinished.db").rename(imported)
    with tempfile.TemporaryDirectory(dir=corpus) as scratch:
        os.environ["BULGU_DATABASE_URL"] = f"sqlite:///{shutil.copy(imported, scratch)}"
        with serving() as url:
            return int(not measure(Team(url), corpus))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
