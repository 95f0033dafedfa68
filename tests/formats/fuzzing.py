"""Mutated samples for every reader and for the query parser, which may refuse them and do nothing worse.

`python -m tests.formats.fuzzing ROUNDS SEED` runs longer than the tests do.
"""

import bz2
import gzip
import io
import lzma
import random
import signal
import sys
import tarfile
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from app.errors import InputError
from app.formats.documents import DocumentReader
from app.formats.files import Encoding
from app.formats.lemmas import read_lemmas
from app.formats.rankings import read_qrels, read_run
from app.formats.topics import read_topics
from app.formats.wordnets import read_wordnets
from app.search.parser import parse
from app.search.settings import read_synonyms
from app.search.synonym_rules import read_rules
from app.text.languages import find_language

HANG_SECONDS = 5
"""Of processor time, for some 100 kB at most."""

TURKISH = find_language("tr")
JSONL = (
    '{"id": 1, "title": "Işık", "text": ["a", "b"], "date": "20 Ağustos 2007", "metadata": {"url": "u"}}\n'
)
TREC = "<DOC id='1'><DATE>8/20/07</DATE><TEXT><p>ş &amp; <![CDATA[b]]><!-- c --></p></TEXT></DOC>\n"
AFFIXES = "SET UTF-8\nFLAG num\nAF 1\nAF 1,2\nSFX 1 Y 1\nSFX 1 k ğı/1 [^a]k\nPFX 2 Y 1\nPFX 2 0 en .\n"
DICTIONARY = "2\nışık/1 po:noun\na\\/b\n"
PIECES = [
    *"\0\t\n\r \"',;|<>&/\\[]{}()*-.:#=09aİ²٣\u0307\u2028\ufeff",
    *" NOT | AND |=>|..|date:|category:|1e999|&#xD800;|\\ud800|<!--|<![CDATA[|<DOC>|<top>|<a ".split("|"),
    'x","y\n',
]


def tar_of(files, **options):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w", **options) as archive:
        for name, content in files.items():
            (member := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def documents(path):
    return list(DocumentReader(Encoding(), lambda _: None).read([path]))


def lemmas(path):
    for other in {".aff", ".dic"} - {path.suffix}:
        path.with_suffix(other).write_text(AFFIXES if other == ".aff" else DICTIONARY, "utf-8")
    return list(read_lemmas(path, Encoding()))


def query(path):
    tree = parse(path.read_text("utf-8", "surrogateescape")[:10_000], TURKISH).tree
    return str(tree)


topics, qrels, run = (partial(read, encoding=Encoding()) for read in (read_topics, read_qrels, read_run))
_MEMBERS = {"ş/a.txt": b"Title\nText", "b" * 120 + ".jsonl.gz": gzip.compress(JSONL.encode(), mtime=0)}
SAMPLES = {
    "a.jsonl": (documents, JSONL * 2),
    "a.xml": (documents, TREC * 2),
    "a.csv": (documents, 'Haberler\nid;başlık;text;date\n1;a;"b\n""c""";20.08.2007\n2;;d;\n'),
    "a.tsv": (documents, 'text\tdate\n"a" b\t2007-08-20T10:00\nc\tAug 20, 2007\n'),
    "a.txt": (documents, "Başlık\nMetin."),
    "a.xml.gz": (documents, gzip.compress(TREC.encode(), mtime=0)),
    "a.xml.xz": (documents, lzma.compress(TREC.encode(), preset=0)),
    "a.xml.bz2": (documents, bz2.compress(TREC.encode())),
    "pax.tar": (documents, tar_of(_MEMBERS)[:5120]),
    "gnu.tar": (documents, tar_of(_MEMBERS, format=tarfile.GNU_FORMAT)[:4096]),
    "topics.tsv": (topics, "Konular\n1\tkedi\taçıklama\n2\tköpek\t\n"),
    "topics.csv": (topics, 'no,başlık\n1,"kedi, köpek"\n'),
    "topics.xml": (topics, "<top number='1'><num> Number: 1<TR-title>kedi<desc>a &lt; b</top>\n"),
    "topics.jsonl": (topics, JSONL),
    "qrels.txt": (qrels, "Başlık\n1 0 a 1\n2 0 b 0\n"),
    "qrels.csv": (qrels, 'konu;belge;derece\n1;"a";1,0\n'),
    "run.txt": (run, "1 Q0 a 1 2.5 x\n1 Q0 b 2 -1e3 x\n"),
    "synonyms.txt": (
        lambda path: read_rules(read_synonyms(path, Encoding()), TURKISH),
        "# a\nb, c d\ne => f\n",
    ),
    "pairs.csv": (lemmas, "kediler,kedi\nevde,ev\n"),
    "a.conllu": (lemmas, "# a\n1-2\tevdir" + "\t_" * 8 + "\n1\tev\tev" + "\t_" * 7 + "\n"),
    "a.aff": (lemmas, AFFIXES),
    "a.dic": (lemmas, DICTIONARY),
    "wordnet.tab": (lambda path: read_wordnets([path]), "# a\ttur\tb\n02084071-n\ttur:lemma\tköpek\n"),
    "wordnet.xml": (
        lambda path: read_wordnets([path]),
        '<Lexicon language="tr"><LexicalEntry><Lemma writtenForm="it"/><Sense synset="omw-02084071-n"/>'
        '</LexicalEntry><Synset id="s" ili="i1"/></Lexicon>',
    ),
    "query": (query, '(kedi OR "kara köpek") AND NOT ev* -it category:spor date:2005..2006-06 Kur\'an'),
}


def mutated(data, draw, keeps_places):
    for _ in range(draw.choice([1, 1, 2, 4])):
        start = draw.randrange(len(data) + 1)
        end = start + draw.choice([0, 0, 1, 4, 30])
        piece = draw.choice([draw.choice(PIECES).encode(), draw.randbytes(1), data[start:end], b""])
        piece *= draw.choices([1, 2, 50, 5000, 60_000 // (len(piece) or 1)], [30, 4, 3, 1, 1])[0]
        data = data[:start] + piece[:60_000] + data[start + len(piece) if keeps_places else end :]
    return data


def with_sound_headers(data):
    """Or tarfile would refuse nearly every mutation by its checksum."""
    blocks = [data[at : at + 512] for at in range(0, len(data), 512)]
    return b"".join(
        block[:148] + b"%06o\0 " % (256 + sum(block[:148] + block[156:])) + block[156:]
        if block[257:262] == b"ustar"
        else block
        for block in blocks
    )


def fuzz(name, folder, rounds, seed):
    """How many of the mutations were read. The one that fails stays in the folder."""

    def give_up(*_):
        raise AssertionError(f"{name} hangs")

    (read, sample), draw, path, count = SAMPLES[name], random.Random(f"{name} {seed}"), folder / name, 0
    data, is_tar = sample.encode() if isinstance(sample, str) else sample, name.endswith(".tar")
    path.write_bytes(data)
    assert read(path)
    signal.signal(signal.SIGVTALRM, give_up)
    try:
        for _ in range(rounds):
            changed = mutated(data, draw, is_tar)
            path.write_bytes(with_sound_headers(changed) if is_tar else changed)
            signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
            with suppress(InputError):
                count += bool(read(path))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return count


if __name__ == "__main__":
    scratch = Path(tempfile.mkdtemp(prefix="bulgu-fuzz-"))
    print(f"A failing file stays in {scratch}")
    for one in SAMPLES:
        print(f"{one}: read {fuzz(one, scratch, int(sys.argv[1]), sys.argv[2]):,}", flush=True)
