from concurrent.futures import ThreadPoolExecutor

import pytest
import snowballstemmer
from hypothesis import given
from hypothesis import strategies as st

from app.errors import InputError
from app.text.analysis import analyze
from app.text.languages import LANGUAGES
from app.text.normalizers import NORMALIZERS, defaults_for_import, find_normalizer
from app.text.tokenizer import tokenize

ALL = [kind.usage.replace("N", "5") for kind in NORMALIZERS]
STEMMERS = [name for name in ALL if name != "none"]


def terms(text, name, language="tr"):
    return [term for word in analyze(text, find_normalizer(name, LANGUAGES[language])) for term in word.terms]


@pytest.mark.parametrize("name", ALL)
@given(text=st.text() | st.text("abcçdeğıiklmnorsştuüyzâİI'’1 ", max_size=60))
def test_the_contract_of_every_normalizer(name, text):
    normalizer = find_normalizer(name, LANGUAGES["tr"])
    forms = [token.form for token in tokenize(text, normalizer.language)]
    together = normalizer.terms(forms)
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(lambda form: normalizer.terms([form])[0], forms[::-1])) == together[::-1]
    assert len(together) == len(forms)
    assert all(term and "\n" not in term for found in together for term in found)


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
    assert len(set(terms(text, name))) == 1


@pytest.mark.parametrize("name", STEMMERS)
def test_an_apostrophe_inside_a_name_cuts_nothing(name):
    assert len(set(terms("Kur'an kur O'Neill O'Connor o", name))) == 5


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
    ],
)
def test_a_wrong_name_is_explained(name, language, message):
    with pytest.raises(InputError, match=message):
        find_normalizer(name, LANGUAGES[language])
