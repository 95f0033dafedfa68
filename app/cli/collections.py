"""Looking after what is stored: `collections`, `documents`, `stats`, `check`, `merge`, `delete` and more."""

import sys
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.options import open_catalog
from app.cli.output import confirm, counted, print_json, print_table, progress_display, say
from app.errors import StorageError

commands = typer.Typer()


@commands.command()
def collections(as_json: options.Json = False) -> None:
    """List the collections."""
    from app.index.overview import collection_overview

    with open_catalog() as catalog:
        found = [collection_overview(collection) for collection in catalog.collections()]
    if as_json:
        return print_json(found)
    rows = []
    for one in found:
        normalizers = ", ".join(
            name + " (stale)" * (name in one.stale_normalizers) for name in one.normalizers
        )
        state = ("private" if one.private else "public") + ", frozen" * one.frozen
        rows.append([one.name, one.language, state, normalizers, f"{one.documents:,}"])
    return print_table(["collection", "language", "state", "normalizers", "documents"], rows, text_columns=4)


@commands.command()
def documents(
    collection: options.Collection,
    limit: Annotated[int, Option(min=0, metavar="N", help="How many documents to list.")] = 50,
    offset: options.Offset = 0,
    as_json: options.Json = False,
) -> None:
    """List a collection's documents, in the order they came in."""
    from app.index.overview import list_documents

    with open_catalog() as catalog:
        snapshot = catalog.snapshot(collection)
        if as_json:
            return print_json(list_documents(snapshot, offset, limit))
        listed = snapshot.documents(offset, limit)
    rows = ([one.id, str(one.date or ""), one.category or "", one.heading] for one in listed)
    print_table(["id", "date", "category", "title"], rows)
    return say(f"{len(listed):,} of {counted(snapshot.live_count, 'document')}")


@commands.command()
def stats(collection: options.Collection, as_json: options.Json = False) -> None:
    """Show each normalizer's number of terms, their lengths, and its size."""
    from app.index.statistics import collection_statistics

    with open_catalog() as catalog:
        figures = collection_statistics(catalog.snapshot(collection))
    if as_json:
        return print_json(figures)
    print(
        f"{collection}: {counted(figures.documents, 'document')}, {counted(figures.words, 'word')}, "
        f"{counted(figures.segments, 'segment')}\n{figures.total_bytes / 1e6:,.2f} MB: "
        f"{figures.text_bytes / 1e6:,.2f} for the text, {figures.shared_bytes / 1e6:,.2f} shared by all "
        "normalizers, and the rest as below\n"
    )
    columns = [
        {
            "": one.normalizer + " (stale)" * one.stale,
            "terms": f"{one.terms:,}",
            "terms per document": f"{one.terms_per_document:,.1f}",
            "mean term length": f"{one.mean_term_length:.2f}",
            "median term length": f"{one.median_term_length:g}",
            "shortest term": str(one.min_term_length),
            "longest term": str(one.max_term_length),
            "vocabulary (MB)": f"{one.vocabulary_bytes / 1e6:,.2f}",
            "postings (MB)": f"{one.postings_bytes / 1e6:,.2f}",
            "total (MB)": f"{one.total_bytes / 1e6:,.2f}",
        }
        for one in figures.normalizers
    ]
    header, *rows = ([label, *(column[label] for column in columns)] for label in columns[0])
    return print_table(header, rows, text_columns=1)


