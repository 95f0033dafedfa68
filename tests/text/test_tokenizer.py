import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.text.languages import LANGUAGES, MAX_FORM_LENGTH
from app.text.tokenizer import Token, tokenize

TURKISH = LANGUAGES["tr"]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("ISPARTA, İSPANYA", "ısparta ispanya"),
        (unicodedata.normalize("NFD", "İnşaat ÇÖĞÜR"), "inşaat çöğür"),
        ("İstanbul".lower(), "istanbul"),
        ("se\u00adçim se\u200bçim \ufeffseçim\u200f", "seçim seçim seçim"),
        ("Türkiye'de Türkiye’de Türkiye‘de Türkiye´de", "türkiye'de " * 4),
        ("'Kartal' dedi'' 2005'te", "kartal dedi 2005'te"),
        ("Türk-Yunan 3-1 saat 20:45", "türk yunan 3 1 saat 20 45"),
        ("7,4 1.000 3. sıra a.b 5.Ordu", "7,4 1.000 3 sıra a b 5 ordu"),
        ("ﬁlm m² a_b\u00a0c😀d", "film m2 a b c d"),
        ("हिन्दी Москва", "हिन्दी москва"),
        ("\ud800 \x00 …", ""),
    ],
    ids=ascii,
)
def test_forms(text, forms):
    assert [token.form for token in tokenize(text, TURKISH)] == forms.split()


def test_only_turkish_has_a_dotless_i():
    assert [token.form for token in tokenize("IPHONE İzmir", LANGUAGES["en"])] == ["iphone", "izmir"]


def test_offsets_count_characters_of_the_text_as_given():
    assert tokenize("İstanbul hava durumu", TURKISH)[1] == Token("hava", 9, 13)
    assert tokenize("😀 I\u0307l se\u00adçim", TURKISH) == [Token("il", 2, 5), Token("seçim", 6, 12)]


@given(st.text("aIİş7 .,'’-\u0307\u00ad😀𐐀中"))
def test_words_are_those_of_a_regular_expression(text):
    letter, gap = "[aIİş𐐀中]", "\u00ad*"
    marks = f"(?:{gap}\u0307)*"
    start = f"(?:{letter}{marks}|7{marks}(?:{gap}[.,]{gap}7{marks})*)"
    word = f"{start}(?:{gap}(?:['’]{gap}(?={letter}))?{start})*"
    assert [(t.start, t.end) for t in tokenize(text, TURKISH)] == [m.span() for m in re.finditer(word, text)]


@given(st.text(st.characters(codec=None)) | st.text("aß", min_size=200))
def test_any_text_gives_storable_forms(text):
    for token in tokenize(text, TURKISH):
        assert 0 < len(token.form) <= MAX_FORM_LENGTH
        assert b"\n" not in token.form.encode()
