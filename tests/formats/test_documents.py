import bz2
import datetime
import gzip
import json
import lzma
import tarfile
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import InputError
from app.formats import markup
from app.formats.dates import DateOrder, parse_date
from app.formats.document import MAX_RECORD_LENGTH, Document
from app.formats.documents import WRITERS, DocumentReader
from app.formats.files import Encoding
from tests.support import public_data

DAY = datetime.date(2007, 8, 20)
NEWS = Document("7", "Işık şenliği", "Çağrı yapıldı, “gelin” dendi.\nİkinci satır", None, DAY, "kültür")
SET_XML = """<DOC>
<DOCNO> 7 </DOCNO>
<DATE>2007/08/20</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>
Işık şenliği
</p>
<p>
Çağrı yapıldı,
“gelin” dendi.
</p>
<p>İkinci satır</p>
</TEXT>
</DOC>
"""
FIELDS = {
    "_id": 7,
    "title": NEWS.title,
    "text": NEWS.text,
    "date": "2007-08-20T23:00:00-05:00",
    "category": "kültür",
}
FILES = {
    "a.xml": SET_XML,
    "a.jsonl": json.dumps(FIELDS, ensure_ascii=False) + "\n\n",
    "a.csv": f'id,title,text,date,category\n7,{NEWS.title},"{NEWS.text}",2007-08-20,kültür\n',
    "b.csv": f"Haberler;;;;\n;;;;\nKATEGORİ;Başlık; Metin;Tarih;No\n"
    f'kültür;{NEWS.title};"{NEWS.text}";20.08.2007;7\n;;;;\n',
    "a.tsv": f'ID\tTitle\tText\tDate\tCategory\n7\t{NEWS.title}\t"{NEWS.text}"\t20 Ağustos 2007\tkültür',
}


def read(*paths, encoding=None, **options):
    """The documents, and the complaints without their folders."""
    faults = []
    documents = list(DocumentReader(encoding or Encoding(), faults.append, **options).read(paths))
    return documents, [str(fault).removeprefix(f"{paths[0].parent}/") for fault in faults]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1254", "\r\n"), ("utf-16", "\r")]
)
def test_every_format_in_every_encoding(write, name, encoding, newline):
    assert read(write(name, FILES[name].replace("\n", newline), encoding)) == ([NEWS], [])


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".xz", lzma), (".BZ2", bz2)])
@pytest.mark.parametrize("name", ["a.xml", "a.csv"])
def test_compressed_files(write, name, suffix, module):
    assert read(write(name + suffix, module.compress(FILES[name].encode("cp1254")))) == ([NEWS], [])


def test_a_cut_off_file_gives_what_precedes_the_break(write):
    lines = "".join(json.dumps({"id": number, "text": f"haber {number**3}"}) + "\n" for number in range(2000))
    documents, faults = read(
        write("a.jsonl.gz", gzip.compress(lines.encode())[:-2000]), write("b.xml", SET_XML)
    )
    assert 1000 < len(documents) < 2000
    assert documents[-1] == NEWS
    assert [fault[:26] for fault in faults] == ["a.jsonl.gz: cannot be read"]


def test_real_world_trec(write):
    text = """junk before <doc id="x"><docno>AP-1</docno>
<HEADLINE><P>AT&T &amp; <b>Türkiye</b>&rsquo;de</P></HEADLINE>
<url>http://example.org/?a=1&copy=2</url><DATE><P>August 20, 2007, Monday</P></DATE><AUTHOR>nobody</AUTHOR>
<Text>1 < 2 &hyph; so<!-- not <p>this -->
wrapped

<![CDATA[a <b> &amp;]]></Text><TEXT>&#304;ki</TEXT></doc><DOC id='2'><TITLE>Only<TEXT>unclosed</DOC>"""
    assert read(write("file0001", text)) == (
        [
            Document(
                "AP-1",
                "AT&T & Türkiye’de",
                "1 < 2 - so wrapped\na <b> &amp;\nİki",
                "http://example.org/?a=1&copy=2",
                DAY,
            ),
            Document("2", "Only", "unclosed"),
        ],
        [],
    )


def test_entities_are_never_defined_by_the_file(write):
    text = '<!DOCTYPE d [<!ENTITY e "expanded">]><DOC><DOCNO>1</DOCNO><TEXT>&e;</TEXT></DOC>'
    assert read(write("a.xml", text)) == ([Document("1", text="&e;")], [])


@pytest.mark.parametrize("chunk", [1, 7, 2200])
def test_trec_is_read_the_same_in_any_chunks(write, monkeypatch, chunk):
    monkeypatch.setattr(markup, "_CHUNK_CHARACTERS", chunk)
    assert read(write("a.xml", SET_XML * 30 + "<DOC>")) == ([NEWS] * 30, ["a.xml:451: <DOC> is never closed"])


