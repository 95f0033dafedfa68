"""`import`, `index` and `export`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.options import open_catalog
from app.cli.output import counted, print_json, progress_display, say
from app.errors import FileError

commands = typer.Typer()

SOME_SKIPPED = 3


@commands.command("import")
def import_(
    collection: options.Collection,
    paths: Annotated[list[Path], Argument(metavar="PATH", help="Files, folders and archives.")],
    language: Annotated[
        str | None, Option(metavar="CODE", help="A new collection's language. [default: tr]")
    ] = None,
    normalizer: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="Repeat for several. [default for Turkish: none, prefix5, zemberek, lemma]"
        ),
    ] = None,
    encoding: options.Encoding = None,
    dates: Annotated[
        Literal["dmy", "mdy", "ignore"] | None,
        Option(help="How to read a date like 01/02/2024, or ignore all dates."),
    ] = None,
    private: Annotated[bool, Option("--private", help="Make the collection private first.")] = False,
    as_json: options.Json = False,
) -> None:
    """Store and index documents from TREC XML, JSON Lines, CSV, TSV and .txt files.

    A document replaces any with the same id. Bad records are reported and skipped, and the status is then 3.
    """
    from app.formats.dates import DateOrder
    from app.formats.document import Document
    from app.formats.documents import DocumentReader
    from app.formats.files import Encoding
    from app.index.importing import import_documents
    from app.text.languages import Language

    skipped = 0

    def skip(error: FileError) -> None:
        nonlocal skipped
        skipped += 1
        say(str(error))

    def read(chosen: Language) -> Iterator[Document]:
        reader = DocumentReader(
            Encoding(chosen.code_page, encoding), skip, dates and DateOrder(dates), progress
        )
        yield from reader.read(paths)
        for files, remark in [
            (reader.passed_over, "Passed over {} of other kinds"),
            (reader.in_code_page, f"Read {{}} as {chosen.code_page}, not being UTF-8"),
        ]:
            if files:
                say(f"{remark.format(counted(len(files), 'file'))}: {files[0]}{', …' * (len(files) > 1)}")

    with open_catalog() as catalog, progress_display() as progress:
        summary = import_documents(catalog, collection, read, language, normalizer or (), progress, private)
    if as_json:
        print_json(vars(summary) | {"skipped": skipped})
    else:
        replaced = f" ({summary.replaced:,} replaced others with the same id)" if summary.replaced else ""
        print(f"Imported {counted(summary.imported, 'document')}{replaced}.", end=" ")
        print(f"{collection} has {summary.documents:,}, indexed with {', '.join(summary.normalizers)}.")
    if skipped:
        say(f"bulgu: skipped {counted(skipped, 'bad record')}, listed above")
        raise typer.Exit(SOME_SKIPPED)


@commands.command()
def index(
    collection: options.Collection,
    normalizer: options.Normalizers = None,
    retrain: Annotated[
        bool, Option("--retrain", help="Replace the models of the named normalizers.")
    ] = False,
    drop: Annotated[list[str] | None, Option(metavar="NAME", help="Remove this one's index first.")] = None,
) -> None:
    """Add normalizers to a collection, and rebuild any that are stale. The text is not read again."""
    from app.index.importing import add_normalizers, drop_normalizers

    with open_catalog() as catalog, progress_display() as progress:
        if drop:
            drop_normalizers(catalog, collection, drop, normalizer or (), progress)
            say(f"Dropped {', '.join(drop)} from {collection}.")
        built = add_normalizers(catalog, collection, normalizer or (), progress, retrain)
    if built or not drop:
        say(
            f"Indexed {collection} with {', '.join(built)}."
            if built
            else "Nothing to build: all is up to date."
        )


@commands.command()
def export(
    collection: options.Collection,
    file_format: Annotated[
        Literal["trec", "jsonl"], Option("--format", help="TREC XML or JSON Lines.")
    ] = "jsonl",
) -> None:
    """Write all documents to standard output, in a form that `import` reads."""
    from app.formats.documents import WRITERS

    with open_catalog() as catalog:
        sys.stdout.writelines(map(WRITERS[file_format], catalog.snapshot(collection).all_documents()))
