"""`backup` and `restore`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from app.cli import options
from app.cli.options import open_catalog
from app.cli.output import confirm, counted, progress_display, say
from app.errors import StorageError

commands = typer.Typer()

File = Annotated[Path, Argument(metavar="FILE", help="The backup.")]


@commands.command()
def backup(file: File, yes: options.Yes = False) -> None:
    """Write the whole database to one file. The server may go on running.

    It asks before replacing an earlier backup, and replaces no other file.
    """
    from app.backups.copying import back_up

    with open_catalog() as catalog, progress_display() as progress:
        made = back_up(catalog.database, file, lambda: confirm(f"replace the backup {file}", yes), progress)
    say(f"Wrote {_contents(made.rows)} to {file} ({file.stat().st_size / 1e6:,.1f} MB).")
    if made.damaged_pages:
        damage = counted(made.damaged_pages, "damaged page")
        raise StorageError(f"the database has {damage}, and so has this backup; run `bulgu check`")


@commands.command()
def restore(file: File, yes: options.Yes = False) -> None:
    """Fill the database from a backup, be either of them SQLite or Postgres.

    It asks before replacing what the database holds. The server may go on running.
    """
    from app.backups import copying

    def accept(held: Mapping[str, int]) -> None:
        confirm(f"replace the whole database, with {_contents(held)}", yes)

    with open_catalog() as catalog, progress_display() as progress:
        rows = copying.restore(catalog.database, file, accept, progress)
    say(f"Restored {_contents(rows)}.")


def _contents(rows: Mapping[str, int]) -> str:
    collections, users, judgments = (
        counted(rows[f"{one}s"], one) for one in ("collection", "user", "judgment")
    )
    return f"{collections}, {users} and {judgments}"
