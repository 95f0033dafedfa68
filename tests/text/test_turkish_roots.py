import logging

import pytest

from app.text.normalizers.zemberek.roots import roots

ROOTS = {
    "işsizlik": "iş",
    "işsizliğin": "iş",
    "gazeteci": "gazete",
    "sorunu": "sorun",
    "eser": "eser",
    "oda": "oda",
    "kitabı": "kitap",
    "ağzı": "ağız",
    "festivalleri": "festival",
    "okumak": "oku",
    "okunmak": "oku",
    "ankara": "ankara",
    "kağıt": "kağıt",
    "hikayesi": "hikaye",
    "resmi": "resmi",
    "mekanı": "mekan",
}

CHOICES = [
    pytest.param("ortaya", "orta", id="a frequent root beats a rare one"),
    pytest.param("yıllar", "yıl", id="a frequent noun beats a rare verb"),
    pytest.param("amacı", "amaç", id="a function word lends no frequency"),
    pytest.param("üniversitesi", "üniversite", id="a common word beats a name"),
    pytest.param("obama", "obama", id="a name beats a rare suffix"),
    pytest.param("yapılan", "yap", id="a participle beats a command"),
    pytest.param("ankaralı", "ankara", id="a suffixed name is better than nothing"),
]

REPAIRS = [
    pytest.param("reddi", "ret", id="voicing before doubling"),
    pytest.param("tıbbı", "tıp", id="voicing before doubling, again"),
    pytest.param("kitapla", "kitap", id="consonant suffix after a silent buffer"),
    pytest.param("ağaçla", "ağaç", id="hard stem before a consonant suffix"),
    pytest.param("ağacla", None, id="no soft stem before a consonant suffix"),
    pytest.param("yumuşağı", "yumuşak", id="adjectives voice"),
    pytest.param("tübitakın", "tübitak", id="acronyms are pronounced"),
    pytest.param("vurarım", None, id="one aorist"),
    pytest.param("sizce", "siz", id="parallel transitions"),
    pytest.param("olmalıyız", "ol", id="harmony inside a suffix"),
    pytest.param("zeytinyağları", "zeytinyağı", id="compounds"),
    pytest.param("camii", "cami", id="variants"),
    pytest.param("dr", "dr", id="abbreviations are not expanded"),
]


def root(word):
    return roots([word])[0]


@pytest.mark.parametrize(("word", "expected"), [*ROOTS.items(), *CHOICES, *REPAIRS])
def test_root(word, expected):
    assert root(word) == expected


def test_earlier_words_leave_no_trace():
    words = ["okumak", "okunmak", "okuyacak", "okuyor", "kitapçık", "kitapçığı", "kitap", "kitabı"]
    expected = ["oku"] * 4 + ["kitap"] * 4
    assert [root(word) for word in words] == expected
    assert [root(word) for word in reversed(words)] == expected[::-1]


def test_neighbours_in_a_batch_stay_apart():
    words = ["ev", "ler", "", "kita", "p", "\ud83d", "\ude42", "🙂", "a" * 101, "kitabı"]
    assert roots(words) == [root(word) for word in words]
    assert roots([]) == []


@pytest.mark.parametrize(
    "word", ["", " ", "2005", "zorgül", "qwxz", "книга", "本", "🙂", "\0", "\ud800", "ev ev", "ev\n"]
)
def test_what_is_no_turkish_word_has_no_root(word):
    assert root(word) is None


@pytest.mark.parametrize(
    "word",
    ["a" * 100, "a" * 1_000_000, "ev" + "lerindeki" * 10 + "x", "yap" + "tırt" * 24 + "x"],
    ids=["long", "huge", "branching", "cyclic"],
)
def test_long_strings_end(word):
    assert root(word) is None


def test_a_word_with_countless_analyses_has_its_root():
    assert root("ev" + "lerindeki" * 10) == "ev"


def test_nothing_is_logged_or_printed(caplog, capsys):
    with caplog.at_level(logging.DEBUG):
        root("kitaplarımızdan")
    assert not caplog.records
    assert capsys.readouterr() == ("", "")
