"""Time `bulgu crawl` beside Scrapy on a local site, and its memory under a long frontier.

python -m benchmarks.crawl CORPUS.jsonl.xz

Exits with 1 if it misses a target.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.cli.output import print_table
from benchmarks.processes import run_process
from benchmarks.scrapy_peer import SELECTORS

RACES = [("selectors", 10_000, 2.0), ("automatic", 1000, 1.5)]
WAITING = 100_000, 1_000_000
MOST_GROWTH = 1.2


@contextmanager
def serving(source: object, count: int) -> Iterator[tuple[str, Path]]:
    """The site's URL, and a scratch folder."""
    command = [sys.executable, "-m", "benchmarks.news_site", str(source), str(count)]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as site,
        tempfile.TemporaryDirectory() as scratch,
    ):
        assert site.stdout
        try:
            yield site.stdout.readline().strip(), Path(scratch)
        finally:
            site.terminate()


def race(corpus: Path, mode: str, count: int) -> list[float]:
    """Articles a second, each as a whole process: Bulgu's, and those of Scrapy's usual and tuned spiders."""
    with serving(corpus, count) as (url, scratch):
        profile, rules = scratch / "profile.toml", SELECTORS if mode == "selectors" else {}
        profile.write_text("".join(f"{key} = {json.dumps(one)}\n" for key, one in rules.items()))
        seconds, _ = run_process("app", "crawl", url, "--out", scratch, "--delay", 0, "--profile", profile)
        speeds = [len(list(scratch.glob("??/*.xml"))) / seconds]
        for spider in "usual", "tuned":
            seconds, _ = run_process(
                "benchmarks.scrapy_peer", url, out := scratch / f"{spider}.xml", mode, spider
            )
            speeds.append(out.read_text("utf-8").count("<item>") / seconds)
    return speeds


def peak_megabytes(waiting: int) -> float:
    """Of the largest process. The crawl reads all sitemaps and tries 200 pages, which do not exist."""
    with serving("--waiting", waiting) as (url, scratch):
        return run_process("app", "crawl", url, "--out", scratch, "--delay", 0, "--max-pages", 200, status=1)[
            1
        ]


def main(corpus: Path) -> int:
    speeds = [race(corpus, mode, count) for mode, count, _ in RACES]
    few, many = map(peak_megabytes, WAITING)
    rows = (
        [f"{count:,}, {mode}", *(f"{one:,.0f}" for one in row), *(f"{row[0] / one:.2f}×" for one in row[1:])]
        for (mode, count, _), row in zip(RACES, speeds, strict=True)
    )
    print_table(["articles a second", "Bulgu", "Scrapy", "tuned", "to Scrapy", "to tuned"], rows, 1)
    print(f"Peak memory: {few:.0f} MB with {WAITING[0]:,} URLs waiting, {many:.0f} MB with {WAITING[1]:,}.")
    is_slow = any(row[0] < row[1] * ratio for (*_, ratio), row in zip(RACES, speeds, strict=True))
    return int(is_slow or many > few * MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
