import pytest

from app.errors import FileError
from app.formats.files import Encoding
from app.formats.rankings import format_run, read_qrels, read_run
from app.formats.topics import Topic, read_topics, topic_key
from tests.support import public_data

GRIP = Topic("1", "Kuş gribi, aşı", "Nasıl bulaşır?", "Belirtiler")


@pytest.mark.parametrize(
    "text",
    [
        "1\tKuş gribi, aşı\tNasıl bulaşır?\tBelirtiler\n\n",
        "Konularım\n\n1\tKuş gribi, aşı\tNasıl bulaşır?\tBelirtiler\n",
        '"1","Kuş gribi, aşı","Nasıl bulaşır?","Belirtiler"',
        "Konular;;;\r\nNarrative;ID;Title;Description\r\n"
        "Belirtiler;1;Kuş gribi, aşı;Nasıl bulaşır?\r\n;;;\r\n",
        '{"_id": 1, "text": "Kuş gribi, aşı", "description": "Nasıl bulaşır?", "narrative": "Belirtiler"}',
        "<top>\n<num> Number: 1\n<title> Topic: Kuş gribi,\naşı\n"
        "<desc> Description:\nNasıl bulaşır?\n<narr> Narrative: Belirtiler</top>",
        "<top><num>1</num><TR-title>Kuş gribi, aşı</TR-title>"
        "<TR-desc>Nasıl bulaşır?</TR-desc><TR-narr>Belirtiler</TR-narr></top>",
        '<topics><topic lang="tr"><identifier>1</identifier><title>Kuş gribi, aşı</title>'
        "<description>Nasıl bulaşır?</description><narrative>Belirtiler</narrative></topic></topics>",
        "id;konu;açıklama;anlatı\n1;Kuş gribi, aşı;Nasıl bulaşır?;Belirtiler\n",
        "No;Topic;Description;Narrative\n1;Kuş gribi, aşı;Nasıl bulaşır?;Belirtiler\n",
        "<top><num>1</num><title>Kuş <b>gribi</b>, aşı</title>"
        "<desc><i>Nasıl</i> bulaşır?</desc><narr>Belirtiler</narr></top>",
    ],
    ids=range(11),
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1254", "utf-16"])
def test_topic_dialects(write, text, encoding):
    assert read_topics(write("topics", text, encoding), Encoding()) == [GRIP]


@pytest.mark.parametrize(
    ("name", "count", "first", "narratives"),
    [
        ("topics/topics.adhoc.401-450.txt", 50, ("401", "foreign minorities, Germany"), 50),
        ("topics/topics.adhoc.51-100.txt", 50, ("051", "Airbus Subsidies"), 50),
        ("topics/topics.clef06fr.mono.fr.txt", 49, ("301-AH", "Les Produits Nestlé"), 0),
        ("topics/topics.covid-round5.xml", 50, ("1", "coronavirus origin"), 50),
        ("topics/topics.dl19-doc.txt", 43, ("156493", "do goldfish grow"), 0),
        ("topics/topics.fire12en.176-225.txt", 50, ("176", "YSR Reddy death"), 50),
        ("milliyet/queriesMC.csv", 72, ("235", "Kuş Gribi"), 70),
    ],
)
def test_published_topics(name, count, first, narratives):
    topics = read_topics(public_data(f"trec/{name}"), Encoding())
    assert (len(topics), (topics[0].id, topics[0].title)) == (count, first)
    assert all(topic.title for topic in topics)
    assert sum(bool(topic.description and topic.narrative) for topic in topics) == narratives


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("051\ta\n51\tb\n", ":2: topic 51 is listed twice"),
        ("1\ta\n2 b c\n", ":2: a topic needs an id"),
        ("1 a b\n2\tc\n", ":1: a topic needs an id"),
        ("\ta\n2\tc\n", ":1: a topic needs an id"),
        ("konu 1\ta\n2\tc\n", ":1: a topic needs an id"),
        ('[{"id": 1, "title": "a"}]', ":1: this is one JSON array"),
        ("1\ta\n2\t\n", ":2: topic 2 has no text"),
        ("just words\n", ":1: expected"),
        ("1,kuş gribi, aşı\n2,deprem\n", ":1: .*quote"),
        ("kod;arama\n1;kuş gribi\n2;deprem\n", ":1: this looks like a header"),
        ("1\ta\n1.0\tb\n", ":2: topic 1.0 is listed twice"),
        ("", "no topics"),
    ],
)
def test_bad_topics(write, text, message):
    with pytest.raises(FileError, match=message):
        read_topics(write("topics", text), Encoding())


