import gzip
import json
import subprocess
import sys

import pytest

from app.errors import FileError
from app.formats import files, hunspell
from app.formats.document import Document
from app.formats.files import Encoding, Upload
from app.formats.lemmas import read_lemmas
from app.formats.rankings import read_qrels
from app.formats.topics import read_topics
from app.formats.wordnets import read_wordnets
from tests.formats import fuzzing, hostile
from tests.support import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_all_that_is_past_a_limit_is_refused_under_caps_on_memory_and_time(tmp_path):
    command = [sys.executable, "-m", "tests.formats.hostile", tmp_path]
    outcome = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    refusals = dict(map(json.loads, outcome.stdout.splitlines()))
    wrong = {
        name: refusals.get(name)
        for name, (*_, part) in hostile.cases().items()
        if part not in refusals.get(name, "")
    }
    assert (outcome.returncode, outcome.stderr, wrong) == (0, "", {})


@pytest.mark.parametrize("name", fuzzing.SAMPLES)
def test_a_mutated_sample_is_read_or_refused(name, tmp_path):
    assert fuzzing.fuzz(name, tmp_path, rounds=60, seed=0) > 0


def test_an_upload_is_bounded_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(files, "MAX_WHOLE_FILE_BYTES", 1 << 20)
    rows = "".join(f"1 0 {'d' * 100}{number} 1\n" for number in range(20_000))
    with pytest.raises(FileError, match="holds more than 1 MB"):
        read_qrels(Upload("qrels.gz", gzip.compress(rows.encode())), Encoding())


def test_no_entity_reads_a_file(write):
    secret = write("secret.txt", '<Lemma writtenForm="gizli"/>')
    start = (
        f'<!DOCTYPE d SYSTEM "{secret.as_uri()}" [<!ENTITY e SYSTEM "{secret.as_uri()}">{hostile.LAUGHS}]>'
    )
    documents = hostile.documents(write("a.xml", f"{start}<DOC id=1><TEXT>&e;&e10;</TEXT></DOC>"))
    assert documents == [Document("1", text="&e;&e10;")]
    assert read_topics(write("t.xml", f"{start}<top><num>1<title>&e;</top>"), Encoding())[0].title == "&e;"
    lexicon = fuzzing.SAMPLES["wordnet.xml"][1].replace("<Lemma", "&e;<Lemma")
    assert [sense.lemma for sense in read_wordnets([write("w.xml", start + lexicon)])["tr"]] == ["it"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(lambda data: data[:1024], "cut off"), (lambda data: data[:1024] + b"x" + data[1025:], "a damaged one")],
    ids=["cut", "altered"],
)
def test_an_archive_that_breaks_between_two_files_does_not_pass_for_whole(write, damage, cause):
    with pytest.raises(FileError, match=cause):
        hostile.documents(write("a.tar", damage(fuzzing.tar_of({"a.txt": b"bir", "b.txt": b"iki"}))))


def test_an_oversized_row_is_refused_and_not_cut(write, monkeypatch):
    for module in "files", "tables":
        monkeypatch.setattr(f"app.formats.{module}.MAX_RECORD_LENGTH", 20)
    path = write("a.tsv", f"id\ttext\n1\t{'uzun ' * 9}\n2\tkısa\n")
    assert fuzzing.documents(path) == [Document("2", text="kısa")]


def test_affixes_that_multiply_count_even_if_they_make_no_word(write, monkeypatch):
    monkeypatch.setattr(hunspell, "MOST_FORMS", 1000)
    write("a.aff", "NEEDAFFIX N\nSFX A Y 3000\n" + "SFX A 0 a/AN .\n" * 3000)
    with pytest.raises(FileError, match="may have 1,000 forms"):
        list(read_lemmas(write("a.dic", "ev/A\n"), Encoding()))
