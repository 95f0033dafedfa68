import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import InputError
from app.search.parser import MAX_NESTING, MAX_QUERY_LENGTH, parse, plain_words
from app.search.query import And, Or, without_stop_words
from app.text.languages import LANGUAGES

TURKISH = LANGUAGES["tr"]


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("a AND b OR c AND d", "(a AND b) OR (c AND d)"),
        (
            "((Beşiktaş OR (Kara AND Kartal)) and (Fenerbahçe OR Kanarya)) and (Basketbol OR Pota)",
            "(beşiktaş OR (kara AND kartal)) AND (fenerbahçe OR kanarya) AND (basketbol OR pota)",
        ),
        ("Beşiktaş OR Fenerbahçe AND Basketbol", "beşiktaş OR (fenerbahçe AND basketbol)"),
        ("a b AND c", "a OR (b AND c)"),
        ("NOT a AND b", "NOT a AND b"),
        ("NOT (a b)", "NOT (a OR b)"),
        ("a OR NOT b", "a OR NOT b"),
        ("kredi not ortalaması", "kredi OR not OR ortalaması"),
        ("(a) not (b)", "a OR not OR b"),
        ("rock and roll", "rock OR and OR roll"),
        ("NOT futbol", "NOT futbol"),
        ("-futbol maç", "maç AND NOT futbol"),
        ("maç -futbol", "maç AND NOT futbol"),
        ("maç NOT futbol", "maç AND NOT futbol"),
        ('a b -"c d" -(e f)', '(a OR b) AND NOT "c d" AND NOT (e OR f)'),
        ("(a -b) c", "(a AND NOT b) OR c"),
        ("a - b", "a OR b"),
        ("Türk-Yunan 3-1 saat 20:45", "türk OR yunan OR 3 OR 1 OR saat OR 20 OR 45"),
        ("“kara kartal” «a b»", '"kara kartal" OR "a b"'),
        ("park.", "park"),
        ("KİTAP* Ankara'*", "kitap* OR ankara*"),
        ("deprem category:spor", "deprem AND category:spor"),
        ("a -category:spor", "a AND NOT category:spor"),
        ('a Category:"kültür sanat"', 'a AND category:"kültür sanat"'),
        ("a category:x category:y", "a AND (category:x OR category:y)"),
        ("a date:2005 OR date:2007", "a AND (date:2005 OR date:2007)"),
        ("a b date:2005..2006-06", "(a OR b) AND date:2005-01..2006-06"),
        (
            "date:..2004-02 OR date:2007.. OR date:20.08.2005",
            "date:..2004-02 OR date:2007.. OR date:2005-08-20",
        ),
    ],
)
def test_well_formed_queries(text, read_as):
    tree, notes = parse(text, TURKISH)
    assert (str(tree), notes) == (read_as, [])


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("a b", "a AND b"),
        ("a b OR c", "(a AND b) OR c"),
        ("a OR b -c", "(a OR b) AND NOT c"),
        ("Türk-Yunan", "türk AND yunan"),
    ],
)
def test_match_all(text, read_as):
    assert str(parse(text, TURKISH, And).tree) == read_as


@pytest.mark.parametrize(
    ("text", "read_as", "note"),
    [
        ('kara"kartal', 'kara OR "kartal"', "quotation mark"),
        ("(maç", "maç", "not closed"),
        ("maç) gol", "maç OR gol", "no opening"),
        ("maç AND", "maç", "AND had nothing"),
        ("OR maç", "maç", "OR had nothing"),
        ("a AND OR b", "a OR b", "AND had nothing"),
        ("a NOT", "a", "NOT had nothing"),
        ("*", "", "end of a word"),
        ("*lar", "lar", "end of a word"),
        ("", "", "no words"),
        ("a date:2005-13", "a", "date:2005-13 was left out"),
        ("date:2007..2005", "date:2005..2007", "wrong way round"),
    ],
)
def test_a_malformed_query_says_how_it_was_read(text, read_as, note):
    tree, notes = parse(text, TURKISH)
    assert str(tree) == read_as
    assert note in str(notes[0])


PIECES = [
    "a",
    "İb",
    "ve",
    " ",
    " ",
    " AND ",
    " OR ",
    " NOT ",
    " and ",
    "(",
    ")",
    '"',
    "-",
    "*",
    "category:x",
    "date:2005",
]


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*PIECES, "..", "date:"]), max_size=14).map("".join), st.sampled_from([And, Or])
)
def test_a_tree_prints_as_a_query_that_means_the_same(text, joiner):
    tree = parse(text, TURKISH, joiner).tree
    assert parse(str(tree), TURKISH) == (tree, parse("", TURKISH).notes if not str(tree) else [])


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("kedi ve köpek için", "kedi OR köpek"),
        ("ve AND kedi", "kedi"),
        ('"kedi ve köpek" ve', '"kedi ve köpek"'),
        ("ve için", "ve OR için"),
        ("ve category:spor", "ve AND category:spor"),
        ("kedi -ve", "kedi AND NOT ve"),
        ("(ve -kuş) kedi", "(ve AND NOT kuş) OR kedi"),
    ],
)
def test_stop_words(text, read_as):
    assert str(without_stop_words(parse(text, TURKISH).tree, TURKISH.stop_words)) == read_as


def test_plain_words_have_no_operators():
    assert str(plain_words('NOT -a "b c*" date:2005', TURKISH)) == "not OR a OR b OR c OR date OR 2005"


@pytest.mark.parametrize(
    "text", ["a" * (MAX_QUERY_LENGTH + 1), "(" * (MAX_NESTING + 1) + "a", '"a b" c* ' * 51], ids=len
)
def test_a_query_past_a_limit_is_refused(text):
    with pytest.raises(InputError, match="a query may"):
        parse(text, TURKISH)


def test_a_long_chain_of_operators_does_not_recurse():
    assert str(parse("NOT " * 2001 + "a", TURKISH).tree) == "NOT a"