@commands.command()
def check(
    collection: Annotated[
        str | None, Argument(metavar="COLLECTION", help="Without it, all are checked.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Verify every page's checksum, and that the indexes match the stored text."""
    from app.index.checking import check_collection

    with open_catalog() as catalog, progress_display() as progress:
        names = [collection] if collection else [one.name for one in catalog.collections()]
        faults = {name: check_collection(catalog, name, progress) for name in names}
    if as_json:
        print_json([{"collection": name, "faults": found} for name, found in faults.items()])
    else:
        sys.stdout.writelines(
            f"{name}: {line}\n" for name, found in faults.items() for line in found or ["ok"]
        )
    if damaged := [name for name, found in faults.items() if found]:
        raise StorageError(
            f"found damage in {', '.join(damaged)}; "
            f"`bulgu rebuild {damaged[0]}` makes the index anew from the stored text"
        )


@commands.command()
def rebuild(collection: options.Collection, yes: options.Yes = False) -> None:
    """Make a collection's index anew from its stored text, as after damage. Judgments and models stay.

    If some text or a model is itself damaged, it asks before going on without them.
    """
    from app.index.rebuilding import Losses, rebuild_collection

    def accept(losses: Losses) -> None:
        lost = [counted(losses.documents, "document")] * bool(losses.documents)
        lost += [f"the normalizer {name}" for name in losses.normalizers]
        confirm(f"rebuild {collection} without what is damaged beyond repair: {', '.join(lost)}", yes)

    with open_catalog() as catalog, progress_display() as progress:
        rebuilt = rebuild_collection(catalog, collection, accept, progress)
    normalizers = ", ".join(rebuilt.manifest.normalizers)
    say(f"Rebuilt {collection}: {counted(rebuilt.documents, 'document')}, indexed with {normalizers}.")


@commands.command()
def merge(collection: options.Collection) -> None:
    """Merge small segments, and rewrite those that hold deleted documents."""
    from app.index.writer import open_writer

    with (
        open_catalog() as catalog,
        progress_display() as progress,
        open_writer(catalog, collection, progress) as writer,
    ):
        writer.compact()
    say(f"{collection} has {counted(len(writer.collection.manifest.segments), 'segment')}.")


@commands.command()
def access(
    collection: options.Collection,
    level: Annotated[
        Literal["public", "private"] | None, Argument(help="Private is for admins and its own assessors.")
    ] = None,
    text: Annotated[
        Literal["full", "snippets"] | None,
        Option(help="What visitors see of a public collection's documents."),
    ] = None,
) -> None:
    """Show or change who may see a collection through the server, and how much of it."""
    with open_catalog() as catalog:
        if text:
            catalog.change_search(catalog.collection(collection), snippets_only=text == "snippets")
        if level:
            catalog.set_private(catalog.collection(collection), level == "private")
        found = catalog.collection(collection)
    shown = ", and shows visitors only snippets" * (found.search.snippets_only and not found.private)
    say(f"{collection} is {'private' if found.private else 'public'}{shown}.")


@commands.command()
def freeze(
    collection: options.Collection,
    name: Annotated[str, Argument(metavar="COPY", help="The new collection's name.")],
    dates: Annotated[
        str | None, Option(metavar="PERIOD", help="Only these documents, as in 2005 or 2005..2006-06-30.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Copy a collection, with its topics and judgments, into one whose documents never change."""
    from app.study import freezing

    with options.open_study(collection) as study, progress_display() as progress:
        copy = freezing.freeze(study, name, dates, progress)
    print_json(copy) if as_json else say(f"{name} is a frozen copy of {counted(copy.documents, 'document')}.")


@commands.command()
def delete(
    collection: options.Collection,
    ids: Annotated[
        list[str] | None, Argument(metavar="ID", help="Without any, the whole collection.")
    ] = None,
    yes: Annotated[bool, Option("--yes", help="Delete a whole collection without asking.")] = False,
) -> None:
    """Delete documents, whose judgments stay; or a whole collection, with its topics and judgments."""
    from app.index.writer import open_writer
    from app.study.overview import count_judgments
    from app.study.study import Study

    with open_catalog() as catalog:
        if ids:
            with progress_display() as progress, open_writer(catalog, collection, progress) as writer:
                writer.delete(ids)
            return say(f"Deleted {counted(len(set(ids)), 'document')} from {collection}.")
        study = Study.open(catalog, collection)
        documents, judgments = (
            counted(study.snapshot.live_count, "document"),
            counted(count_judgments(study), "judgment"),
        )
        loss = f"{collection}, with {documents} and {judgments}"
        confirm(f"delete {loss}", yes)
        with progress_display() as progress:
            catalog.delete(collection, progress)
        return say(f"Deleted {loss}.")
