"""Watching a crawl: a live line on a terminal, plain lines elsewhere, and the summary."""

import asyncio
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from app.cli.output import counted, print_table, say
from crawler.crawl import crawl
from crawler.outcomes import Outcome
from crawler.plan import Consumer, Listeners, Plan
from crawler.summary import Summary, Tally

_SECONDS_BETWEEN_LOG_LINES = 60
_ALWAYS_LOGGED = Outcome.FAILED, Outcome.REMOVED, Outcome.UNREADABLE, Outcome.PRIVATE
_STOPPING = signal.SIGINT, signal.SIGTERM


def watch(plan: Plan, out: Path, consumer: Consumer | None, verbose: bool) -> Summary:
    def on_page(outcome: Outcome, url: str, detail: str) -> None:
        if verbose or outcome in _ALWAYS_LOGGED:
            say(f"{outcome}: {url}{f' ({detail})' if detail else ''}")

    async def until_stopped(listeners: Listeners) -> Summary:
        def stop() -> None:
            for number in _STOPPING:  # The next one kills, which loses nothing either.
                signal.signal(number, signal.SIG_DFL)
            task.cancel()

        task = asyncio.create_task(crawl(plan, out, listeners))
        for number in _STOPPING:
            asyncio.get_running_loop().add_signal_handler(number, stop)
        return await task

    with _progress() as on_progress:
        return asyncio.run(until_stopped(Listeners(on_page, on_progress, consumer)))


def print_summary(summary: Summary, out: Path) -> None:
    for title, tally in ("pages", summary.pages), ("links not followed", summary.links):
        if rows := [
            [f"{tally.counts[one]:>7,}", one, tally.examples[one]] for one in Outcome if tally.counts[one]
        ]:
            print_table(["  count", title, "such as"], rows)
            print()
    ending = {"finished": "Finished", "interrupted": "Interrupted"}.get(
        summary.ending, f"Reached the {summary.ending}"
    )
    print(f"{ending} after {summary.seconds:,.0f} s. {out} has {counted(summary.articles, 'article')}.")
    if summary.waiting:
        print(f"The same command goes on with {counted(summary.waiting, 'waiting URL')}.")
    if summary.not_due:
        print(f"Not due for another look: {counted(summary.not_due, 'article')}. --recheck looks at all.")


def as_json(summary: Summary) -> dict[str, object]:
    def counts(tally: Tally) -> dict[str, int]:
        return {one.name.lower(): count for one, count in tally.counts.items()}

    return vars(summary) | {"pages": counts(summary.pages), "links": counts(summary.links)}


def _line(summary: Summary) -> str:
    counts = summary.pages.counts
    return (
        f"{counted(counts.total(), 'page')} in {summary.seconds:,.0f} s: {counts[Outcome.NEW]:,} new, "
        f"{counts[Outcome.EDITED]:,} edited, {counts[Outcome.FAILED]:,} failed, {summary.waiting:,} waiting"
    )


@contextmanager
def _progress() -> Iterator[Callable[[Summary], None]]:
    if sys.stderr.isatty():
        from rich.console import Console

        with Console(stderr=True).status("Starting") as status:
            yield lambda summary: status.update(_line(summary))
        return
    next_line = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES / 12

    def log(summary: Summary) -> None:
        nonlocal next_line
        if time.monotonic() >= next_line:
            next_line = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES
            say(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {_line(summary)}")

    yield log
