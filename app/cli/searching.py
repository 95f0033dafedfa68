"""`search` and `similar`, and the settings of a collection's search."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.options import open_catalog
from app.cli.output import counted, print_json, print_table, say
from app.errors import InputError
from app.formats.printing import printable

if TYPE_CHECKING:
    from app.search.explaining import Explanation
    from app.search.searcher import SearchResult

commands = typer.Typer()

Limit = Annotated[int, Option(min=0, metavar="N", help="How many hits to show.")]


# A query may start with a minus, as in `-futbol maç`. So there is no -h here either.
@commands.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
def search(
    collection: options.Collection,
    query: Annotated[list[str], Argument(metavar="QUERY", help='Words, "phrases", AND, OR, NOT and more.')],
    normalizer: options.Normalizer = None,
    ranker: options.Ranker = None,
    match: options.Match = "any",
    stop_words: options.StopWords = "drop",
    synonyms: options.Synonyms = None,
    sort: Annotated[
        Literal["relevance", "newest", "oldest"], Option(help="The order of the hits.")
    ] = "relevance",
    facets: Annotated[bool, Option("--facets", help="Also count the hits by category and date.")] = False,
    why: Annotated[
        str | None, Option(metavar="ID", help="Show how this document's score adds up instead.")
    ] = None,
    limit: Limit = 10,
    offset: options.Offset = 0,
    as_json: options.Json = False,
) -> None:
    """Search a collection."""
    from app.search.explaining import explain
    from app.search.searcher import Searcher, SearchOptions
    from app.search.suggesting import did_you_mean
    from app.search.widening import wider_searches

    if unknown := [word for word in query if word.startswith("--")]:
        raise InputError(f"no such option: {unknown[0]}")
    text, chosen = " ".join(query), SearchOptions(normalizer, ranker, match, stop_words, synonyms, sort)
    with open_catalog() as catalog:
        searcher = Searcher(catalog.snapshot(collection), chosen)
        if why is not None:
            explanation = explain(searcher, text, why)
            return print_json(explanation) if as_json else _print_explanation(explanation)
        result = searcher.search(text, limit, offset, facets)
        if as_json:
            return print_json(result)
        for suggestion in did_you_mean(searcher.snapshot, text)[:1]:
            say(f"Did you mean: {suggestion}")
        for wider in [] if result.total else wider_searches(searcher, text):
            say(f"{wider.way}: {counted(wider.total, 'hit')}")
    return _print_result(result)


@commands.command()
def similar(
    collection: options.Collection,
    document: Annotated[str, Argument(metavar="ID", help="The document's id.")],
    limit: Limit = 10,
    as_json: options.Json = False,
) -> None:
    """Find documents like one of the collection's."""
    from app.search.searcher import Searcher, SearchOptions
    from app.search.similar import more_like

    with open_catalog() as catalog:
        result = more_like(Searcher(catalog.snapshot(collection), SearchOptions()), document, limit)
    print_json(result) if as_json else _print_result(result)


@commands.command()
def defaults(
    collection: options.Collection, normalizer: options.Normalizer = None, ranker: options.Ranker = None
) -> None:
    """Show or change the normalizer and the ranker that a collection's searches take."""
    from app.search.settings import change_search_settings

    with open_catalog() as catalog:
        if normalizer or ranker:
            change_search_settings(catalog, catalog.snapshot(collection), normalizer, ranker)
        settings = catalog.collection(collection).search
    print(f"{settings.normalizer}/{settings.ranker}")


@commands.command("synonyms")
def synonyms_(
    collection: options.Collection,
    file: Annotated[Path | None, Argument(metavar="FILE", help="In Solr's format. It replaces all.")] = None,
    encoding: options.Encoding = None,
) -> None:
    """Print a collection's synonyms, or replace them by a file's."""
    from app.formats.files import Encoding
    from app.search.settings import change_search_settings, read_synonyms

    with open_catalog() as catalog:
        snapshot = catalog.snapshot(collection)
        if file is None:
            return print(snapshot.collection.search.synonyms)
        text = read_synonyms(file, Encoding(snapshot.language.code_page, encoding))
        change_search_settings(catalog, snapshot, synonyms=text)
    return say(f"{'Replaced' if text.strip() else 'Removed all of'} the synonyms of {collection}.")


def _print_result(result: "SearchResult") -> None:
    for note in result.notes:
        say(note)
    print(printable(f"{counted(result.total, 'hit')} for {result.read_as or 'nothing'}"), end=" ")
    print(f"({result.normalizer}, {result.ranker})")
    for facets in filter(None, vars(result.facets).values() if result.facets else ()):
        print(printable(", ".join(f"{one.value} ({one.count:,})" for one in facets)))
    for rank, hit in enumerate(result.hits, result.offset + 1):
        facts = [hit.id, hit.date, hit.category, hit.url, f"score {hit.score:.4f}"]
        typer.echo(f"\n{rank:>3}. {_bold(hit.title, hit.title_highlights) or printable(hit.id)}")
        typer.secho(printable(f"     {' · '.join(str(fact) for fact in facts if fact)}"), dim=True)
        typer.echo(f"     {_bold(hit.snippet, hit.highlights)}")


def _print_explanation(explanation: "Explanation") -> None:
    if not explanation.is_hit:
        raise InputError(f"{explanation.id} is no hit for {explanation.read_as}")
    rows = [[one.word, one.kind, f"{one.documents:,}", f"{one.score:.4f}"] for one in explanation.parts]
    print_table(
        ["word", "for", "documents", "score"], [*rows, ["", "in all", "", f"{explanation.score:.4f}"]], 2
    )


def _bold(text: str, spans: list[tuple[int, int]]) -> str:
    text = printable(text)
    for start, end in reversed(spans):
        text = text[:start] + typer.style(text[start:end], bold=True) + text[end:]
    return text
