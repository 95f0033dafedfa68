import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import snowballstemmer
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import InputError
from app.text.analysis import analyze
from app.text.languages import LANGUAGES
from app.text.normalizers import NORMALIZERS, defaults_for_import, find_normalizer
from app.text.tokenizer import tokenize
from tests.support import ROOT
from tests.text.learned import WORDS, fingerprint, ready

VARIANTS = "successor:method=cutoff successor:method=word successor:method=entropy trained:mode=patterns"
VARIANTS += " trained:mode=minimal wordnet:fuzzy=on synset:unknown=drop table:several=parts ngram2"
ALL = [kind.usage.replace("N", "5") for kind in NORMALIZERS] + VARIANTS.split()
STEMMERS = [
    kind.usage.replace("N", "5")
    for kind in NORMALIZERS
    if kind.supports(LANGUAGES["tr"]) and kind.usage != "none"
]


def terms(text, name, language="tr"):
    return [term for word in analyze(text, ready(name, language)) for term in word.terms]


@pytest.mark.parametrize("name", ALL)
@settings(max_examples=50)
@given(
    text=st.text()
    | st.text("abcçdeğıiklmnorsştuüyzâäİI'’1 ", max_size=60)
    | st.lists(st.sampled_from(WORDS)).map(" ".join)
)
def test_the_contract_of_every_normalizer(name, text):
    normalizer = ready(name)
    forms = [token.form for token in tokenize(text, normalizer.language)]
    together = normalizer.terms(forms)
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(lambda form: normalizer.terms([form])[0], forms[::-1])) == together[::-1]
    assert len(together) == len(normalizer.lemmas(forms)) == len(normalizer.knows(forms)) == len(forms)
    assert all(term and "\n" not in term for found in together for term in found)
    assert all(len(set(found)) == len(found) for found in together)
    assert normalizer.several_terms or all(len(found) <= 1 for found in together)


def test_terms_and_models_are_the_same_in_another_process():
    script = "import sys; from tests.text.learned import fingerprint; print(fingerprint(sys.argv[1:]))"
    other = subprocess.check_output(
        [sys.executable, "-c", script, *ALL], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert other.strip() == fingerprint(ALL)


@pytest.mark.parametrize("name", STEMMERS)
@pytest.mark.parametrize(
    "text",
    [
        "Türkiye'de Türkiye’dir Türkiye",
        "Zorgül'ün Zorgül",
        "kağıt kâğıt",
        "Kur'an Kur'an'ı Kur’ân",
        "O'Neill O'Neill'in",
        "B'de B'nin B",
        "O'nun O",
        "2005'te 2005",
    ],
)
def test_one_term(name, text):
    assert len({word.terms for word in analyze(text, ready(name))}) == 1


@pytest.mark.parametrize("name", STEMMERS)
def test_an_apostrophe_inside_a_name_cuts_nothing(name):
    assert len({word.terms for word in analyze("Kur'an kur O'Neill O'Connor o", ready(name))}) == 5


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("none", "işsizlik Türkiye'de Türkiye’de kâğıt", "işsizlik türkiye'de türkiye'de kâğıt"),
        ("lemma", "işsizlik kitabı ağzı festivalleri", "işsizlik kitap ağız festival"),
        ("lemma", "zorgüllerden 1000000", "zorgü 1000000"),
        ("prefix5", "işsizlik ev", "işsiz ev"),
        ("prefix3", "işsizlik", "işs"),
        ("zemberek", "işsizlik sorunu eser oda", "iş sorun eser oda"),
        ("zemberek", "kitabı ağzı festivalleri zorgüllü", "kitap ağız festival zorgüllü"),
        ("snowball", "kitapları", "kitap"),
        ("ngram4", "kitabı ev aaaaaa", "kita itab tabı ev aaaa"),
    ],
)
def test_turkish_terms(name, text, expected):
    assert terms(text, name) == expected.split()


def test_snowball_gives_no_term_under_two_letters():
    assert min(map(len, terms("oda iyi ları", "snowball"))) >= 2


@pytest.mark.parametrize(
    ("language", "name", "text", "expected"),
    [
        ("en", "snowball", "running dog's", "run dog"),
        ("en", "lemma", "mice Zorgulish", "mouse zorgulish"),
        ("en", "porter", "caresses ponies happy sky generalization", "caress poni happi sky gener"),
        ("en", "paice", "maximum presumably provision owed", "maxim presum provid ow"),
        ("en", "lovins-iterated", "nationalistically magnesium", "nat magn"),
        ("fi", "compound", "lain laeissa kansanedustajien", "laki laki kansanedustaja kansa edustaja"),
        ("de", "lemma", "Häuser", "haus"),
        ("fi", "lemma", "taloissa", "talo"),
        ("fr", "prefix5", "l'eau qu'il aujourd'hui", "eau il aujou"),
    ],
)
def test_other_languages(language, name, text, expected):
    assert terms(text, name, language) == expected.split()


def test_every_snowball_language_is_offered():
    offered = {language.name.lower() for language in LANGUAGES.values()}
    assert set(snowballstemmer.algorithms()) - offered == {"porter", "dutch_porter"}


def test_the_defaults_of_every_language_exist():
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    for code, language in LANGUAGES.items():
        defaults = defaults_for_import(language)
        assert len(defaults) > 1
        assert ("lemma" in defaults) == (code in SUPPORTED_LANGUAGES)


@pytest.mark.parametrize(
    ("name", "language", "message"),
    [
        ("stem", "tr", "choose from lemma, snowball, prefixN"),
        ("prefix0", "tr", "unknown"),
        ("zemberek", "en", "English"),
        ("successor:method=best", "tr", "choose from peak, cutoff"),
        ("successor:shortest=2.5", "tr", "whole number"),
        ("successor:bits=nan", "tr", "must be from"),
        ("successor:peak", "tr", "write parameters as in"),
        ("successor:file=a", "tr", "unknown parameter"),
        ("table:name=a/b", "tr", "letters, digits"),
    ],
)
def test_a_wrong_name_is_explained(name, language, message):
    with pytest.raises(InputError, match=message):
        find_normalizer(name, LANGUAGES[language])


def test_all_spellings_of_the_parameters_have_one_name():
    def name(text):
        return find_normalizer(text, LANGUAGES["tr"]).name

    assert name("successor:shortest=4.0:method=WORD") == "successor:method=word:shortest=4"
    assert name("successor:method=peak") == "successor"
    assert name(r"table:file=C:\a.tsv:name=mine:file=b") == "table:name=mine"