@pytest.mark.parametrize(
    ("name", "text", "ids", "faults"),
    [
        (
            "a.jsonl",
            '{"id":"1","text":"a"}\n{"id":\n[1]\n{"text":"a"}\n{"id":"5"}\n{"id":"6","text":{}}\n'
            '{"id":"7","text":"\\ud800"}\n{"id":"8","text":"a","date":"dün"}\n{"id":1.10,"text":""}\n'
            + "["
            * 9999,
            ["1", "1.10"],
            [
                "2: not JSON",
                "3: each line",
                "4: the record has no id",
                "5: the record has neither",
                "6: the text must",
                "7: the record has \\ud800, which is half of a surrogate pair",
                "8: cannot read the date",
                "10: the JSON is nested",
            ],
        ),
        (
            "a.xml",
            "<DOC><DOCNO>1</DOCNO>\n<DOC><DOCNO>2</DOCNO><TEXT></TEXT></DOC>\n<DOC>\n<TEXT>a</TEXT></DOC>\n</DOC>",
            ["2"],
            ["1: <DOC> is never closed", "3: the record has no id", "5: </DOC> closes nothing"],
        ),
        (
            "a.csv",
            'id,text\n1,"a\nb"\n2,a,b\n3\n4,"open\n5,fine\n',
            ["1", "5"],
            ["4: the row has 3 cells", "5: the row has 1 cells", "6: broken CSV"],
        ),
        ("a.csv", "1,a\n2,b\n", [], ["1: no header"]),
        ("a.json", '[{"id": 1}]', [], ["1: this is one JSON array"]),
        ("a.pdf", "%PDF", [], ["1: this is not TREC XML"]),
    ],
    ids=range(6),
)
def test_bad_records_are_reported_by_line_and_the_rest_kept(write, name, text, ids, faults):
    documents, complaints = read(write(name, text))
    assert [document.id for document in documents] == ids
    assert len(complaints) == len(faults)
    assert all(
        complaint.startswith(f"{name}:{fault}") for complaint, fault in zip(complaints, faults, strict=True)
    )


def test_tsv_without_quoting_keeps_its_quotes_and_rows(write):
    text = 'id\ttext\n1\t"Geldik" dedi\n2\t"Açık kaldı\n3\tboyu 5"\n4\t"Tam alıntı"\n'
    documents, faults = read(write("a.tsv", text))
    assert ([d.text for d in documents], faults) == (
        ['"Geldik" dedi', '"Açık kaldı', 'boyu 5"', "Tam alıntı"],
        [],
    )


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.jsonl", '{"id":"ID","text":"TEXT"}\n'),
        ("a.xml", "<DOC><DOCNO>ID</DOCNO><text>TEXT</text></DOC>\n"),
    ],
)
def test_an_oversized_record_is_refused_alone(write, name, template):
    text = template.replace("TEXT", "a" * MAX_RECORD_LENGTH) + template.replace("ID", "small")
    documents, faults = read(write(name, text))
    assert ([d.id for d in documents], faults) == (
        ["small"],
        [f"{name}:1: the record is longer than 20,000,000 characters"],
    )


def test_a_wrong_named_encoding_fails_records_and_garbles_none(write):
    path = write("a.jsonl", '{"id":"1","text":"plain"}\n{"id":"2","text":"ışık"}\n', "cp1254")
    documents, faults = read(path, encoding=Encoding(named="utf-8"))
    assert [document.id for document in documents] == ["1"]
    assert "--encoding" in faults[0]


def test_rows_without_ids_get_ids_from_their_content(write):
    documents, _ = read(write("a.csv", "text\nbir\niki\n"), write("b/a.csv", "text\nüç\nbir\n"))
    assert len({document.id for document in documents}) == 3
    assert documents[0] == documents[3]


def test_folders_of_text_files(write, tmp_path):
    write("news/spor/1.txt", "Maç bitti\nGol olmadı.", "cp1254")
    write("news/bilim/1.txt", "Cümle burada\nsürüyor.")
    write("news/düz.txt", "Tek satır")
    write("news/bilim/logo.png", b"\x89PNG\0\0")
    write("news/.git/x.txt", "gizli")
    (tmp_path / "news/spor/loop").symlink_to(tmp_path / "news")
    expected = [
        Document("bilim/1", "", "Cümle burada\nsürüyor.", category="bilim"),
        Document("news/düz", "", "Tek satır"),
        Document("spor/1", "Maç bitti", "Gol olmadı.", category="spor"),
    ]
    assert read(tmp_path / "news") == (expected, [])
    assert read(tmp_path / "news/spor/1.txt") == ([replace(expected[2], category=None)], [])


