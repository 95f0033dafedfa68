"""What the normalizers that learn make of their input."""

import json
import math
import random
import re
import shutil
import subprocess
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import InputError
from app.formats.hunspell import read_hunspell
from app.text.languages import LANGUAGES
from app.text.normalizers import find_normalizer
from app.text.normalizers.successor import entropy
from app.text.normalizers.trained.inferring import split
from tests.support import public_data
from tests.text.learned import ENGLISH_WORDNET, PAIRS, TURKISH_WORDNET, ready


def learned(name, words=(), language="tr"):
    """After a trip through its stored form."""
    trainee, loaded = (find_normalizer(name, LANGUAGES[language]) for _ in range(2))
    model = trainee.train(lambda: list(words))
    loaded.stored = lambda: model
    return loaded


def terms(normalizer, text):
    return " ".join("|".join(one) or "-" for one in normalizer.terms(text.split()))


# The varieties along `readable`: re 3 (a, d, s), rea 2 (d, l), read 4 (a, i, s and the end), reada 1.
VOCABULARY = "able beatable read readable reading reads real red rest rope".split()


@pytest.mark.parametrize(
    ("parameters", "stem"),
    [
        ("method=cutoff:variety=3", "re"),
        ("method=cutoff:variety=4", "read"),
        ("method=cutoff:variety=5", "readable"),
        ("method=peak", "re"),
        ("method=peak:shortest=3", "read"),
        ("method=word", "read"),
        ("method=entropy:bits=1.1", "re"),
        ("method=entropy:bits=1.2", "read"),
    ],
)
def test_successor_variety_by_hand(parameters, stem):
    assert terms(learned(f"successor:shortest=2:{parameters}", VOCABULARY, "en"), "readable") == stem


def test_entropy_by_hand():
    assert entropy([1, 1, 1, 1]) == 2
    assert entropy([5, 1, 1]) == pytest.approx(math.log2(7) - 5 / 7 * math.log2(5))


@given(st.text("abc", min_size=1, max_size=9), st.text("abc", min_size=1, max_size=9))
def test_a_rule_lies_around_the_longest_common_substring(form, lemma):
    stem, (strip_prefix, add_prefix, strip_suffix, add_suffix) = split(form, lemma)
    assert len(stem) == SequenceMatcher(None, form, lemma).find_longest_match().size
    assert (strip_prefix + stem + strip_suffix, add_prefix + stem + add_suffix) == (form, lemma)


CZECH = """
    nevolal volat, nedělal dělat, nehledal hledat, nemazal mazat, volal volat, nehoda nehoda, nebesa nebesa,
    nehody nehoda, je být, je být, je on, ženy žena, školy škola, hrady hrad
"""


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("full", "být čekat nehoda neúroda žena mola"),
        ("patterns", "je čekat nehoda neúroda žena mola"),
        ("minimal", "je čekat hoda úroda žena mola"),
    ],
)
def test_the_three_configurations(write, mode, expected):
    normalizer = learned(
        f"trained:mode={mode}:file={write('cs.txt', CZECH.replace(',', chr(10)))}", language="cs"
    )
    assert terms(normalizer, "je nečekal nehoda neúroda ženy moly") == expected
    assert normalizer.lemmas(["je"]) == [("být", "on") if mode == "full" else ("je",)]


CONLLU = """# text = Kitabıdır evler.
1-2\tKitabıdır\t_\t_\t_\t_\t_\t_\t_\t_
1\tKitabı\tkitap\tNOUN\t_\t_\t0\troot\t_\t_
2\tdır\ti\tAUX\t_\t_\t1\tcop\t_\t_
3\tevler\tev\tNOUN\t_\t_\t1\tobj\t_\t_
3.1\tyok\tyok\tX\t_\t_\t_\t_\t_\t_
4\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_

1\tKÂĞIT\tkağıt\tNOUN\t_\t_\t0\troot\t_\t_
2\tyüzü\tyüz\tNOUN\t_\t_\t0\troot\t_\t_
"""


