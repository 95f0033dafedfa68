"""`search` and `analyze`."""

import sys
from typing import Annotated

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.options import open_catalog
from app.cli.output import counted, print_json, print_table, say
from app.errors import InputError
from app.formats.printing import printable

commands = typer.Typer()


# A query may start with a minus, as in `-futbol maç`. So there is no -h here either.
@commands.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
def search(
    collection: options.Collection,
    query: Annotated[list[str], Argument(metavar="QUERY", help='Words, "phrases", AND, OR, NOT and more.')],
    normalizer: options.Normalizer = None,
    ranker: options.Ranker = "bm25",
    match: options.Match = "any",
    stop_words: options.StopWords = "drop",
    limit: Annotated[int, Option(min=0, metavar="N", help="How many hits to show.")] = 10,
    offset: options.Offset = 0,
    as_json: options.Json = False,
) -> None:
    """Search a collection."""
    from app.search.searcher import Searcher, SearchOptions

    if unknown := [word for word in query if word.startswith("--")]:
        raise InputError(f"no such option: {unknown[0]}")
    with open_catalog() as catalog:
        searcher = Searcher(
            catalog.snapshot(collection), SearchOptions(normalizer, ranker, match, stop_words)
        )
        result = searcher.search(" ".join(query), limit, offset)
    if as_json:
        return print_json(result)
    for note in result.notes:
        say(note)
    print(printable(f"{counted(result.total, 'hit')} for {result.read_as or 'nothing'}"), end=" ")
    print(f"({result.normalizer}, {result.ranker})")
    for rank, hit in enumerate(result.hits, offset + 1):
        facts = [hit.id, hit.date, hit.category, hit.url, f"score {hit.score:.4f}"]
        typer.echo(f"\n{rank:>3}. {_bold(hit.title, hit.title_highlights) or printable(hit.id)}")
        typer.secho(printable(f"     {' · '.join(str(fact) for fact in facts if fact)}"), dim=True)
        typer.echo(f"     {_bold(hit.snippet, hit.highlights)}")
    return None


@commands.command()
def analyze(
    text: Annotated[str | None, Argument(metavar="TEXT", help="Without it, standard input is read.")] = None,
    normalizer: Annotated[str | None, Option(metavar="NAME", help="Any normalizer. [default: lemma]")] = None,
    language: Annotated[str, Option(metavar="CODE", help="The text's language.")] = "tr",
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> None:
    """Show the forms of a text, and the terms that a normalizer makes of them."""
    from app.formats.files import Encoding
    from app.text.analysis import analyze as analyze_text
    from app.text.languages import find_language
    from app.text.normalizers import default_for_search, defaults_for_import, find_normalizer

    chosen = find_language(language)
    found = find_normalizer(normalizer or default_for_search(defaults_for_import(chosen)), chosen)
    if text is None:
        data = sys.stdin.buffer.read()
        text = data.decode(Encoding(chosen.code_page, encoding).of(data), errors="replace")
    words = analyze_text(text, found)
    if as_json:
        print_json(words)
    else:
        print_table(["form", found.name], ([word.form, " ".join(word.terms)] for word in words))


def _bold(text: str, spans: list[tuple[int, int]]) -> str:
    text = printable(text)
    for start, end in reversed(spans):
        text = text[:start] + typer.style(text[start:end], bold=True) + text[end:]
    return text
