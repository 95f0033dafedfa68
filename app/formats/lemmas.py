"""Forms with their lemmas: from a treebank in CoNLL-U, a table, or a Hunspell dictionary."""

import re
from collections.abc import Iterator
from pathlib import Path

from app.errors import FileError
from app.formats.files import Encoding, TextFile, open_text
from app.formats.hunspell import read_hunspell
from app.formats.pairs import pairs_in
from app.formats.surrogates import first_surrogate

_CONLLU_COLUMNS = 10


def read_lemmas(path: Path, encoding: Encoding) -> Iterator[tuple[str, str]]:
    if path.suffix.lower() in (".dic", ".aff"):
        yield from read_hunspell(path)
        return
    with open_text(path, encoding) as file:
        is_treebank = file.suffix in (".conllu", ".conll") or re.search(r"(?m)^1(\t[^\t\n]+){9}$", file.head)
        yield from _treebank(file) if is_treebank else pairs_in(file)


def _treebank(file: TextFile) -> Iterator[tuple[str, str]]:
    """Its tokens as they are written. One of several words, as `ev+dir`, has the lemma of the first.

    Those without a lemma are left out, as is `#` between a compound's parts.
    """
    token, inner_words = None, 0
    for number, line in enumerate(file.lines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = line.strip().split("\t")
        if len(cells) != _CONLLU_COLUMNS:
            raise FileError(file.name, number, f"CoNLL-U has {_CONLLU_COLUMNS} columns, with tabs between")
        if first_surrogate(line):
            raise FileError(file.name, number, "has bytes that are not in its encoding; save it as UTF-8")
        if span := re.fullmatch(r"(\d{1,6})-(\d{1,6})", cells[0]):
            token, inner_words = cells[1], int(span[2]) - int(span[1]) + 1
        elif cells[0].isdigit():
            if (token or inner_words <= 0) and cells[2] != "_":
                yield token or cells[1], re.sub(r"(?<=\w)#(?=\w)", "", cells[2])
            token, inner_words = None, inner_words - 1
