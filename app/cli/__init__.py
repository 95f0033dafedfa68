"""The `bulgu` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import os
import sys

import typer

from app.cli import (
    accounts,
    analyzing,
    backups,
    collections,
    crawling,
    evaluating,
    importing,
    reporting,
    searching,
    serving,
    study,
)
from app.cli.output import say
from app.errors import BulguError
from crawler.errors import CrawlError

# A thread that returns from a kernel or from the database waits this long for the GIL while another runs.
_SWITCH_SECONDS = 0.0002
# Loading the libraries makes half a million objects that never die, and collecting took a fifth of a search.
_OBJECTS_BETWEEN_COLLECTIONS = 500_000

cli = typer.Typer(
    name="bulgu",
    help="A search engine for Turkish that can show how good it is.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
atexit.register(gc.freeze)  # Nor need they be collected at the end.
for module in serving, crawling, importing, searching, analyzing, evaluating, reporting, collections:
    cli.add_typer(module.commands)
cli.add_typer(backups.commands)
for name, group in ("study", study.commands), ("users", accounts.users), ("tokens", accounts.tokens):
    cli.add_typer(group, name=name)


def main(arguments: list[str] | None = None) -> None:
    """Run a command. A user's mistake ends in one line and a status other than zero."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Results are files, whatever the locale.
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        status = cli(arguments, prog_name="bulgu", standalone_mode=False) or 0
        sys.stdout.flush()
    except BrokenPipeError:  # As under `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except typer.TyperException as error:
        message = error.format_message()
        print(message, file=sys.stderr) if message.startswith("Usage:") else say(f"bulgu: {message}")
        status = 2
    except typer.Abort:
        status = 1
    except (BulguError, CrawlError) as error:
        say(f"bulgu: {error}")
        status = 1
    except OSError as error:
        say(f"bulgu: {error.filename}: {error.strerror}" if error.filename else f"bulgu: {error}")
        status = 1
    sys.exit(status)
