"""Wordnets: the tab files of the Open Multilingual Wordnet, and WN-LMF."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from app.errors import FileError
from app.formats.files import Encoding, TextFile, open_text
from app.formats.surrogates import first_surrogate

_OFFSET = re.compile(r"(\d{8})-([nvasr])")
"""A synset of Princeton WordNet 3.0, by which tab files go."""


class Sense(NamedTuple):
    lemma: str
    synset: str
    is_verb: bool


def read_wordnets(paths: Sequence[Path]) -> dict[str, list[Sense]]:
    """By language code. A synset goes by its interlingual id where any of the files gives one."""
    senses, interlingual = defaultdict(list), dict[str, str]()
    for path in paths:
        with open_text(path, Encoding()) as file:
            found = list(_lmf(file, interlingual) if file.head.lstrip().startswith("<") else _tab(file))
        if not found:
            raise FileError(path, None, "has no lemmas; it should be WN-LMF, or a tab file of OMW")
        for language, sense in found:
            senses[language].append(sense)
    merged = defaultdict[str, list[Sense]](list)
    for language, own in senses.items():
        merged[_short_code(language)] += [
            one._replace(synset=interlingual.get(one.synset, one.synset)) for one in own
        ]
    return merged


def _tab(file: TextFile) -> Iterator[tuple[str, Sense]]:
    """A row has a synset, `tur:lemma` or just `lemma`, and the word. The header names the language too."""
    named = None
    for number, line in enumerate(file.lines(), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if line.startswith("#") or not line.strip():
            named = named or (cells[1] if len(cells) > 2 else None)
            continue
        if len(cells) < 3 or not _OFFSET.fullmatch(cells[0].lower()) or first_surrogate(line):
            raise FileError(
                file.name, number, "a row should be as `02084071-n`, `tur:lemma`, `köpek`, with tabs"
            )
        language, _, kind = cells[1].lower().rpartition(":")
        if kind == "lemma":
            if not (language or named):
                raise FileError(file.name, number, "names no language; write the kind as in `tur:lemma`")
            synset = _offset_key(cells[0].lower())
            yield language or str(named), Sense(cells[2].replace("_", " "), synset, synset.endswith("v"))


def _lmf(file: TextFile, interlingual: dict[str, str]) -> Iterator[tuple[str, Sense]]:
    """No entity is expanded, and nothing is fetched."""
    from lxml import etree

    parser = etree.XMLPullParser(
        tag=("LexicalEntry", "Synset"), resolve_entities=False, no_network=True, encoding="utf-8"
    )
    try:
        while text := file.stream.read(1 << 18):
            parser.feed(text.encode(errors="surrogateescape"))
            for _, element in parser.read_events():
                assert isinstance(element, etree._Element)
                lexicon, lemma = element.getparent(), element.find("Lemma")
                if re.fullmatch(r"i\d+", element.get("ili", "")):
                    interlingual[_lmf_key(element.get("id", ""))] = element.get("ili", "")
                if lemma is not None and lexicon is not None:
                    word, is_verb = lemma.get("writtenForm", ""), lemma.get("partOfSpeech") == "v"
                    for sense in element.iterfind("Sense[@synset]"):
                        synset = _lmf_key(sense.get("synset", ""))
                        yield lexicon.get("language", ""), Sense(" ".join(word.split()), synset, is_verb)
                element.clear()
        parser.close()
    except etree.XMLSyntaxError as error:
        raise FileError(file.name, error.lineno, f"is not well-formed XML: {error.msg}") from None


def _lmf_key(synset: str) -> str:
    """OMW's ids end with the offsets that its tab files have. Other wordnets' numbers are their own."""
    offset = _OFFSET.search(synset) if synset.startswith("omw-") else None
    return _offset_key(offset[0]) if offset else "".join(synset.split()) or "?"


def _offset_key(offset: str) -> str:
    return offset.replace("-s", "-a")  # Satellites are adjectives.


def _short_code(code: str) -> str:
    """`tur` and `tr-TR` are `tr`."""
    from babel.core import get_global

    language = re.split("[-_]", code.lower())[0]
    return str(get_global("language_aliases").get(language, language)).partition("_")[0]