def test_models_of_one_name_are_told_apart_by_their_files(bulgu, write):
    treebank = write("t.conllu", CONLLU)
    names = [f"trained:file={treebank}", f"trained:file={write('b.tsv', 'evler ev')}", "none"]
    chosen = [f"--normalizer={name}" for name in names]
    assert [
        one["normalizer"] for one in json.loads(bulgu("lemmas", treebank, *chosen, "--json").out)
    ] == names
    assert bulgu("analyze", "evler", *chosen).out.splitlines()[0].split() == ["form", *names]
    # It knows every word, and none are not 0% right.
    assert bulgu("lemmas", treebank, chosen[0]).out.splitlines()[2].split() == ["trained", "unknown", "0"]


def test_scores_against_a_treebank_by_hand(bulgu, write):
    table = write("t.tsv", "kitabıdır\tkitap\nyüzü\tyüzük yüz yüzme\n")
    (scores,) = json.loads(
        bulgu("lemmas", write("t.txt", CONLLU), f"--normalizer=table:file={table}", "--json").out
    )
    assert scores["all"] == {
        "words": 4,
        "first": 0.5,
        "recall": 0.75,
        "precision": 0.6,
        "f": pytest.approx(2 / 3),
    }
    assert scores["unknown"] == {
        "words": 2,
        "first": 0.5,
        "recall": 0.5,
        "precision": 1,
        "f": pytest.approx(2 / 3),
    }


@pytest.mark.parametrize(
    ("treebank", "name", "least"), [("tr_boun", "lemma", 0.94), ("cs_cac", "trained", 0.87)]
)
def test_accuracy_on_real_treebanks(bulgu, treebank, name, least):
    dev, test = (public_data(f"treebanks/{treebank}-ud-{part}.conllu.xz") for part in ("dev", "test"))
    name += f":file={dev}" * (name == "trained")
    (scores,) = json.loads(
        bulgu("lemmas", test, "--normalizer", name, "--language", treebank[:2], "--json").out
    )
    assert scores["all"]["first"] >= least


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PAIRS.replace("\t", ";").replace("\n", "\r\n"), "cp1254"),
        (
            "Kökler\n\nKÖK,Sözcük\n"
            + "".join(",".join(row.split()[::-1]) + "\n" for row in PAIRS.splitlines()),
            "utf-16",
        ),
        ("# mine, by hand\n" + PAIRS.replace("\t", "  ").replace("k", "K") + "\n\n", "utf-8-sig"),
    ],
)
def test_a_table_as_people_save_it(write, text, encoding):
    assert (
        terms(learned(f"table:file={write('t.csv', text, encoding)}"), "köpeği kitabı'nın kedi")
        == "köpek kitap kedi"
    )


def test_a_table_may_give_several_terms_or_none(write):
    file = write(
        "t.tsv", "yüzü\tyüz\nyüzü\tyüzük yüz\nve\t\nAnkara'da\tyanlış\nAnkara\tbaşkent\nİzmir'e\tkent\n"
    )
    assert terms(learned(f"table:file={file}"), "yüzü ve ankara'ya izmir at") == "yüz|yüzük - başkent kent at"
    assert terms(learned(f"table:unknown=drop:file={file}"), "at") == "-"


AFFIXES = """SET ISO8859-2
FLAG long
NEEDAFFIX Na
FORBIDDENWORD Fo
PFX Ne Y 1
PFX Ne 0 ne .
SFX Pl Y 2
SFX Pl a y [^k]a
SFX Pl ka ce/Mi ka
SFX Mi N 1
SFX Mi 0 mi .
"""


def test_a_hunspell_dictionary(write):
    write("d.aff", AFFIXES, "iso8859-2")
    found = read_hunspell(write("d.dic", "4\nžena/PlNe\nruka/PlNa po:noun\nženu/Fo\nčas\n", "iso8859-2"))
    assert sorted(found) == sorted(
        [(form, "žena") for form in ("žena", "ženy", "nežena", "neženy")]
        + [("ruce", "ruka"), ("rucemi", "ruka"), ("čas", "čas")]
    )


