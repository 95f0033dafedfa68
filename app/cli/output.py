"""Results go to standard output; progress and messages go to standard error."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from app.errors import InputError
from app.formats.printing import aligned, printable
from app.progress import Progress

if TYPE_CHECKING:
    from rich.live import Live

_SECONDS_BETWEEN_LOG_LINES = 10

_displays: list["Live"] = []
"""The progress bars on the terminal, which would draw over a question."""


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_json(value: object) -> None:
    import msgspec

    print(msgspec.json.encode(value).decode())


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int | None = None
) -> None:
    sys.stdout.write(aligned(header, rows, text_columns))


def confirm(action: str, yes: bool) -> None:
    """Ask before a loss, unless `--yes` was given."""
    if not yes and not sys.stdin.isatty():
        raise InputError(f"pass --yes to {action}")
    if not yes:
        for display in _displays:
            display.stop()
        typer.confirm(f"{action[0].upper()}{action[1:]}?", abort=True, err=True)
        for display in _displays:
            display.start()


@contextmanager
def progress_display() -> Iterator[Progress]:
    """Bars on a terminal. Elsewhere, a plain line now and then."""
    if not sys.stderr.isatty():
        yield _progress_log()
        return
    from rich import progress as rich
    from rich.console import Console

    name = rich.TextColumn("{task.description}", markup=False)
    columns = name, rich.BarColumn(), rich.TaskProgressColumn(), rich.TimeRemainingColumn()
    tasks: dict[str, rich.TaskID] = {}
    lock = threading.Lock()
    console = Console(stderr=True, soft_wrap=True)
    with rich.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bars:
        bars.add_task("Working", total=None)

        def show(task: str, done: int, total: int) -> None:
            with lock:
                if task not in tasks:
                    tasks[task] = bars.add_task(task)
                bars.update(tasks[task], completed=done, total=total, visible=done < total)

        _displays.append(bars.live)
        try:
            yield show
        finally:
            _displays.pop()


def _progress_log() -> Progress:
    last = time.monotonic()

    def log(task: str, done: int, total: int) -> None:
        nonlocal last
        if done < total and time.monotonic() - last >= _SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            say(f"{task}: {done / total:.0%}" if total > 1 else task)

    return log
