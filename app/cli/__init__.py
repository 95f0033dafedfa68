"""The `bulgu` command. Each command imports what it needs when it runs, so that `--help` is quick."""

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
    lab,
    reporting,
    searching,
    serving,
    study,
)
from app.cli.output import say
from app.errors import BulguError
from app.interpreter import tune_interpreter
from crawler.errors import CrawlError

cli = typer.Typer(
    name="bulgu",
    help="A search engine for Turkish that can show how good it is.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in serving, crawling, importing, searching, analyzing, evaluating, reporting, collections:
    cli.add_typer(module.commands)
cli.add_typer(backups.commands)
cli.add_typer(lab.commands, name="lab")
for name, group in ("study", study.commands), ("users", accounts.users), ("tokens", accounts.tokens):
    cli.add_typer(group, name=name)


def main(arguments: list[str] | None = None) -> None:
    """Run a command. A user's mistake ends in one line and a status other than zero."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Results are files, whatever the locale.
    tune_interpreter()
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
