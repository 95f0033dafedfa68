"""`analyze`, `normalizers` and `lemmas`: looking at normalizers themselves."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.output import print_json, print_table, progress_display, say
from app.errors import InputError

if TYPE_CHECKING:
    from app.text.normalizers import Normalizer

commands = typer.Typer()

Language = Annotated[str | None, Option(metavar="CODE", help="[default: tr, or the collection's]")]
FromCollection = Annotated[
    str | None,
    Option("--collection", metavar="NAME", help="Use this collection's language and stored models."),
]


@commands.command()
def analyze(
    text: Annotated[str | None, Argument(metavar="TEXT", help="Without it, standard input is read.")] = None,
    normalizer: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat for a column each. [default: lemma]")
    ] = None,
    language: Language = None,
    collection: FromCollection = None,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> None:
    """Show the forms of a text, and the terms that a normalizer makes of them."""
    from app.formats.files import Encoding
    from app.text.analysis import analyze as analyze_text
    from app.text.tokenizer import tokenize

    if as_json and len(normalizer or ()) > 1:
        raise InputError("--json takes one --normalizer")
    with _found(normalizer or [], language, collection) as found:
        chosen = found[0].language
        if text is None:
            data = sys.stdin.buffer.read()
            text = data.decode(Encoding(chosen.code_page, encoding).of(data), errors="replace")
        for one in found:
            _train(one, "text", [token.form for token in tokenize(text, chosen)] if one.learns_from else [])
        columns = [analyze_text(text, one) for one in found]
    if as_json:
        print_json(columns[0])
    else:
        rows = ([row[0].form, *(" ".join(word.terms) for word in row)] for row in zip(*columns, strict=True))
        print_table(["form", *_labels(found)], rows)


@commands.command()
def normalizers(language: Language = None, as_json: options.Json = False) -> None:
    """List the normalizers that know a language, with their parameters."""
    from app.text.languages import find_language
    from app.text.normalizers.listing import list_normalizers

    found = list_normalizers(find_language(language or "tr"))
    if as_json:
        return print_json(found)
    rows = ([one.name, " ".join(f"{n}={text}" for n, text in one.parameters.items())] for one in found)
    return print_table(["normalizer", "parameters, each with its default first"], rows)


@commands.command()
def lemmas(
    treebank: Annotated[Path, Argument(metavar="TREEBANK", help="CoNLL-U, or a table of forms and lemmas.")],
    normalizer: options.Normalizers = None,
    language: Language = None,
    collection: FromCollection = None,
    training: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Unknown words are those it lacks. [default: those each dictionary lacks]"
        ),
    ] = None,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
) -> None:
    """Score normalizers against a treebank's lemmas: on all words, and on unknown ones."""
    from app.evaluation.lemmas import score_lemmas
    from app.formats.files import Encoding
    from app.formats.lemmas import read_lemmas

    with _found(normalizer or [], language, collection) as found:
        files = Encoding(found[0].language.code_page, encoding)
        gold, seen = (
            list(read_lemmas(treebank, files)),
            list(read_lemmas(training, files)) if training else None,
        )
        for one in found:
            _train(one, "treebank", one.language.forms([form for form, _ in gold]))
        scores = [
            replace(score_lemmas(one, gold, seen), normalizer=label)
            for one, label in zip(found, _labels(found), strict=True)
        ]
    if not (language or collection):
        say(f"Read as {found[0].language.name}; --language names another.")
    if as_json:
        return print_json(scores)
    rows = (
        [
            one.normalizer,
            kind,
            f"{a.words:,}",
            *(f"{x:.2%}" if a.words else "" for x in (a.first, a.recall, a.precision)),
            f"{a.f:.3f}" if a.words else "",
        ]
        for one in scores
        for kind, a in (("all", one.all), ("unknown", one.unknown))
    )
    return print_table(["normalizer", "words", "count", "first", "recall", "precision", "F"], rows, 2)


@contextmanager
def _found(
    names: Sequence[str], language: str | None, collection: str | None
) -> Iterator[list["Normalizer"]]:
    """Without names, the best of the collection's or of the language's usual ones."""
    from app.text.languages import find_language
    from app.text.normalizers import best_first, defaults_for_import, find_normalizer

    if collection is None:
        chosen = find_language(language or "tr")
        yield [find_normalizer(name, chosen) for name in names or best_first(defaults_for_import(chosen))[:1]]
        return
    with options.open_catalog() as catalog:
        snapshot = catalog.snapshot(collection)
        if language and find_language(language) != snapshot.language:
            raise InputError(f"{collection} is in {snapshot.language.name}")
        yield [snapshot.normalizer(name, on_trial=True) for name in names] or [snapshot.normalizer(None)]


def _labels(normalizers: Sequence["Normalizer"]) -> list[str]:
    """Their names, with their files where only those tell them apart."""
    names = [one.name for one in normalizers]
    return [
        one.name + "".join(f":file={file}" for file in one.files if names.count(one.name) > 1)
        for one in normalizers
    ]


def _train(normalizer: "Normalizer", source: str, forms: list[str]) -> None:
    from app.text.normalizers import Learner

    if isinstance(normalizer, Learner) and normalizer.stored is None:
        if normalizer.learns_from == "vocabulary":
            say(f"{normalizer.name} learns from this {source} alone; --collection uses a collection's model.")
        with progress_display() as progress:
            normalizer.train(lambda: forms, progress)