def test_hunspell_itself_accepts_the_forms_of_a_real_dictionary():
    if not (path := Path("/usr/share/hunspell/cs_CZ.dic")).exists() or not shutil.which("hunspell"):
        pytest.skip("Debian's hunspell and hunspell-cs are not installed")
    forms = random.Random(1).sample(
        [form for form, _ in islice(read_hunspell(path), 300_000) if form.isalpha()], 3000
    )
    refused = subprocess.check_output(
        ["hunspell", "-i", "utf-8", "-d", "cs_CZ", "-L"], input="\n".join(forms).encode()
    )
    assert len(refused.split()) <= 3  # The dictionary forbids a few forms by name.


def test_wordnets():
    words = "arabalar otomobil koştu kediler köpekzz dogs running"
    assert terms(ready("wordnet"), words) == "araba otomobil koş kediler köpekzz dogs running"
    assert (
        terms(ready("wordnet:fuzzy=on:unknown=lemma"), words) == "araba otomobil koş kedi köpek dogs running"
    )
    assert (
        terms(ready("synset"), words)
        == "00000001-n|00000002-n 00000001-n 00000004-v kedi köpekzz i3 00000004-v"
    )
    assert terms(ready("synset"), "köpeği") == "i3"


def test_synsets_in_another_language(write):
    english = ENGLISH_WORDNET.replace('"dog"', '"time"')  # Which is also a form of the Turkish `tim`.
    synset = learned(f"synset:file={write('t.tab', TURKISH_WORDNET)}:file={write('e.xml', english)}")
    assert terms(synset, "time") == "i3"
    assert synset.stop_words >= {"in", "ın", "wıth"}
    assert synset.lemmas(["köpeği"]) == [("köpek",)]


@pytest.mark.parametrize(
    ("name", "files", "message"),
    [
        ("table", {}, "table:file=PATH"),
        ("table", {"t.tsv": ""}, "has no rows"),
        ("table", {"t.tsv": "a\tb\nc\n"}, "t.tsv:2: the row has 1 cells"),
        ("table", {"t.conllu": ""}, "has no rows"),
        ("trained", {"t.tsv": re.sub("(.*)\t(.*)", r"\2,\1", PAIRS)}, "may have the lemma or the term first"),
        ("trained", {"t.conllu": "1\ta\tb\n"}, "t.conllu:1: CoNLL-U has 10 columns"),
        ("trained", {"t.tsv": "1\t2\n"}, "no word to learn"),
        ("trained", {"t.dic": "1\na\n"}, "t.aff: cannot be read"),
        ("trained", {"t.aff": "suffixes\nflag *A:\n"}, "Ispell's own syntax"),
        ("wordnet", {"t.tab": "köpek\n"}, "t.tab:1: a row should be"),
        ("wordnet", {"t.xml": ENGLISH_WORDNET}, "wordnet of Turkish"),
        ("wordnet", {"t.xml": ENGLISH_WORDNET[:-30]}, "not well-formed"),
        (
            "synset",
            {"t.tab": TURKISH_WORDNET, "e.xml": ENGLISH_WORDNET.replace("omw-", "")},
            "share no synset",
        ),
    ],
)
def test_a_wrong_file_is_explained(write, name, files, message):
    with pytest.raises(InputError, match=message):
        learned(name + "".join(f":file={write(*one)}" for one in files.items()))


def test_an_entity_in_a_wordnet_reads_no_file(write):
    doctype = f'<!DOCTYPE LexicalResource [<!ENTITY e SYSTEM "{write("secret", "gizli").as_uri()}">]>'
    text = ENGLISH_WORDNET.replace('<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">', doctype)
    with pytest.raises(InputError, match="not well-formed"):
        learned(f"wordnet:file={write('e.xml', text.replace('dog', '&e;'))}", language="en")