def test_a_beir_folder_gives_only_its_corpus(write, tmp_path):
    write("set/corpus.jsonl", '{"_id": "d", "text": "a", "metadata": {"url": "http://example.org"}}')
    write("set/queries.jsonl", '{"_id": "q", "text": "a"}')
    write("set/qrels/test.tsv", "query-id\tcorpus-id\tscore\nq\td\t1")
    assert read(tmp_path / "set") == ([Document("d", text="a", url="http://example.org")], [])


def test_bilcat_as_an_archive_and_as_a_folder(tmp_path):
    archive = public_data("trec/bilcat/sample.tar.xz")
    with tarfile.open(archive) as files:
        files.extractall(tmp_path, filter="data")
    documents, faults = read(archive)
    assert (len(documents), faults) == (502, [])
    assert set(read(tmp_path)[0]) == set(documents)
    assert all(d.date and d.url and d.category and "&rsquo;" not in d.text for d in documents)


def test_cranfield_as_trec_has_the_words_of_its_json():
    tagged, faults = read(public_data("trec/cranfield/cran.all.1400.xml"))
    plain, _ = read(public_data("retrieval/cranfield"))
    assert (len(tagged), faults) == (1400, [])
    assert [(d.id, d.title.split(), d.text.split()) for d in tagged] == [
        (d.id, d.title.split(), d.text.split()) for d in plain
    ]


line = st.text("aş<>&\"'];p/ ").map(lambda text: " ".join(text.split()))
exported = st.builds(
    Document,
    id=line.filter(bool),
    title=line | st.sampled_from(["&amp;", "</DOC>", "<!--"]),
    text=st.lists(line.filter(bool)).map("\n".join),
    url=st.none() | line.filter(bool),
    date=st.none() | st.dates(),
    category=st.none() | line.filter(bool),
)


@pytest.mark.parametrize("kind", WRITERS)
@given(document=exported)
def test_what_is_exported_imports_as_it_was(write, kind, document):
    assert read(write("export", WRITERS[kind](document)), encoding=Encoding(named="utf-8")) == (
        [document],
        [],
    )


@given(st.text())
def test_exported_trec_is_well_formed(text):
    assert ElementTree.fromstring(WRITERS["trec"](Document("1", text, text))).findtext("DOCNO") == "1"


@pytest.mark.parametrize(
    "text",
    [
        "2007-08-20",
        "2007/8/20 10:30",
        "20070820",
        "070820",
        "20.08.2007",
        "20.8.07",
        "20/08/2007",
        "8/20/2007",
        "20 AĞUSTOS 2007 Pazartesi",
        "20-Aug-07",
        "Aug. 20th, 2007",
        "Mon, 20 Aug 2007 10:00:00 +0300",
        "Mon Aug 20 10:00:00 EEST 2007",
        "Mon Aug 20 10:00:00 +0300 2007",
        "20070820103000",
        "Güncelleme: 2007-08-20",
        "20.08.2007 10.30",
        "20.08.2007-10.11",
    ],
)
def test_date_spellings(text):
    assert parse_date(text, None) == DAY


def test_an_ambiguous_date_is_not_guessed():
    with pytest.raises(InputError, match="ambiguous"):
        parse_date("01/02/2024", None)
    assert [parse_date("01/02/2024", order) for order in DateOrder] == [
        datetime.date(2024, 2, 1),
        datetime.date(2024, 1, 2),
        None,
    ]
    assert parse_date("01.02.2024", None) == datetime.date(2024, 2, 1)


@pytest.mark.parametrize(
    "text", ["20 Ağustos 10.30", "20 Ağustos 10:30", "Aug 20, 10.30", "200708", "199812"]
)
def test_part_of_a_date_is_not_taken_for_another_date(text):
    with pytest.raises(InputError, match="cannot read the date"):
        parse_date(text, None)


@pytest.mark.parametrize("text", ["NULL", "\\N", "NaT", "NA", "-", "0000-00-00 00:00:00"])
def test_a_mark_for_a_missing_date_is_no_date(text):
    assert parse_date(text, None) is None


def test_nan_in_json_is_a_missing_value(write):
    path = write("a.jsonl", '{"id": 1, "title": NaN, "text": "a", "date": NaN, "url": NaN}')
    assert read(path) == ([Document("1", text="a")], [])


@pytest.mark.parametrize("code_page", ["cp1250", "cp1251", "cp1252", "cp1254", "cp1257"])
@pytest.mark.parametrize(
    "head", [b"id,text\n1,abc", b'{"text": "the flow of air past a wing"}\n' * 5000], ids=["short", "long"]
)
def test_a_file_that_starts_in_ascii_is_utf8(code_page, head):
    assert Encoding(code_page).of(head) == "utf-8-sig"
