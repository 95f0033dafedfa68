"""Any normalizer, ready for use: those that learn do so from a few invented lines."""

import atexit
import hashlib
import tempfile
from functools import cache
from pathlib import Path

import pytest

from app.text.languages import LANGUAGES
from app.text.normalizers import NORMALIZERS, Learner, find_normalizer
from app.text.normalizers.base import MissingError

LEMMAS = {
    "kitap": "kitap kitabı kitaplar kitapları kitapta kitaptan",
    "dolap": "dolap dolabı dolaplar dolapları dolapta",
    "araba": "araba arabalar arabada arabası",
    "otomobil": "otomobil otomobiller",
    "köpek": "köpek köpeği köpekler",
}
WORDS = [*" ".join(LEMMAS.values()).split(), "nationally", "sitting", "verotoimistossa", "dogs", "kitapçık"]
PAIRS = "".join(f"{form}\t{lemma}\n" for lemma, forms in LEMMAS.items() for form in forms.split())
TURKISH_WORDNET = """# Sample\ttur\thttps://example.org/\tCC0
00000001-n\ttur:lemma\taraba
00000001-n\ttur:lemma\totomobil
00000002-n\ttur:lemma\taraba
00000002-n\ttur:lemma\tat arabası
00000002-n\ttur:def\t0\tatın çektiği
00000003-n\ttur:lemma\tköpek
00000004-v\ttur:lemma\tkoşmak
00000005-n\ttur:lemma\tkitap
"""
ENGLISH_WORDNET = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
<LexicalResource><Lexicon id="omw-en" language="en">
<LexicalEntry id="a"><Lemma writtenForm="dog" partOfSpeech="n"/>
  <Sense id="a1" synset="omw-en-00000003-n"/></LexicalEntry>
<LexicalEntry id="b"><Lemma writtenForm="run" partOfSpeech="v"/>
  <Sense id="b1" synset="omw-en-00000004-v"/></LexicalEntry>
<Synset id="omw-en-00000003-n" ili="i3"/><Synset id="omw-en-00000004-v" ili=""/>
</Lexicon></LexicalResource>
"""


@cache
def _folder():
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    for name, text in {"pairs.tsv": PAIRS, "tr.tab": TURKISH_WORDNET, "en.xml": ENGLISH_WORDNET}.items():
        Path(folder.name, name).write_text(text, "utf-8")
    return Path(folder.name)


def with_files(name):
    files = {
        "table": ["pairs.tsv"],
        "trained": ["pairs.tsv"],
        "wordnet": ["tr.tab"],
        "synset": ["tr.tab", "en.xml"],
    }
    return name + "".join(f":file={_folder() / file}" for file in files.get(name.partition(":")[0], ()))


def language_of(name):
    kind = next(one for one in NORMALIZERS if one.answers_to(name.partition(":")[0]))
    return (*kind.languages, "tr")[0]


@cache
def ready(name, language=None):
    normalizer = find_normalizer(with_files(name), LANGUAGES[language or language_of(name)])
    try:
        normalizer.check_installed()
    except MissingError as error:
        pytest.skip(str(error))
    if isinstance(normalizer, Learner):
        normalizer.train(WORDS.copy)
    return normalizer


def fingerprint(names):
    found = [(one.terms(WORDS), isinstance(one, Learner) and one.train()) for one in map(ready, names)]
    return hashlib.sha256(repr(found).encode()).hexdigest()