@pytest.mark.parametrize(
    "text",
    [
        "# comment\n051 0 a#1 2\n\n51  0 b\t-1\n",
        "query-id\tcorpus-id\tscore\n51\ta#1\t2\n51\tb\t-1\n",
        "Yargılar;;\r\nkonu;belge;derece\r\n51;a#1;2,0\r\n;;\r\n51;b;-1\r\n",
        '"51","0","a#1","2"\n"51","0","b","-1"\n',
        "score\tcorpus-id\tquery-id\n2\ta#1\t51\n-1\tb\t51\n",
        "query_id,doc_id,relevance,iteration\n51,a#1,2,0\n51,b,-1,0\n",
        ",qid,docno,label\n0,51,a#1,2\n1,51,b,-1\n",
        "konu;belge;derece;not\n51;a#1;2;emin değilim\n51;b;-1\n",
        "qid,docno,label\n51.0,a#1,2.0\n51.0,b,-1.0\n",
        "51,00;a#1;2,00\n51,00;b;-1,00\n",
        "topic, document, grade\n51, a#1, 2\n51, b, -1\n",
        "topic ,document ,grade\n51,a#1,2\n51,b,-1\n",
        "51, 0, a#1, 2\n51, 0, b, -1\n",
    ],
)
def test_qrels_dialects(write, text):
    assert read_qrels(write("qrels", text, "cp1254"), Encoding()) == {"51": {"a#1": 2, "b": -1}}


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_qrels, "1 0 a 1\n1 0 7\n", ":2: expected"),
        (read_qrels, "1 0 a x\n1 0 b 1\n", ":1: expected"),
        (read_qrels, "1 0 a 1\n1 0 a 0\n", ":2: .*two different grades"),
        (read_qrels, "1 0 a 0.5\n", ":1: .*whole number"),
        (read_qrels, "1 Q0 a 1 2.5 tag\n", ":1: expected"),
        (read_qrels, "qid,docno,label\n1,a,1\n1,b,\n", ":3: expected `qid docno label`"),
        (read_run, "1 0 a 1\n", ":1: expected"),
        (read_run, "1 Q0 a 1 3 t\n1 Q0 maç 7 2 2.5 t\n", ":2: expected"),
        (read_run, "1,Q0,a,1,2,75,t\n", ":1: expected"),
        (read_run, "1\tQ0\ta\t1\t1 200,5\tt\n", ":1: expected"),
        (read_run, "1 Q0 a 1 2 t\n2 Q0 a 1 2 t\n1 Q0 a 2 1 t\n", ":3: document a is listed twice"),
        (read_run, "1 Q0 a 1 2 t\n1 Q0 b 2 nan t\n", ":2: expected"),
    ],
)
def test_bad_qrels_and_runs(write, reader, text, message):
    with pytest.raises(FileError, match=message):
        reader(write("file", text), Encoding())


def test_a_run_orders_by_float32_score_and_then_by_id(write):
    text = "1 Q0 a 1 1.00000001 t\n1 Q0 ç 2 1 t\n1 Q0 z 3 1,0 t\n1 Q0 top 4 2e0 t more words\n"
    assert read_run(write("run", text), Encoding()) == {"1": ["top", "ç", "z", "a"]}


def test_an_id_with_a_space_means_the_same_in_runs_and_qrels(write):
    run = read_run(write("run", format_run("1", ["spor/maç 1"], [1.0], "t")), Encoding())
    assert run["1"] == list(read_qrels(write("qrels", "1\tspor/maç 1\t1\n"), Encoding())["1"])


@pytest.mark.parametrize(
    "text",
    [
        "qid,Q0,docno,score,rank,tag\n1,Q0,a,2.5,1,t\n1,Q0,b,1.5,2,t\n",
        "doc_id query_id score\nb 1 1\na 1 2\n",
    ],
)
def test_a_header_says_where_the_columns_of_a_run_are(write, text):
    assert read_run(write("run", text), Encoding()) == {"1": ["a", "b"]}


def test_only_a_zero_fraction_is_dropped_from_a_topic_id():
    ids = ["1.0", "010,00", "0.0", "1.10", "1.0.0", "q1.0"]
    assert list(map(topic_key, ids)) == ["1", "10", "0", "1.10", "1.0.0", "q1.0"]


def test_ids_without_digits_are_no_header(write):
    read = read_topics(write("topics", "grip\tkuş gribi\ndeprem\tdeprem önlemleri\n"), Encoding())
    assert [topic.id for topic in read] == ["grip", "deprem"]


@pytest.mark.parametrize(("reader", "row"), [(read_qrels, "1 0 {} 1\n"), (read_run, "1 Q0 {} 1 2 t\n")])
def test_an_id_in_another_encoding_is_refused(write, reader, row):
    with pytest.raises(FileError, match=r":2: .*encoding"):
        reader(write("file", row.format("a") + row.format("maç"), "cp1254"), Encoding(named="utf-8"))
